// Exact tests between figures at rest. Touching is not overlapping.
#pragma once

#include "geometry/placed_shape.hpp"

#include <optional>

namespace strata::detail {

// The part of `overlaps` that follows the box test.
bool pieces_overlap(const Figure& a, const Figure& b);

// Symmetric, and false whenever the bounds do not overlap.
inline bool overlaps(const Figure& a, const Figure& b) {
    if (!a.bounds().overlaps(b.bounds())) return false;
    return (a.is_upright_box() && b.is_upright_box()) || pieces_overlap(a, b);
}

// Whether a point is strictly inside.
inline bool contains(const Figure& figure, Vec2 point) {
    if (!figure.bounds().contains(point)) return false;
    return figure.is_upright_box() || pieces_overlap(Figure::box({point, point}), figure);
}

// The move that takes `a` out of `b`, if they overlap. It is the shortest one for convex figures; for concave
// ones, the shortest of those that the nearest edges and the corners between them suggest.
std::optional<Penetration> penetration(const Figure& a, const Figure& b);

}  // namespace strata::detail
