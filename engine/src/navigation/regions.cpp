#include "navigation/regions.hpp"

#include "base/scratch.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

namespace strata::detail {
namespace {

std::int64_t squared_gap(const CellBlock& a, const CellBlock& b) {
    const std::int64_t x = std::max({0, a.min.x - b.max.x + 1, b.min.x - a.max.x + 1});
    const std::int64_t y = std::max({0, a.min.y - b.max.y + 1, b.min.y - a.max.y + 1});
    return x * x + y * y;
}

// Lower is nearer. The nodes that cover the goal are negative, and ranked by how well they centre on it.
std::int64_t remoteness(glm::ivec2 cell, const NavGoal& goal, int span) {
    const CellBlock node{cell, cell + 1};
    const std::int64_t gap = squared_gap(node, goal.covering(span));
    return gap > 0 ? gap : squared_gap(node, {goal.ideal, goal.ideal + 1}) - 2 * span * span;
}

}  // namespace

NavRegions::NavRegions(const CostGrid& cost_grid)
    : columns_((cost_grid.size.x + chunk_side - 1) / chunk_side), pieces_(cost_grid.costs.size()) {
    CellBlock{{0, 0}, (cost_grid.size + (chunk_side - 1)) / chunk_side}.each([&](glm::ivec2 chunk) {
        stale_.push_back(chunks_.size());
        chunks_.push_back({CellBlock{chunk * chunk_side, (chunk + 1) * chunk_side}.within(cost_grid.all())});
    });
}

void NavRegions::mark_dirty(glm::ivec2 cell) {
    if (!std::exchange(chunks_[chunk_of(cell)].stale, true)) stale_.push_back(chunk_of(cell));
}

void NavRegions::refresh(const CostGrid& cost_grid) {
    bool changed = false;
    for (const std::size_t index : stale_) changed |= split(cost_grid, chunks_[index]);
    for (const std::size_t index : stale_) {
        Chunk& chunk = chunks_[index];
        chunk.stale = false;
        for (const int axis : {0, 1}) {
            changed |= link(cost_grid, chunk, axis);
            glm::ivec2 before = chunk.cells.min;
            if (--before[axis] >= 0) changed |= link(cost_grid, chunks_[chunk_of(before)], axis);
        }
    }
    stale_.clear();
    if (changed) join();
}

// A diagonal move needs both cells beside it, so straight moves alone decide what is connected.
bool NavRegions::split(const CostGrid& cost_grid, Chunk& chunk) {
    // A copy with a rim, in which the flood cannot leave the chunk.
    constexpr std::size_t row = chunk_side + 2;
    std::array<bool, row * row> unclaimed{};
    const auto local = [&](glm::ivec2 cell) {
        return static_cast<std::size_t>(cell.y - chunk.cells.min.y + 1) * row +
               static_cast<std::size_t>(cell.x - chunk.cells.min.x + 1);
    };
    chunk.cells.each([&](glm::ivec2 cell) {
        unclaimed[local(cell)] = cost_grid.costs[cost_grid.node(cell)] != blocked_cost;
    });

    Piece count = 0;
    std::array<Piece, row * row> found{};
    std::array<std::uint16_t, row * row> stack;
    for (std::size_t seed = 0; seed < unclaimed.size(); ++seed) {
        if (!unclaimed[seed]) continue;
        std::size_t height = 0;
        const auto claim = [&](std::size_t at) {
            if (!unclaimed[at]) return;
            unclaimed[at] = false;
            stack[height++] = static_cast<std::uint16_t>(at);
        };
        for (claim(seed); height > 0;) {
            const std::size_t at = stack[--height];
            found[at] = count;
            claim(at - row);
            claim(at + row);
            claim(at - 1);
            claim(at + 1);
        }
        ++count;
    }
    chunk.cells.each([&](glm::ivec2 cell) { pieces_[cost_grid.node(cell)] = found[local(cell)]; });
    return std::exchange(chunk.piece_count, count) != count;
}

bool NavRegions::link(const CostGrid& cost_grid, Chunk& chunk, int axis) {
    const auto side = static_cast<std::size_t>(axis);
    CellBlock edge = chunk.cells;
    edge.min[axis] = edge.max[axis] - 1;
    Scratch<Links::value_type> links;
    edge.each([&](glm::ivec2 cell) {
        const NavNode here = cost_grid.node(cell);
        const NavNode there = cost_grid.node(cell + nav_moves[side]);
        if (cost_grid.costs[here] == blocked_cost || cost_grid.costs[there] == blocked_cost) return;
        const std::pair pair(pieces_[here], pieces_[there]);
        if (links.empty() || links.back() != pair) links.push_back(pair);
    });
    if (links == chunk.links[side]) return false;
    chunk.links[side].assign(links.begin(), links.end());
    return true;
}

void NavRegions::join() {
    std::uint32_t count = 0;
    for (Chunk& chunk : chunks_) chunk.first_piece = std::exchange(count, count + chunk.piece_count);
    regions_.resize(count);
    std::iota(regions_.begin(), regions_.end(), NavRegion{0});
    const auto root = [&](std::uint32_t piece) {
        while (regions_[piece] != piece) piece = regions_[piece] = regions_[regions_[piece]];
        return piece;
    };
    const std::array<std::size_t, 2> to_next{1, static_cast<std::size_t>(columns_)};
    for (std::size_t index = 0; index < chunks_.size(); ++index) {
        for (std::size_t side = 0; side < 2; ++side) {
            for (const auto& [here, there] : chunks_[index].links[side]) {
                const NavRegion a = root(chunks_[index].first_piece + here);
                const NavRegion b = root(chunks_[index + to_next[side]].first_piece + there);
                regions_[std::max(a, b)] = std::min(a, b);
            }
        }
    }
    for (NavRegion& parent : regions_) parent = regions_[parent];  // parents come first, so this is the root
}

bool NavRegions::reaches(const CostGrid& cost_grid, NavRegion from, const NavGoal& goal, int span) const {
    bool found = false;
    goal.covering(span).each([&](glm::ivec2 cell) {
        found = found || (cost_grid.at(cell) != blocked_cost && region(cost_grid, cell) == from);
    });
    return found;
}

std::vector<NavNode> NavRegions::nearest(const CostGrid& cost_grid, std::optional<NavRegion> only,
                                         const NavGoal& goal, int span) const {
    constexpr std::int64_t unseen = std::numeric_limits<std::int64_t>::max();
    Scratch<std::int64_t> best;
    best.resize(only ? 1 : regions_.size(), unseen);
    const auto best_of = [&](NavRegion of) -> std::int64_t& { return best[only ? 0 : of]; };
    const auto wanted = [&](NavRegion of, std::int64_t rank) {
        return only.value_or(of) == of && rank <= best_of(of);
    };

    Scratch<glm::ivec2> seen;
    const auto consider = [&](glm::ivec2 cell) {
        if (cost_grid.at(cell) == blocked_cost) return;
        const std::int64_t rank = remoteness(cell, goal, span);
        if (!wanted(region(cost_grid, cell), rank)) return;
        best_of(region(cost_grid, cell)) = rank;
        seen.push_back(cell);
    };

    const CellBlock covering = goal.covering(span);
    covering.each(consider);
    if (!only || seen.empty()) {
        // Nearest chunks first, so that most of the others need no look inside.
        Scratch<std::pair<std::int64_t, std::size_t>> order;
        for (std::size_t index = 0; index < chunks_.size(); ++index) {
            order.emplace_back(squared_gap(chunks_[index].cells, covering), index);
        }
        std::sort(order.begin(), order.end());
        for (const auto& entry : order) {
            const Chunk& chunk = chunks_[entry.second];
            const NavRegion* const first = regions_.data() + chunk.first_piece;
            const auto may_gain = [&](NavRegion of) { return wanted(of, entry.first); };
            if (std::any_of(first, first + chunk.piece_count, may_gain)) chunk.cells.each(consider);
        }
    }

    std::vector<NavNode> nodes;
    for (const glm::ivec2 cell : seen) {
        if (wanted(region(cost_grid, cell), remoteness(cell, goal, span)))
            nodes.push_back(cost_grid.node(cell));
    }
    std::sort(nodes.begin(), nodes.end());
    nodes.erase(std::unique(nodes.begin(), nodes.end()), nodes.end());
    return nodes;
}

}  // namespace strata::detail
