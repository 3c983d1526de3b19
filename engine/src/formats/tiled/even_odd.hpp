#pragma once

#include <strata/shape.hpp>

namespace strata::detail::tiled {

// What Tiled fills of any closed outline, by the even-odd rule, as trapezoids with upright sides. The points
// lie in the unit square. Throws `limit_exceeded` for one that is too tangled.
std::vector<Shape> fill_even_odd(std::span<const Vec2> outline);

}  // namespace strata::detail::tiled
