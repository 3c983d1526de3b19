// The grids in which a selector's instances can be.
#pragma once

#include "world/selection.hpp"

namespace strata::detail {

// One grid, as one selector searches it.
struct Source {
    const Colliders* colliders = nullptr;
    const Selector* selector = nullptr;
    std::size_t rank = 0;  // of its group in the selector's cover

    const Grid& grid() const { return colliders->cells.grid(); }
    LayerIndex layer() const { return colliders->layer; }

    // Whether one of the grid's instances may match, and is not also in a source that comes earlier.
    bool admits(const World& world, Slot slot) const {
        if (!selector->clauses) return world.body(slot).key != selector->excluded;
        return !belongs_to_any(world, cover(*selector).first(rank), slot) &&
               may_match(world, *selector, slot);
    }
};

// Calls fn(Source) for each grid that is not empty, after bringing it up to date.
template <class Fn> void each_source(World& world, const Selector& selector, const Fn& fn) {
    const std::span<const GroupId> groups = cover(selector);
    for (std::size_t rank = 0; rank < groups.size(); ++rank) {
        for (const std::unique_ptr<Colliders>& colliders : world.colliders(groups[rank])) {
            if (colliders->cells.grid().size() == 0 || !allows_layer(world, selector, colliders->layer))
                continue;
            colliders->cells.fit_cell_size();
            fn(Source{colliders.get(), &selector, rank});
        }
    }
}

// Counts the box test of a single pair, unless the pair is ruled out before that.
inline bool worth_testing(World& world, Slot a, Slot b) {
    if (a == b || !world.can_collide(world.body(a)) || !world.can_collide(world.body(b))) return false;
    world.settle();
    ++world.stats.collision_checks;
    return true;
}

// Whether an instance found earlier should still be reported, now that a game's code may have run.
inline bool still_collides(const World& world, InstanceKey key) {
    return world.can_collide(world.body(slot_of(key)));
}

// The last word on a found instance: the selector's predicates.
inline bool accepted(const World& world, const Selector& selector, InstanceKey key) {
    return still_collides(world, key) &&
           (!asks_game(selector) || (matches(world, selector, slot_of(key)) && still_collides(world, key)));
}

}  // namespace strata::detail
