// Arithmetic on vectors and rectangles, without the compile time of GLM's function headers.
#pragma once

#include <strata/math.hpp>
#include <strata/portable_math.hpp>

#include <algorithm>
#include <cmath>

namespace strata::detail {

using portable::length;

inline double dot(Vec2 a, Vec2 b) {
    return a.x * b.x + a.y * b.y;
}
inline double cross(Vec2 a, Vec2 b) {
    return a.x * b.y - a.y * b.x;
}
inline Vec2 lower(Vec2 a, Vec2 b) {
    return {std::min(a.x, b.x), std::min(a.y, b.y)};
}
inline Vec2 upper(Vec2 a, Vec2 b) {
    return {std::max(a.x, b.x), std::max(a.y, b.y)};
}
inline Vec2 magnitudes(Vec2 v) {
    return {std::abs(v.x), std::abs(v.y)};
}
inline double longer_side(Vec2 v) {
    return std::max(std::abs(v.x), std::abs(v.y));
}

// The least that is not below a positive number.
inline double power_of_two_from(double number) {
    int exponent = 0;
    return std::frexp(number, &exponent) == 0.5 ? number : std::ldexp(1.0, exponent);
}

// An axis is a rotation as (cosine, sine), so turning costs no trigonometry. Axes compose by `turn`.
inline Vec2 turn(Vec2 v, Vec2 axis) {
    return {v.x * axis.x - v.y * axis.y, v.x * axis.y + v.y * axis.x};
}
inline Vec2 turn_back(Vec2 v, Vec2 axis) {
    return turn(v, {axis.x, -axis.y});
}

// Exact at both ends, and for equal values.
template <class T> T blend(T from, T to, double share) {
    return share >= 1 ? to : from + (to - from) * share;
}
inline double blend_angle(double from, double to, double share) {
    const double turn = to - from;
    return to - (std::abs(turn) <= 180 ? turn : std::remainder(turn, 360.0)) * (1 - share);
}

inline Rect merged(const Rect& a, const Rect& b) {
    return {lower(a.min, b.min), upper(a.max, b.max)};
}
inline Rect grown(const Rect& rect, Vec2 margin) {
    return {rect.min - margin, rect.max + margin};
}
inline Rect shifted(const Rect& rect, Vec2 offset) {
    return {rect.min + offset, rect.max + offset};
}

// The box around a rectangle's four corners after a mapping.
template <class Map> Rect mapped_bounds(const Rect& rect, const Map& map) {
    return merged(Rect::between(map(rect.min), map(rect.max)),
                  Rect::between(map(Vec2{rect.max.x, rect.min.y}), map(Vec2{rect.min.x, rect.max.y})));
}

}  // namespace strata::detail
