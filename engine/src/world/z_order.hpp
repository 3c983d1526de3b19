#pragma once

#include "base/ids.hpp"
#include "base/prefetch.hpp"
#include "base/slot_array.hpp"

#include <strata/function_ref.hpp>

#include <vector>

namespace strata::detail {

// Each layer's instances from back to front, as a linked list with sparse keys that rise along it.
class ZOrder {
public:
    std::int64_t key(Slot slot) const { return nodes_[slot].key; }
    void prefetch_key(Slot slot) const { prefetch(nodes_[slot]); }
    Slot bottom(LayerIndex layer) const { return layer < ends_.size() ? ends_[layer].bottom : none; }
    Slot top(LayerIndex layer) const { return layer < ends_.size() ? ends_[layer].top : none; }
    Slot below(Slot slot) const { return nodes_[slot].below; }
    Slot above(Slot slot) const { return nodes_[slot].above; }

    // Puts a slot directly above another, or at the bottom if that is `none`. Where there is no key left
    // between two, some above are spread out, on average O(log n), and reported to `rekeyed`.
    void insert(LayerIndex layer, Slot slot, Slot below, FunctionRef<void(Slot)> rekeyed);
    void remove(LayerIndex layer, Slot slot);

private:
    struct Node {
        std::int64_t key = 0;
        Slot below = none;
        Slot above = none;
    };
    struct Ends {
        Slot bottom = none;
        Slot top = none;
    };

    void link(LayerIndex layer, Slot below, Slot above);
    void spread_above(Slot base, FunctionRef<void(Slot)> rekeyed);

    SlotArray<Node> nodes_;
    std::vector<Ends> ends_;
};

}  // namespace strata::detail
