// Directions and orientation tests that neither overflow nor underflow.
#pragma once

#include "geometry/vector.hpp"

#include <bit>
#include <cstdint>

namespace strata::detail {

// The vector times the power of two that brings its length near 1. No bit is lost, so a cross product that
// was exactly zero stays so.
inline Vec2 rescaled(Vec2 v) {
    constexpr int mantissa_bits = 52;
    constexpr std::uint64_t twice_the_bias = 2046;
    const std::uint64_t exponent = std::bit_cast<std::uint64_t>(longer_side(v)) >> mantissa_bits;
    return v *
           std::bit_cast<double>((twice_the_bias - std::min(exponent, twice_the_bias - 1)) << mantissa_bits);
}

// Zero for the zero vector. Never holds a negative zero.
inline Vec2 unit(Vec2 v) {
    const Vec2 tame = rescaled(v);
    const double size = std::sqrt(dot(tame, tame));
    return size > 0 ? tame / size + 0.0 : Vec2{0, 0};
}

// The negation, without negative zeros.
inline Vec2 opposite(Vec2 v) {
    return 0.0 - v;
}

// Directions less than this many radians apart count as parallel, since only rounding parts them.
inline constexpr double parallel_tolerance = 1e-12;

// 1 if the path from `a` through `b` to `c` turns clockwise, -1 if the other way, and 0 if they are in line.
inline int turning(Vec2 a, Vec2 b, Vec2 c) {
    const double sine = cross(rescaled(b - a), rescaled(c - b));
    if (sine > parallel_tolerance) return 1;
    return sine < -parallel_tolerance ? -1 : 0;
}

// An order on points: by x, then by y.
inline bool reads_before(Vec2 a, Vec2 b) {
    return a.x < b.x || (a.x == b.x && a.y < b.y);
}

// Whether two rectangles overlap or touch.
inline bool touch(const Rect& a, const Rect& b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
}

}  // namespace strata::detail
