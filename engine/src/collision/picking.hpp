// Finding what is drawn on top at a point of the screen.
#pragma once

#include "world/selection.hpp"

namespace strata::detail {

// The frontmost match whose shape holds a point in one view; 0 if there is none.
InstanceKey pick(World& world, const ViewSpec& view, Vec2 screen_point, const Selector& selector);

// Whether a point of the screen lies in a part of it. The top and left edges do, as for a pixel.
inline bool covers_pixel(const Rect& part, Vec2 point) {
    return part.min.x <= point.x && point.x < part.max.x && part.min.y <= point.y && point.y < part.max.y;
}

}  // namespace strata::detail
