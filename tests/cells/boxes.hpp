// Boxes for the tests of cells.
#pragma once

#include "support/dice.hpp"

#include <cmath>

namespace strata::test {

inline bool model_overlap(const Rect& a, const Rect& b) {
    return !(a.max.x <= b.min.x || b.max.x <= a.min.x || a.max.y <= b.min.y || b.max.y <= a.min.y);
}

// From no size to larger than any cell. Half have whole corners, to touch each other and the cells' edges.
inline Rect any_box(Dice& random, Vec2 center, double spread) {
    const double side = random.one_in(8) ? random.among({0.0, 1e-3, 100.0, 3000.0, 1e13}) : 16;
    const Vec2 min = center + random.vector(spread) - (random.one_in(2) ? side / 2 : 0);
    const Vec2 max = min + Vec2{random.real(0, side), random.real(0, side)};
    if (random.one_in(2)) return {min, max};
    return {{std::floor(min.x), std::floor(min.y)}, {std::floor(max.x), std::floor(max.y)}};
}

}  // namespace strata::test
