/// @file
/// How a tilemap's cells are laid out.
#pragma once

#include <strata/math.hpp>

#include <concepts>

namespace strata {

/// The shape of a cell.
enum class TileOrientation {
    orthogonal,  ///< Rectangles. Cell (0,0) has its top-left corner at (0,0).
    isometric,   ///< Diamonds. Cell (0,0) has its top corner at (0,0); x runs down right, y down left.
    staggered,   ///< Diamonds in zigzag rows or columns, which start at (0,0).
    hexagonal,   ///< Hexagons in the same zigzag.
};

/// Which lines of a staggered or hexagonal grid are shifted by half a cell: rows right, or columns down.
enum class Stagger { odd_rows, even_rows, odd_columns, even_columns };

/// A block of cells.
struct TileRange {
    glm::ivec2 corner{};  ///< The cell with the least x and y.
    glm::ivec2 size{};    ///< How many cells each way. Not negative.

    bool operator==(const TileRange&) const = default;
};

/// The geometry of a tilemap, in its own pixels. Each function throws `invalid_argument` for a grid that is
/// not valid, and for NaN and infinity.
struct TileGrid {
    /// No coordinate of a cell is farther than this from zero.
    static constexpr int max_coordinate = 1'000'000'000;

    Vec2 cell_size{16, 16};                                     ///< Of the box around a cell. Positive.
    TileOrientation orientation = TileOrientation::orthogonal;  ///< The shape of a cell.
    Stagger stagger = Stagger::odd_rows;                        ///< Counts for a staggered or hexagonal grid.
    double hex_side = 0;  ///< A hexagon's upright sides (staggered rows) or level ones; at most the cell's.

    /// Throws unless the grid is valid.
    void validate() const;
    /// The box around a cell.
    Rect box(glm::ivec2 cell) const;
    /// A point is no cell: see `cell_at`.
    template <std::floating_point F> Rect box(glm::vec<2, F>) const = delete;
    /// The cell that holds a point, clamped to `max_coordinate`.
    glm::ivec2 cell_at(Vec2 point) const;
    /// A block that has every cell whose box overlaps or touches a region, which may be infinite.
    TileRange cells_near(const Rect& region) const;

    bool operator==(const TileGrid&) const = default;
};

}  // namespace strata
