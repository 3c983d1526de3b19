// The grids in which a selector's instances can be.
#pragma once

#include "cells/grid_search.hpp"
#include "world/selection.hpp"

namespace strata::detail {

// One grid, as one selector searches it.
struct GridSource {
    Colliders* colliders = nullptr;
    const Selector* selector = nullptr;
    std::size_t rank = 0;  // of its group in the selector's cover

    LayerIndex layer() const { return colliders->layer; }

    // Calls fn(cells) for each of the grid's two parts that has any boxes, made ready for so many searches.
    // BroadPhase::fill has to come first.
    template <class Fn> void each_part(std::size_t searches, const Fn& fn) const {
        if (colliders->moving.grid().size() > 0) fn(colliders->moving.for_searches(searches));
        if (colliders->still.size() > 0) fn(std::as_const(colliders->still));
    }
    // Calls fn(cells, proxy) for each box that overlaps a region, and returns how many it tested.
    template <class Fn> std::size_t search_filled(const Rect& region, const Fn& fn) const {
        std::size_t tested = 0;
        each_part(1, [&](const auto& cells) {
            tested += search(cells, region, [&](Proxy proxy) { fn(cells, proxy); });
        });
        return tested;
    }

    // Whether one of the grid's instances may match, and is not also in a source that comes earlier.
    bool admits(const World& world, InstanceKey key) const {
        if (!selector->clauses)
            return selector->excluded == 0 || world.identities.of(key) != selector->excluded;
        return !belongs_to_any(world, cover(*selector).first(rank), slot_of(key)) &&
               may_match(world, *selector, slot_of(key));
    }
};

// Calls fn(GridSource) for each grid that may have members.
template <class Fn> void each_source(World& world, const Selector& selector, const Fn& fn) {
    const std::span<const GroupId> groups = cover(selector);
    for (std::size_t rank = 0; rank < groups.size(); ++rank) {
        for (const std::unique_ptr<Colliders>& colliders : world.colliders(groups[rank])) {
            if (world.broad_phase.population(*colliders) == 0 ||
                !allows_layer(world, selector, colliders->layer))
                continue;
            colliders->still.fit_cell_size();
            fn(GridSource{colliders.get(), &selector, rank});
        }
    }
}

// Counts the box test of a single pair, unless the pair is ruled out before that.
inline bool worth_testing(World& world, Slot a, Slot b) {
    if (a == b || !world.can_collide(world.data(a)) || !world.can_collide(world.data(b))) return false;
    world.settle();
    ++world.stats.collision_checks;
    return true;
}

// Whether instances that a search has just found should still be reported, once a game's code may have run.
// Until something has left the cells, it need not look at them.
class StaleHitFilter {
public:
    explicit StaleHitFilter(const World& world)
        : world_(world), removals_(world.collider_index().removals()) {}

    bool collides(InstanceKey key) const {
        return world_.collider_index().removals() == removals_ ||
               world_.can_collide(world_.data(slot_of(key)));
    }
    // The last word: the selector's predicates.
    bool accepts(const Selector& selector, InstanceKey key) const {
        return collides(key) &&
               (!asks_game(selector) || (matches(world_, selector, slot_of(key)) && collides(key)));
    }

private:
    const World& world_;
    const std::uint64_t removals_;
};

}  // namespace strata::detail
