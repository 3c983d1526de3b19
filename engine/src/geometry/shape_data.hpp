#pragma once

#include "geometry/decompose.hpp"

#include <strata/shape.hpp>

#include <array>
#include <vector>

namespace strata::detail {

// What a Shape shares between its copies, in fractions of the instance's size.
struct ShapeData {
    Shape::Kind kind = Shape::Kind::box;
    Rect bounds;
    std::vector<Vec2> outline;  // clockwise
    Decomposition inside;       // of a polygon
};

inline constexpr Rect unit_square{{0, 0}, {1, 1}};

// Clockwise from the top left.
inline std::array<Vec2, 4> corners_of(const Rect& rect) {
    return {rect.min, {rect.max.x, rect.min.y}, rect.max, {rect.min.x, rect.max.y}};
}

}  // namespace strata::detail
