#pragma once

#include "geometry/vector.hpp"

namespace strata::detail {

// A linear map and a shift. Unlike a Similarity, it may mirror and stretch.
struct AffineMap {
    Vec2 across{1, 0};  // what becomes of the two unit vectors
    Vec2 down{0, 1};
    Vec2 shift{};

    bool invertible() const { return std::isnormal(cross(across, down)); }

    Vec2 vector(Vec2 v) const { return across * v.x + down * v.y; }
    Vec2 point(Vec2 p) const { return vector(p) + shift; }
    Vec2 point_back(Vec2 p) const {
        return Vec2{cross(p - shift, down), cross(across, p - shift)} / cross(across, down);
    }

    // `first`, and then this.
    AffineMap after(const AffineMap& first) const {
        return {vector(first.across), vector(first.down), point(first.shift)};
    }
};

}  // namespace strata::detail
