// The followers that have arrived, as those who come after them see them.
#pragma once

#include <strata/filter.hpp>
#include <strata/layout.hpp>

#include <vector>

namespace strata::detail {

struct ArrivedGroup {
    Vec2 center;    // of their mass
    double radius;  // round the goal, in which they have room
};

class ArrivedGroups {
public:
    explicit ArrivedGroups(Layout layout);

    // Call once a tick. They are counted again only if somebody asks.
    void forget() { counted_ = false; }

    // A solid follower is no wall.
    bool no_wall_between(Vec2 from, Vec2 to) const { return !layout_.raycast(from, to, walls_); }
    // Whether one that has arrived at a goal is next to a body, with no wall between.
    bool touches(Instance body, Vec2 goal) const;
    // Those at a goal, with room for one more body; nothing if there are none.
    std::optional<ArrivedGroup> at(Vec2 goal, Instance body);

private:
    struct Tally {
        Vec2 goal;
        Instance body;
        double area;  // these two include the earlier entries of the goal
        Vec2 moment;
    };

    void count();

    Layout layout_;
    Filter walls_;
    std::vector<Tally> tallies_;  // by goal
    bool counted_ = false;
};

}  // namespace strata::detail
