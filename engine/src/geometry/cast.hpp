// Exact tests along a motion. A cast hits if it enters the interior at a fraction in [0, 1), so neither
// grazing an edge nor ending in touch is a hit. A point has no interior to enter in another point or a
// flat box, but it is stopped by a line that it would cross.
#pragma once

#include "geometry/placed_shape.hpp"

#include <optional>

namespace strata::detail {

// Where two surfaces are met at once, as at a corner, the normal is that of the one which blocks less of the
// motion, so that a body slides on. Between boxes, a perfect diagonal gives the vertical normal.
struct Impact {
    double fraction;  // of the motion
    Vec2 normal;      // of unit length, against the motion
};

// A ray that starts inside hits only where it comes in again, as it can in a concave or a compound shape.
std::optional<Impact> raycast(const PlacedShape& placed, Vec2 from, Vec2 motion);

// An overlap at the start is a hit at 0 only if the motion deepens it, so a body can always leave or slide.
// The other surfaces of a concave shape still stop it.
std::optional<Impact> sweep(const PlacedShape& moving, Vec2 motion, const PlacedShape& obstacle);

// Of two impacts at one fraction, it keeps the one that blocks less of the motion.
void keep_earlier(std::optional<Impact>& first, const Impact& impact, Vec2 motion);

}  // namespace strata::detail
