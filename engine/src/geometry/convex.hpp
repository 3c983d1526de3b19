// The exact tests between two convex pieces, on which all others are built.
#pragma once

#include "geometry/decompose.hpp"
#include "geometry/predicates.hpp"

#include <strata/shape.hpp>

#include <limits>
#include <optional>
#include <span>

namespace strata::detail {

inline constexpr double infinity = std::numeric_limits<double>::infinity();

// A clockwise convex polygon, a segment, a point, or a circle: one corner and a radius.
struct Piece {
    std::span<const Corner> corners;
    double radius = 0;
    Rect bounds;

    Vec2 after(std::size_t i) const { return corners[i + 1 == corners.size() ? 0 : i + 1].at; }
};

// The outward normal of an edge of a clockwise polygon.
inline Vec2 normal_of(Vec2 from, Vec2 to) {
    return unit({to.y - from.y, from.x - to.x});
}

// Whether a motion runs into a surface by more than rounding.
inline bool opposes(Vec2 normal, Vec2 motion) {
    return dot(normal, rescaled(motion)) < -parallel_tolerance;
}

// How far a piece reaches behind the line through `point` that faces along `normal`.
double depth_behind(const Piece& piece, Vec2 point, Vec2 normal);

// Symmetric.
bool overlaps(const Piece& a, const Piece& b);

// The shortest move that takes `a` out of `b`; its depth is not positive if they are apart. Of equally short
// moves it is the one most along `preferred`.
Penetration way_out(const Piece& a, const Piece& b, Vec2 preferred = {0, -1});

// The open range of multiples of a motion at which two pieces overlap.
struct OverlapInterval {
    double enter = 0;
    double exit = 0;
    Vec2 normal{};  // of the obstacle, at `enter`
};

// Looks along the whole line of the motion, which must not be zero.
std::optional<OverlapInterval> passage(const Piece& moving, Vec2 motion, const Piece& obstacle);

}  // namespace strata::detail
