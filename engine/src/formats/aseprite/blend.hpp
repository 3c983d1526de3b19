// Aseprite's blend modes, rounded as it rounds them, so that a sprite has the pixels of its export.
#pragma once

#include "formats/aseprite/sprite.hpp"

namespace strata::detail::aseprite {

// value * share / 255, to the nearest.
constexpr int scaled(int value, int share) {
    const int product = value * share + 128;
    return (product + (product >> 8)) >> 8;
}

// Both colours, and the result, have straight alpha.
Color blend(Color back, Color front, BlendMode mode, int opacity);

}  // namespace strata::detail::aseprite
