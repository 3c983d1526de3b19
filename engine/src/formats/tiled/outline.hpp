// The geometry of Tiled's shape objects.
#pragma once

#include "formats/tiled/map.hpp"

namespace strata::detail::tiled {

// The outline of a shape object from its position, before turning.
std::vector<Vec2> outline(const Object& object);
// A line through some points, or else the area within them, as a shape in its box. Nothing for a single
// point.
std::optional<TileCollider> collider_of(std::vector<Vec2> points, bool is_line, LevelLoad& load);
Rect box_around(std::span<const Vec2> points);

// From lengths along the axes of an isometric grid, on which a cell's height is one cell, to pixels.
inline Vec2 from_isometric(Vec2 point, Vec2 cell_size) {
    return Vec2((point.x - point.y) * cell_size.x / cell_size.y, point.x + point.y) * 0.5;
}

}  // namespace strata::detail::tiled
