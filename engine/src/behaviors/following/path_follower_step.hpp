// One tick of one busy PathFollower.
#pragma once

#include "behaviors/empty_space_cache.hpp"
#include "behaviors/following/arrived_groups.hpp"

#include <strata/path_follower.hpp>

namespace strata::detail {

// Of the paths that followers request.
inline constexpr std::string_view follower_tag = "PathFollower";

class PathFollowerStep {
public:
    PathFollowerStep(Instance body, PathFollower& follower, ArrivedGroups& arrived_groups,
                     EmptySpaceCache& empty_space);

    double width() const { return width_; }
    // Returns the follower's new status.
    FollowStatus advance(NavGrid& grid, double dt);

private:
    Vec2 here() const { return body_.position() + offset_; }
    PathOptions options() const { return {.width = width_, .partial = follower_.partial}; }
    bool is_free(Vec2 from, Vec2 to, double width) const;

    void check_path();
    void plan();
    void rejoin_path();
    FlowStep path_step();
    double distance_left(const FlowStep& step, double deceleration) const;

    Instance walk(Vec2 motion, const FlowStep& step);
    bool is_taken(Vec2 point, Instance by) const;
    bool stops_at(Instance other, const FlowStep& step);
    FollowStatus drive(FlowStep step, double dt);
    double pace_for(const FlowStep& step, double dt);
    bool is_held_up(double dt);
    bool joins_others(const FlowStep& step, bool held_up, double dt);

    Instance body_;
    PathFollower& follower_;
    PathFollowerMemory& memory_;
    ArrivedGroups& arrived_groups_;
    EmptySpaceCache& empty_space_;
    NavGrid* grid_ = nullptr;
    Vec2 offset_{};  // from its position to its middle
    double width_ = 0;
};

}  // namespace strata::detail
