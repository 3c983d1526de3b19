// Which nodes can reach each other. Each chunk is split into connected pieces, and pieces that meet across
// the chunks' edges are joined into regions. A change floods only its chunk, and the joining is redone only
// if the pieces now meet differently.
#pragma once

#include "navigation/cost_grid.hpp"

#include <optional>
#include <utility>

namespace strata::detail {

// Only for comparing.
using NavRegion = std::uint32_t;

class NavRegions {
public:
    explicit NavRegions(const CostGrid& cost_grid);

    // Call when a node has been blocked or freed, and `refresh` before the next question.
    void mark_dirty(glm::ivec2 cell);
    void refresh(const CostGrid& cost_grid);

    // Of a free node.
    NavRegion region(const CostGrid& cost_grid, glm::ivec2 cell) const {
        return regions_[chunks_[chunk_of(cell)].first_piece + pieces_[cost_grid.node(cell)]];
    }
    // Whether a region has a node that covers the goal.
    bool reaches(const CostGrid& cost_grid, NavRegion from, const NavGoal& goal, int span) const;
    // The nodes of one region, or of each, that come nearest to a goal: all that tie, in rising order.
    std::vector<NavNode> nearest(const CostGrid& cost_grid, std::optional<NavRegion> only,
                                 const NavGoal& goal, int span) const;

private:
    static constexpr int chunk_side = 32;

    using Piece = std::uint16_t;
    using Links = std::vector<std::pair<Piece, Piece>>;

    struct Chunk {
        CellBlock cells{};
        Piece piece_count = 0;
        std::uint32_t first_piece = 0;  // in `regions_`
        std::array<Links, 2> links{};   // to the next chunk along x, and along y
        bool stale = true;
    };

    std::size_t chunk_of(glm::ivec2 cell) const {
        const int index = cell.y / chunk_side * columns_ + cell.x / chunk_side;
        return static_cast<std::size_t>(index);
    }
    // These two return whether the result differs from before.
    bool split(const CostGrid& cost_grid, Chunk& chunk);
    bool link(const CostGrid& cost_grid, Chunk& chunk, int axis);
    void join();

    int columns_;
    std::vector<Chunk> chunks_;
    std::vector<std::size_t> stale_;
    std::vector<Piece> pieces_;       // by node
    std::vector<NavRegion> regions_;  // by piece
};

}  // namespace strata::detail
