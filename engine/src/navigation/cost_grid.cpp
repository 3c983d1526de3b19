#include "navigation/cost_grid.hpp"

#include "base/check.hpp"
#include "base/digest.hpp"
#include "geometry/vector.hpp"

#include <strata/navigation.hpp>

namespace strata::detail {

CellBlock CellBlock::within(const CellBlock& other) const {
    return {{std::max(min.x, other.min.x), std::max(min.y, other.min.y)},
            {std::min(max.x, other.max.x), std::min(max.y, other.max.y)}};
}

glm::ivec2 floor_to_cell(Vec2 point) {
    constexpr double farthest = 1e8;
    return Vec2(std::floor(std::clamp(point.x, -farthest, farthest)),
                std::floor(std::clamp(point.y, -farthest, farthest)));
}

CostGrid::CostGrid(glm::ivec2 cells, NavCost cost)
    : size(cells), costs(static_cast<std::size_t>((cells.x + 2) * (cells.y + 2)), blocked_cost) {
    for (int y = 0; y < size.y; ++y) std::fill_n(&costs[node({0, y})], size.x, cost);
}

NavCost CostGrid::set(glm::ivec2 cell, NavCost cost) {
    const NavNode at = node(cell);
    const NavCost old = std::exchange(costs[at], cost);
    if (digest_) *digest_ += digest_of(at, cost) - digest_of(at, old);
    return old;
}

std::uint64_t CostGrid::digest() const {
    if (digest_) return *digest_;
    std::uint64_t sum = 0;
    for (std::size_t at = 0; at < costs.size(); ++at) sum += digest_of(at, costs[at]);
    return digest_.emplace(sum);
}

NavCost CostGrid::highest_along(Vec2 from, Vec2 to, double reach) const {
    const Rect box = grown(Rect::between(from, to), Vec2(reach));
    if (box.min.x <= -1 || box.min.y <= -1 || box.max.x >= size.x || box.max.y >= size.y) return blocked_cost;

    // Everything is above -1 now, so these round without a call.
    const auto down = [](double value) { return static_cast<int>(value + 1) - 1; };
    if (from.y > to.y) std::swap(from, to);
    const Vec2 line = to - from;
    NavCost highest = 0;
    for (int y = down(box.min.y) + 1; y <= down(box.max.y) && highest != blocked_cost; ++y) {
        // The stretch of the line that is in reach of this row.
        const double enter = y - reach <= from.y ? from.x : from.x + line.x * ((y - reach - from.y) / line.y);
        const double leave = y + reach >= to.y ? to.x : from.x + line.x * ((y + reach - from.y) / line.y);
        const int last = down(std::min(std::max(enter, leave) + reach, box.max.x));
        for (int x = down(std::max(std::min(enter, leave) - reach, box.min.x)) + 1; x <= last; ++x) {
            highest = std::max(highest, costs[node({x, y})]);
        }
    }
    return highest;
}

NodeMapping::NodeMapping(Vec2 grid_corner, double cell, double width) : corner(grid_corner), cell_size(cell) {
    const double cells = not_negative(width, "a unit's width") / cell_size;
    if (cells - cell_tolerance > NavGrid::max_span) {
        fail(ErrorCode::limit_exceeded,
             "a unit's width must be at most " + std::to_string(NavGrid::max_span) + " navigation cells");
    }
    span = std::max(1, static_cast<int>(std::ceil(cells - cell_tolerance)));
    // Touching a wall is free, but not even a point slips between two cells that meet at a corner.
    reach = std::max(1 - (span - cells) / 2 - cell_tolerance, 0.5 + cell_tolerance);
}

NavGoal NodeMapping::goal(Vec2 point) const {
    const Vec2 cells = (point - corner) / cell_size;
    return {floor_to_cell(cells), floor_to_cell(cells - (span - 1) * 0.5)};
}

}  // namespace strata::detail
