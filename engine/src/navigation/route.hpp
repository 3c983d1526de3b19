// From a question in pixels to a search, and from its nodes back to a Path.
#pragma once

#include "navigation/a_star.hpp"
#include "navigation/obstacle_map.hpp"

namespace strata::detail {

struct PathQuery {
    Vec2 from{};
    Vec2 to{};
    PathOptions options{};
};

// What the regions say about a trip, with no search.
struct Reachability {
    PathStatus status = PathStatus::none;
    glm::ivec2 entry{};
    NavRegion region = 0;
};

Reachability reachability_of(ObstacleMap& obstacles, const NodeMapping& gauge, const PathQuery& trip);

// Returns false, and starts nothing, if there is no way.
bool start_route(AStar& search, ObstacleMap& obstacles, const NodeMapping& gauge, const PathQuery& trip);
// Reads a search that is over, and stops it.
Path finish_route(AStar& search, const NodeMapping& gauge, const PathQuery& trip);

// Where a way ends whose last node is `node`: at the goal itself if the unit fits there.
Vec2 end_of_way(const CostGrid& cost_grid, const NodeMapping& gauge, glm::ivec2 node, Vec2 goal);

// A point of a way, with the pixels times NavCost that it takes to get there.
struct Waypoint {
    Vec2 point{};
    double cost = 0;
};

// The milestone that follows `last` at a point on ground of a cost.
Waypoint next_milestone(const Waypoint& last, NavCost last_cost, Vec2 point, NavCost cost);
// Whether the straight line is free, and no dearer than the way even at the highest cost that it meets.
bool is_short_cut(const CostGrid& cost_grid, const NodeMapping& gauge, const Waypoint& from,
                  const Waypoint& to);

}  // namespace strata::detail
