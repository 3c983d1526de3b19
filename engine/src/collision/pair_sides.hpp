#pragma once

#include "base/scratch.hpp"
#include "collision/key_pair.hpp"
#include "collision/sources.hpp"

namespace strata::detail {

// The two selectors of a search for pairs, with their grids. It tells which pairs they can make, and which
// may have changed although neither member has. The world must not change while this lives.
class PairSides {
public:
    PairSides(World& world, const Selector& a, const Selector& b);

    // Appends at least one member of every pair whose two layers have slid over each other. Gives up, with
    // false, rather than make the list longer than `most`.
    bool list_shifted(std::uint64_t since_revision, std::size_t most, std::vector<Slot>& out) const;
    // Fills an empty list with the pairs, overlapping or not, that edits of compound shapes may have changed.
    void list_edited(std::vector<KeyPair>& out) const;
    // Whether a layer with instances of either side has started or stopped colliding.
    bool has_switched_layer(std::uint64_t since_switches) const;

protected:
    struct Side {
        const Selector& selector;
        Scratch<GridSource> sources{};
        std::size_t population = 0;
    };

    bool takes_part(const Side& side, Slot slot) const {
        return world_.can_collide(world_.data(slot)) && may_match(world_, side.selector, slot);
    }
    bool fits(Slot a, Slot b) const {
        return may_match(world_, a_.selector, a) && may_match(world_, b_.selector, b);
    }
    // For a pair that fits as it is: false if it is to be reported the other way round.
    bool is_own_order(InstanceKey a, InstanceKey b) const {
        return a < b || (!symmetric_ && !fits(slot_of(b), slot_of(a)));
    }
    GridSource smaller_of(const GridSource& a, const GridSource& b) const;
    // Of any two grids on layers that are `wanted`, it appends the smaller one's instances.
    bool list_smaller(FunctionRef<bool(LayerIndex, LayerIndex)> wanted, std::size_t most,
                      std::vector<Slot>& out) const;

    World& world_;
    Side a_, b_;
    const bool symmetric_;
};

}  // namespace strata::detail
