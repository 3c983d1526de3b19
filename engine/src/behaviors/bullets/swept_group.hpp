// The members of a type, a family or a component, found by where they have been at any moment of the tick.
#pragma once

#include "behaviors/empty_space_cache.hpp"
#include "behaviors/relative_motion.hpp"
#include "cells/grid_search.hpp"

#include <vector>

namespace strata::detail {

// Moves, by the boxes in the world that they sweep.
class MoveGrid {
public:
    bool empty() const { return moves_.empty(); }
    std::span<const Move> moves() const { return moves_; }
    void clear();
    void add(const Move& move, const Rect& box);
    template <class Fn> void each_near(const Rect& region, const Fn& fn) const {
        if (!empty() && region.overlaps(bounds_))
            search(grid_, region, [&](Proxy proxy) { fn(moves_[proxy]); });
    }

private:
    Grid grid_{Vec2{128, 128}};
    std::vector<Move> moves_;  // by proxy
    Rect bounds_;
};

class SweptGroup {
public:
    SweptGroup(Layout layout, CollisionGroup members, EmptySpaceCache& empty_space)
        : layout_(layout), members_(std::move(members)), empty_space_(empty_space) {}

    const CollisionGroup& members() const { return members_; }
    bool any() const { return any_; }

    // Starts afresh from the moves that this tick has made so far.
    void survey();
    // Allows for the moves since, in `gather`.
    void widen();
    // Lists in `recent` the moves that have been made since it was last called, and returns whether there are
    // any. A member that has been spawned, teleported or resized has a still one.
    bool find_recent(bool still_ones_too);
    // For when none of them can have moved.
    void skip_to(MotionMark now) { widened_since_ = recent_since_ = now; }

    // Fills a list, in id order, with those that a body of these bounds may meet on a motion in its layer.
    void gather(const Rect& body, Vec2 motion, Layer layer, WorldBoxes& boxes, std::vector<Instance>& out);

    // Each with a box that covers its whole tick.
    const MoveGrid& recent() const { return recent_; }
    // A still one for any other member.
    Move recent_move(Instance member) const;

private:
    Layout layout_;
    CollisionGroup members_;
    EmptySpaceCache& empty_space_;
    bool any_ = false;
    // Slow members are found in the collision cells, by a search that is wider by their longest step. The few
    // fast ones would widen every search, so they have a grid of their own.
    double margin_ = 0;
    MoveGrid fast_;
    MoveGrid recent_;
    MotionMark widened_since_;
    MotionMark recent_since_;
};

}  // namespace strata::detail
