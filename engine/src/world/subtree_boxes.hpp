#pragma once

#include "base/index_map.hpp"

#include <strata/math.hpp>

namespace strata::detail {

class World;

// The boxes from which sleep measures distances. They follow from simulation state alone, so a drawable
// counts only if it says that its bounds do too.
class SubtreeBoxes {
public:
    explicit SubtreeBoxes(const World& world) : world_(world) {}

    Rect own(Slot slot) const;
    // Around an instance and its living descendants. Each parent's is worked out once, until `forget`.
    Rect with_children(Slot top);
    void forget();

private:
    struct Subtree {
        Slot parent;
        Rect box;
    };

    Slot first_child(Slot slot) const;

    const World& world_;
    std::vector<Subtree> known_;
    IndexMap indices_;  // from slot
};

}  // namespace strata::detail
