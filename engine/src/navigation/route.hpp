// From a question in pixels to a search, and from its nodes back to a Path.
#pragma once

#include "navigation/a_star.hpp"
#include "navigation/obstacle_map.hpp"

namespace strata::detail {

struct NavTrip {
    Vec2 from{};
    Vec2 to{};
    PathOptions options{};
};

// What the regions say about a trip, with no search.
struct NavOutlook {
    PathStatus status = PathStatus::none;
    glm::ivec2 entry{};
    NavRegion region = 0;
};

NavOutlook outlook_of(NavSurvey& survey, const NavGauge& gauge, const NavTrip& trip);

// Returns false, and starts nothing, if there is no way.
bool start_route(NavSearch& search, NavSurvey& survey, const NavGauge& gauge, const NavTrip& trip);
// Reads a search that is over, and stops it.
Path finish_route(NavSearch& search, const NavGauge& gauge, const NavTrip& trip);

// Where a way ends whose last node is `node`: at the goal itself if the unit fits there.
Vec2 end_of_way(const NavTerrain& terrain, const NavGauge& gauge, glm::ivec2 node, Vec2 goal);

// A point of a way, with the pixels times NavCost that it takes to get there.
struct Milestone {
    Vec2 point{};
    double cost = 0;
};

// The milestone that follows `last` at a point on ground of a cost.
Milestone next_milestone(const Milestone& last, NavCost last_cost, Vec2 point, NavCost cost);
// Whether the straight line is free, and no dearer than the way even at the highest cost that it meets.
bool is_short_cut(const NavTerrain& terrain, const NavGauge& gauge, const Milestone& from,
                  const Milestone& to);

}  // namespace strata::detail
