#include "navigation/flow_fields.hpp"

#include <algorithm>
#include <limits>

namespace strata::detail {
namespace {

// How many moves ahead a unit looks for a straight line, so that it is not bound to eight directions.
constexpr std::size_t flow_lookahead = 8;

bool is_free_move(const CostGrid& cost_grid, glm::ivec2 from, glm::ivec2 to) {
    return std::max({cost_grid.at(to), cost_grid.at({from.x, to.y}), cost_grid.at({to.x, from.y})}) !=
           blocked_cost;
}

// Whether a unit that is too near a wall for a free line can head for a point anyway, sliding along the wall.
// One that fills its cells cannot: it would only ever approach the middle of a gap.
bool can_slide(const CostGrid& cost_grid, NodeMapping gauge, Vec2 from, Vec2 to) {
    if (gauge.reach > 0.95) return false;
    gauge.reach = 0.5 + cell_tolerance;
    return gauge.highest_along(cost_grid, from, to) != blocked_cost;
}

}  // namespace

FlowFields::Key FlowFields::key_of(const Field& field) {
    return {field.span, field.goal.cell.x, field.goal.cell.y, field.goal.ideal.x, field.goal.ideal.y};
}

FlowFields::Field& FlowFields::demand(const NodeMapping& gauge, Vec2 goal) {
    const Field fresh{gauge.span, gauge.goal(goal)};
    Field& field = fields_.try_emplace(key_of(fresh), fresh).first->second;
    field.idle_ticks = 0;
    return field;
}

FlowStep FlowFields::ask(ObstacleMap& obstacles, const NodeMapping& gauge, const PathQuery& trip) {
    const Reachability reachability = reachability_of(obstacles, gauge, trip);
    if (reachability.status == PathStatus::none) return {};
    Field& field = demand(gauge, trip.to);
    if (!field.fits(obstacles) && !field.place) field.place = next_place_++;
    if (field.moves.empty()) return {reachability.status};
    return follow(field, obstacles, gauge, trip, reachability);
}

// The field may be out of date, so each of its moves is checked against the grid as it is.
FlowStep FlowFields::follow(const Field& field, ObstacleMap& obstacles, const NodeMapping& gauge,
                            const PathQuery& trip, const Reachability& reachability) {
    const ClearanceLayer& plane = obstacles.plane(gauge.span);
    const CostGrid& cost_grid = *plane.cost_grid;

    std::array<Waypoint, flow_lookahead + 3> way{{{trip.from}}};
    glm::ivec2 node = reachability.entry;
    way[1] = next_milestone(way[0], cost_grid.at(node), gauge.to_world(node), cost_grid.at(node));
    std::size_t last = 1;
    for (; last <= flow_lookahead; ++last) {
        const std::uint8_t move = field.moves[cost_grid.node(node)];
        if (move >= nav_moves.size() || !is_free_move(cost_grid, node, node + nav_moves[move])) break;
        const NavCost behind = cost_grid.at(node);
        node += nav_moves[move];
        way[last + 1] = next_milestone(way[last], behind, gauge.to_world(node), cost_grid.at(node));
    }

    const auto still_nearest = [&] {
        if (field.fits(obstacles) || field.goal.covering(field.span).holds(node)) return true;
        return std::ranges::binary_search(
            plane.regions.nearest(cost_grid, reachability.region, field.goal, field.span),
            cost_grid.node(node));
    };
    const bool ends = field.moves[cost_grid.node(node)] == AStar::at_source && still_nearest();
    if (!ends && last == 1) return {reachability.status};
    const Vec2 end = ends ? end_of_way(cost_grid, gauge, node, trip.to) : way[last].point;
    if (end != way[last].point) {
        way[last + 1] = next_milestone(way[last], cost_grid.at(node), end, cost_grid.at(node));
        ++last;
    }

    std::size_t ahead = trip.options.smooth ? last : std::min<std::size_t>(last, 2);
    while (ahead > 2 && !is_short_cut(cost_grid, gauge, way[0], way[ahead])) ahead = (ahead + 1) / 2;
    if (ahead == 2 && gauge.highest_along(cost_grid, trip.from, way[2].point) == blocked_cost &&
        !can_slide(cost_grid, gauge, trip.from, way[2].point)) {
        ahead = 1;
    }
    return {reachability.status, true, way[ahead].point, ends && ahead == last};
}

void FlowFields::start(AStar& search, ObstacleMap& obstacles, const Field& field) {
    const ClearanceLayer& plane = obstacles.plane(field.span);
    search.start(plane.cost_grid, obstacles.cheapest(),
                 plane.regions.nearest(*plane.cost_grid, std::nullopt, field.goal, field.span), {});
}

void FlowFields::prepare(ObstacleMap& obstacles, const NodeMapping& gauge, Vec2 goal, AStar& search) {
    Field& field = demand(gauge, goal);
    if (searched_ == key_of(field)) search_.stop();
    if (field.fits(obstacles)) return;
    start(search, obstacles, field);
    int unlimited = std::numeric_limits<int>::max();
    search.run(unlimited);
    search.moves(field.moves);
    field.digest.reset();
    search.stop();
    field.fingerprint = obstacles.fingerprint();
}

void FlowFields::scroll(const CostGrid& ground, glm::ivec2 by) {
    const Key searched = searched_;
    for (auto& [key, field] : std::exchange(fields_, {})) {
        field.goal = {floor_to_cell(Vec2(field.goal.cell - by)), floor_to_cell(Vec2(field.goal.ideal - by))};
        if (!field.moves.empty()) ground.scroll(field.moves, by, AStar::not_reached);
        field.digest.reset();
        const Key moved = key_of(field);
        if (key == searched) searched_ = moved;
        fields_[moved] = std::move(field);
    }
    moved_in_search_ = floor_to_cell(Vec2(moved_in_search_ + by));
    if (CellBlock{-moved_in_search_, ground.size - moved_in_search_}.within(ground.all()).empty())
        search_.stop();
}

void FlowFields::age() {
    for (auto& [key, field] : fields_) ++field.idle_ticks;
    std::erase_if(fields_,
                  [](const auto& entry) { return entry.second.idle_ticks > NavGrid::flow_lifetime_ticks; });
    if (!fields_.contains(searched_)) search_.stop();
}

bool FlowFields::start_next(ObstacleMap& obstacles) {
    // A goal that seems to have been given up waits behind the others.
    constexpr int patience = 10;
    const auto turn = [](const Field& field) { return std::pair(field.idle_ticks > patience, *field.place); };
    Field* next = nullptr;
    for (auto& [key, field] : fields_) {
        if (field.fits(obstacles)) field.place.reset();
        if (field.place && (next == nullptr || turn(field) < turn(*next))) next = &field;
    }
    if (next == nullptr) return false;
    start(search_, obstacles, *next);
    searched_ = key_of(*next);
    moved_in_search_ = {};
    searched_fingerprint_ = obstacles.fingerprint();
    return true;
}

void FlowFields::work(ObstacleMap& obstacles, int& allowance) {
    while (allowance > 0 && (search_.active() || start_next(obstacles))) {
        if (!search_.run(allowance)) return;
        Field& field = fields_.at(searched_);
        search_.moves(field.moves);
        if (moved_in_search_ != glm::ivec2{})
            obstacles.cells().scroll(field.moves, moved_in_search_, AStar::not_reached);
        field.digest.reset();
        search_.stop();
        field.fingerprint = searched_fingerprint_;
        field.place.reset();
    }
}

}  // namespace strata::detail
