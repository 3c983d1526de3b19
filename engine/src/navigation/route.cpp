#include "navigation/route.hpp"

#include "geometry/vector.hpp"

namespace strata::detail {
namespace {

// Doubles its stride and then halves it, so a long straight costs a few lines and not one for each cell.
std::size_t far_short_cut(const CostGrid& cost_grid, const NodeMapping& gauge,
                          const std::vector<Waypoint>& way, std::size_t from) {
    std::size_t reached = from + 1;
    bool growing = true;
    for (std::size_t stride = 1; stride > 0 && reached + 1 < way.size();) {
        const std::size_t next = std::min(reached + stride, way.size() - 1);
        if (is_short_cut(cost_grid, gauge, way[from], way[next])) {
            reached = next;
        } else {
            growing = false;
        }
        stride = growing ? stride * 2 : stride / 2;
    }
    return reached;
}

void smooth_way(const CostGrid& cost_grid, const NodeMapping& gauge, std::vector<Waypoint>& way) {
    std::vector<Waypoint> kept{way.front()};
    const auto last_is_needless = [&](const Waypoint& next) {
        const Waypoint& before = kept[kept.size() - 2];
        const Vec2 in = kept.back().point - before.point;
        const Vec2 out = next.point - kept.back().point;
        const bool straight_on = std::abs(cross(in, out)) < 1e-12 * dot(in, out);
        return straight_on || is_short_cut(cost_grid, gauge, before, next);
    };
    for (std::size_t at = 0; at + 1 < way.size();) {
        at = far_short_cut(cost_grid, gauge, way, at);
        while (kept.size() > 1 && last_is_needless(way[at])) kept.pop_back();
        kept.push_back(way[at]);
    }
    way = std::move(kept);
}

}  // namespace

Waypoint next_milestone(const Waypoint& last, NavCost last_cost, Vec2 point, NavCost cost) {
    const Vec2 leg = point - last.point;
    return {point, last.cost + std::sqrt(dot(leg, leg)) * (last_cost + cost) / 2};
}

bool is_short_cut(const CostGrid& cost_grid, const NodeMapping& gauge, const Waypoint& from,
                  const Waypoint& to) {
    const NavCost highest = gauge.highest_along(cost_grid, from.point, to.point);
    if (highest == blocked_cost) return false;
    return next_milestone(from, highest, to.point, highest).cost <= to.cost * (1 + 1e-12);
}

Reachability reachability_of(ObstacleMap& obstacles, const NodeMapping& gauge, const PathQuery& trip) {
    const std::optional<glm::ivec2> entry = obstacles.entry(trip.from, gauge);
    if (!entry) return {};
    const ClearanceLayer& plane = obstacles.plane(gauge.span);
    const NavRegion region = plane.regions.region(*plane.cost_grid, *entry);
    if (plane.regions.reaches(*plane.cost_grid, region, gauge.goal(trip.to), gauge.span)) {
        return {PathStatus::found, *entry, region};
    }
    return {trip.options.partial ? PathStatus::partial : PathStatus::none, *entry, region};
}

bool start_route(AStar& search, ObstacleMap& obstacles, const NodeMapping& gauge, const PathQuery& trip) {
    const Reachability reachability = reachability_of(obstacles, gauge, trip);
    if (reachability.status == PathStatus::none) return false;
    const ClearanceLayer& plane = obstacles.plane(gauge.span);
    search.start(
        plane.cost_grid, obstacles.cheapest(), std::array{plane.cost_grid->node(reachability.entry)},
        plane.regions.nearest(*plane.cost_grid, reachability.region, gauge.goal(trip.to), gauge.span));
    return true;
}

Vec2 end_of_way(const CostGrid& cost_grid, const NodeMapping& gauge, glm::ivec2 node, Vec2 goal) {
    const Vec2 middle = gauge.to_world(node);
    const bool covered = gauge.goal(goal).covering(gauge.span).holds(node);
    return covered && gauge.highest_along(cost_grid, middle, goal) != blocked_cost ? goal : middle;
}

Path finish_route(AStar& search, const NodeMapping& gauge, const PathQuery& trip) {
    const CostGrid& cost_grid = search.cost_grid();
    const std::vector<glm::ivec2> nodes = search.way();

    std::vector<Waypoint> way{{trip.from}};
    way.reserve(nodes.size() + 2);
    NavCost ground = cost_grid.at(nodes.front());
    const auto pass = [&](Vec2 point, NavCost cost) {
        if (point != way.back().point) way.push_back(next_milestone(way.back(), ground, point, cost));
        ground = cost;
    };
    for (const glm::ivec2 node : nodes) pass(gauge.to_world(node), cost_grid.at(node));
    pass(end_of_way(cost_grid, gauge, nodes.back(), trip.to), ground);

    const bool found = gauge.goal(trip.to).covering(gauge.span).holds(nodes.back());
    Path path{.status = found ? PathStatus::found : PathStatus::partial,
              .cost = way.back().cost / plain_cost,
              .nodes = search.nodes()};
    if (trip.options.smooth) smooth_way(cost_grid, gauge, way);
    path.points.reserve(way.size());
    for (const Waypoint& milestone : way) path.points.push_back(milestone.point);
    search.stop();
    return path;
}

}  // namespace strata::detail
