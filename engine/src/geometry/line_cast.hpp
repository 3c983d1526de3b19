// Casts against a line by what has no width across it. The two never overlap, so only the crossing tells.
#pragma once

#include "geometry/cast.hpp"

namespace strata::detail {

// A ray that starts on the line, or a rounding error from it, is not stopped. So it can bounce.
std::optional<Impact> line_raycast(const PlacedShape& line, Vec2 from, Vec2 motion);
// For a point, or a segment parallel to the line; nothing for any other shape. It stops a little short, since
// on the line it would not know which side it came from.
std::optional<Impact> line_sweep(const PlacedShape& moving, Vec2 motion, const PlacedShape& line);

}  // namespace strata::detail
