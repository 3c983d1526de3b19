// The grid as units of one span see it. A unit that is `span` cells wide stands on a square of as many, and
// the square's top-left cell is its node. So every unit is a point to the search, whatever its width.
#pragma once

#include <strata/math.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <vector>

namespace strata::detail {

// In hundredths. Blocked is the highest, so the cost of several cells is their maximum.
using NavCost = std::uint16_t;
inline constexpr NavCost plain_cost = 100;
inline constexpr NavCost blocked_cost = 0xFFFF;

using NavNode = std::uint32_t;

// The straight ones come first, and `move ^ 2` is the opposite of `move`.
inline constexpr std::array<glm::ivec2, 8> nav_moves{
    {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};

// The cells from `min` up to, but without, `max`.
struct CellBlock {
    glm::ivec2 min{};
    glm::ivec2 max{};

    bool empty() const { return min.x >= max.x || min.y >= max.y; }
    bool holds(glm::ivec2 cell) const {
        return cell.x >= min.x && cell.y >= min.y && cell.x < max.x && cell.y < max.y;
    }
    CellBlock within(const CellBlock& other) const;
    template <class Fn> void each(const Fn& fn) const {
        for (int y = min.y; y < max.y; ++y) {
            for (int x = min.x; x < max.x; ++x) fn(glm::ivec2(x, y));
        }
    }
};

// A cost for each node, inside a blocked rim that spares the search its bounds checks.
struct CostGrid {
    CostGrid(glm::ivec2 cells, NavCost cost);

    CellBlock all() const { return {{0, 0}, size}; }
    int stride() const { return size.x + 2; }
    NavNode node(glm::ivec2 cell) const { return static_cast<NavNode>((cell.y + 1) * stride() + cell.x + 1); }
    glm::ivec2 cell(NavNode node) const {
        return {static_cast<int>(node) % stride() - 1, static_cast<int>(node) / stride() - 1};
    }
    NavCost at(glm::ivec2 cell) const { return all().holds(cell) ? costs[node(cell)] : blocked_cost; }
    // Returns the cost that it had.
    NavCost set(glm::ivec2 cell, NavCost cost);
    // For a grid that moves by so many cells: gives each cell the value of the one whose place it takes, or
    // else `fresh`. The values are by node.
    template <class Value> void scroll(std::vector<Value>& values, glm::ivec2 by, Value fresh) const {
        const std::vector<Value> old = values;
        for (int y = 0; y < size.y; ++y) std::fill_n(&values[node({0, y})], size.x, fresh);
        const CellBlock kept = CellBlock{-by, size - by}.within(all());
        for (int y = kept.min.y; y < kept.max.y && !kept.empty(); ++y) {
            const glm::ivec2 first{kept.min.x, y};
            std::copy_n(&old[node(first + by)], kept.max.x - kept.min.x, &values[node(first)]);
        }
    }
    // The same for its own costs.
    void scroll(glm::ivec2 by) {
        scroll(costs, by, plain_cost);
        digest_.reset();
    }
    // For the state hash. From the first call on, `set` keeps it up to date.
    std::uint64_t digest() const;

    // The highest cost among the nodes that are at most `reach` from a line, along either axis.
    NavCost highest_along(Vec2 from, Vec2 to, double reach) const;

    glm::ivec2 size;
    std::vector<NavCost> costs;

private:
    mutable std::optional<std::uint64_t> digest_;
};

// A goal as nodes see it.
struct NavGoal {
    glm::ivec2 cell{};   // the one that it lies in, which may be outside the grid
    glm::ivec2 ideal{};  // the node whose middle is nearest

    // The nodes whose squares cover it.
    CellBlock covering(int span) const { return {cell - (span - 1), cell + 1}; }
};

// Converts between the world and the nodes of one unit, where whole numbers are the middles of squares.
struct NodeMapping {
    // Throws for a width that is not valid.
    NodeMapping(Vec2 grid_corner, double cell, double width);

    Vec2 to_nodes(Vec2 point) const { return (point - corner) / cell_size - span * 0.5; }
    Vec2 to_world(glm::ivec2 node) const { return corner + (Vec2(node) + span * 0.5) * cell_size; }
    NavGoal goal(Vec2 point) const;
    NavCost highest_along(const CostGrid& cost_grid, Vec2 from, Vec2 to) const {
        return cost_grid.highest_along(to_nodes(from), to_nodes(to), reach);
    }

    Vec2 corner;
    double cell_size;
    int span = 1;
    double reach = 0;  // a unit this near to a node overlaps that node's square: from 1/2 to 1
};

// The share of a cell that counts as touching. It absorbs the rounding of edges that should coincide.
inline constexpr double cell_tolerance = 1e-6;

// Rounds down, and keeps a far point within what squared distances can hold.
glm::ivec2 floor_to_cell(Vec2 point);

}  // namespace strata::detail
