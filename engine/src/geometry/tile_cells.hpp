// A TileGrid's cells, without the checks of its public functions.
#pragma once

#include <strata/shape.hpp>
#include <strata/tile_grid.hpp>

namespace strata::detail {

// A staggered or hexagonal grid, as lines of cells that zigzag along one axis.
struct StaggeredRows {
    explicit StaggeredRows(const TileGrid& grid)
        : across(grid.stagger == Stagger::odd_rows || grid.stagger == Stagger::even_rows ? 0 : 1),
          along(1 - across),
          shifted_parity(grid.stagger == Stagger::odd_rows || grid.stagger == Stagger::odd_columns ? 1 : 0),
          step(
              (grid.cell_size[along] + (grid.orientation == TileOrientation::hexagonal ? grid.hex_side : 0)) /
              2) {}

    bool is_shifted(int line) const { return (line & 1) == shifted_parity; }

    int across;  // the axis that a line runs along
    int along;   // the axis from one line to the next
    int shifted_parity;
    double step;  // between lines
};

// Neighbours get the same bits for an edge that they share.
inline Rect cell_box(const TileGrid& grid, glm::ivec2 cell) {
    const Vec2 size = grid.cell_size;
    Vec2 corner = cell;  // in cells
    if (grid.orientation == TileOrientation::orthogonal) return {corner * size, (corner + 1.0) * size};
    if (grid.orientation == TileOrientation::isometric) {
        corner = Vec2{corner.x - corner.y - 1, corner.x + corner.y} * 0.5;
        return {corner * size, (corner + 1.0) * size};
    }
    const StaggeredRows zigzag(grid);
    if (zigzag.is_shifted(cell[zigzag.along])) corner[zigzag.across] += 0.5;
    Rect box{corner * size, (corner + 1.0) * size};
    box.min[zigzag.along] = corner[zigzag.along] * zigzag.step;
    box.max[zigzag.along] = box.min[zigzag.along] + size[zigzag.along];
    return box;
}

glm::ivec2 cell_under(const TileGrid& grid, Vec2 point);
TileRange cells_near(const TileGrid& grid, const Rect& region);

// A cell's outline within its box.
Shape cell_shape(const TileGrid& grid);

}  // namespace strata::detail
