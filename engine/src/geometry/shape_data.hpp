#pragma once

#include "geometry/box_tree.hpp"
#include "geometry/decompose.hpp"

#include <strata/function_ref.hpp>
#include <strata/shape.hpp>

#include <array>
#include <vector>

namespace strata::detail {

// What a Shape shares between its copies, in fractions of the instance's size.
struct ShapeData {
    Shape::Kind kind = Shape::Kind::box;
    Rect bounds;
    std::vector<Vec2> outline;  // as Shape::points
    Decomposition inside;       // of a polygon
    std::vector<Shape> parts{};
    BoxTree tree{};  // over the parts of a compound, or the segments of a polyline
};

// A shape whose points are shifted, stretched or swapped along the axes. Circles stay as they are.
Shape mapped_shape(const Shape& shape, FunctionRef<Vec2(Vec2)> map);

inline constexpr Rect unit_square{{0, 0}, {1, 1}};

// Clockwise from the top left.
inline std::array<Vec2, 4> corners_of(const Rect& rect) {
    return {rect.min, {rect.max.x, rect.min.y}, rect.max, {rect.min.x, rect.max.y}};
}

}  // namespace strata::detail
