#pragma once

#include "geometry/vector.hpp"

namespace strata::detail {

// From a drawable's coordinates to the pixels of the view's area.
struct Affine {
    Vec2 origin, across, down;

    Vec2 operator()(Vec2 point) const { return origin + across * point.x + down * point.y; }
    Vec2 back(Vec2 pixel) const {
        return Vec2{cross(pixel - origin, down), cross(across, pixel - origin)} / cross(across, down);
    }
    // The box around what lands in an area of `size` pixels.
    Rect source_of(Vec2 size) const {
        return mapped_bounds({{0, 0}, size}, [this](Vec2 pixel) { return back(pixel); });
    }
};

}  // namespace strata::detail
