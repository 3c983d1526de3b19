#include "world/z_order.hpp"

namespace strata::detail {
namespace {

// Leaves room for 20 halvings between neighbours, and for 2^43 moves to the top or the bottom.
constexpr std::int64_t gap = 1 << 20;

}  // namespace

void ZOrder::insert(LayerIndex layer, Slot slot, Slot below, FunctionRef<void(Slot)> rekeyed) {
    if (slot >= nodes_.size()) nodes_.resize(slot + 1);
    if (layer >= ends_.size()) ends_.resize(layer + 1);
    const Slot above = below == none ? bottom(layer) : nodes_[below].above;

    if (below == none) {
        nodes_[slot].key = above == none ? 0 : key(above) - gap;
    } else if (above == none) {
        nodes_[slot].key = key(below) + gap;
    } else {
        if (key(above) - key(below) < 2) spread_above(below, rekeyed);
        nodes_[slot].key = key(below) + (key(above) - key(below)) / 2;
    }
    link(layer, below, slot);
    link(layer, slot, above);
}

void ZOrder::remove(LayerIndex layer, Slot slot) {
    link(layer, below(slot), above(slot));
}

void ZOrder::link(LayerIndex layer, Slot below, Slot above) {
    (below == none ? ends_[layer].bottom : nodes_[below].above) = above;
    (above == none ? ends_[layer].top : nodes_[above].below) = below;
}

// Dietz and Sleator's rule: spread the shortest run of n nodes whose keys span more than n squared.
void ZOrder::spread_above(Slot base, FunctionRef<void(Slot)> rekeyed) {
    std::int64_t count = 1;
    Slot end = above(base);
    for (; end != none && key(end) - key(base) <= count * count; end = above(end)) ++count;

    const std::int64_t step = end == none ? gap : (key(end) - key(base)) / count;
    for (Slot slot = above(base); slot != end; slot = above(slot)) {
        nodes_[slot].key = key(below(slot)) + step;
        rekeyed(slot);
    }
}

}  // namespace strata::detail
