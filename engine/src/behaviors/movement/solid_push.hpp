// How solids that have moved push one body out of their way.
#pragma once

#include "behaviors/movement/body.hpp"
#include "behaviors/relative_motion.hpp"

#include <vector>

namespace strata::detail {

// The solids and jump-throughs whose pose has been set since they were last looked for.
class SolidMovers {
public:
    bool any_new(Layout layout) const;
    void find_new(Layout layout);

    // By id.
    std::span<const Move> all() const { return moves_; }
    const Move* find(Instance instance) const;
    // Of a point of one of them, in the world.
    double longest_move() const { return longest_move_; }

private:
    MotionMark since_;
    std::vector<Move> moves_;
    double longest_move_ = 0;
};

struct Push {
    Vec2 start{};  // where the body was before it was carried
    double dt = 0;
    bool by_own_power =
        true;  // whether the movers that are bodies have walked, and not been pushed or carried
};

// Returns the solid that leaves the body no room, if one does. The solid bodies ahead of it are pushed too,
// and `about_to_move` hears of each first.
Instance push_body(Instance body, const SolidMovers& movers, const Push& push,
                   FunctionRef<void(Instance)> about_to_move);

}  // namespace strata::detail
