// The followers that have arrived, as those who come after them see them.
#pragma once

#include <strata/filter.hpp>
#include <strata/layout.hpp>
#include <strata/path_follower.hpp>

#include <map>
#include <set>

namespace strata::detail {

struct ArrivedGroup {
    Vec2 center;    // of their mass
    double radius;  // round the goal, in which they have room
};

class ArrivedGroups {
public:
    explicit ArrivedGroups(Layout layout);

    // Call once a tick. They are counted again only if somebody asks.
    void forget() { tallies_.clear(); }
    // Call it for a follower that has arrived or is about to rest.
    void note(Instance body, const PathFollower& follower);

    // A solid follower is no wall.
    bool no_wall_between(Vec2 from, Vec2 to) const { return !layout_.raycast(from, to, walls_); }
    // Whether one that has arrived at a goal is next to a body, with no wall between.
    bool touches(Instance body, Vec2 goal) const;
    // Those at a goal, with room for one more body; nothing if there are none.
    std::optional<ArrivedGroup> at(Vec2 goal, Instance body);

private:
    using Goal = std::pair<double, double>;
    struct Tally {
        double area = 0;
        Vec2 moment{};
    };

    void strike_off(Instance body);
    Tally count(Vec2 goal) const;

    Layout layout_;
    Filter walls_;
    // The same twice over. Some may have left since they were noted.
    std::map<Instance, Goal> goals_;
    std::set<std::pair<Goal, Instance>> arrivals_;
    std::map<Goal, Tally> tallies_;  // of those that have been asked about in this tick
};

}  // namespace strata::detail
