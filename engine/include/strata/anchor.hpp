/// @file
/// The nine places in a rectangle that things are pinned to.
#pragma once

#include <strata/math.hpp>

#include <cstdint>

namespace strata {

/// A corner of a rectangle, the middle of a side, or its centre.
enum class Anchor : std::uint8_t {
    top_left,
    top,
    top_right,
    left,
    center,
    right,
    bottom_left,
    bottom,
    bottom_right
};

/// Where an anchor lies, in fractions of its rectangle.
inline Vec2 anchor_point(Anchor anchor) {
    const int place = static_cast<int>(anchor);
    return Vec2(glm::ivec2(place % 3, place / 3)) / 2.0;
}

}  // namespace strata
