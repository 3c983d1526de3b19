// Steering an actor to a point by whichever behaviour it walks with.
#pragma once

#include <strata/instance.hpp>

namespace strata::detail {

// A view of an actor, for one call of a step. Points are in the actor's layer, and are for its position.
class Walker {
public:
    enum class Progress { walking, planning, arrived, lost };

    // `speed` is a limit.
    Walker(Instance actor, std::optional<double> speed);

    // Whether it has a behaviour to walk with.
    explicit operator bool() const { return means_ != Means::none; }
    bool finds_paths() const { return means_ == Means::path_follower; }
    double speed() const { return speed_; }
    // The part of a way that it can walk: a platformer cannot walk upwards.
    Vec2 walkable(Vec2 way) const;
    // A goal along the axes that it can walk, and its own position along the others.
    Vec2 end_of_walk(Vec2 goal) const;

    // `is_first` forgets how an earlier order has ended.
    Progress steer(Vec2 goal, bool is_first) const;
    void stop() const;
    // Puts it where walking would have, at once.
    void put_at(Vec2 goal) const;
    // As at the end of a way.
    void face(Vec2 way) const;

private:
    enum class Means { none, path_follower, top_down, platformer };

    Vec2 first_leg(Vec2 way) const;
    bool finish_leg(Vec2 leg, double velocity, double acceleration) const;
    double throttle(double distance, double deceleration, double max_speed) const;
    Progress steer_follower(Vec2 goal, bool is_first) const;
    Progress steer_top_down(Vec2 goal) const;
    Progress steer_platformer(Vec2 goal) const;
    bool run_along_floor(Vec2 goal) const;

    Instance actor_;
    Means means_ = Means::none;
    double speed_ = 0;
};

}  // namespace strata::detail
