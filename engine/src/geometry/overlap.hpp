// Exact tests between shapes at rest. Touching is not overlapping.
#pragma once

#include "geometry/placed_shape.hpp"

#include <optional>

namespace strata::detail {

// The part of `overlaps` that follows the box test.
bool pieces_overlap(const PlacedShape& a, const PlacedShape& b);

// Symmetric, and false whenever the bounds do not overlap.
inline bool overlaps(const PlacedShape& a, const PlacedShape& b) {
    if (!a.bounds().overlaps(b.bounds())) return false;
    return (a.is_upright_box() && b.is_upright_box()) || pieces_overlap(a, b);
}

// Whether a point is strictly inside.
inline bool contains(const PlacedShape& placed, Vec2 point) {
    if (!placed.bounds().contains(point)) return false;
    return placed.is_upright_box() || pieces_overlap(PlacedShape::box({point, point}), placed);
}

// The move that takes `a` out of `b`, if they overlap. It is the shortest one for convex shapes; for concave
// ones, the shortest of those that the nearest edges and the corners between them suggest.
std::optional<Penetration> penetration(const PlacedShape& a, const PlacedShape& b);

}  // namespace strata::detail
