/// @file
/// Colours, and how they mix with what is behind them.
#pragma once

#include <cstdint>

namespace strata {

/// An sRGB colour with straight (not premultiplied) alpha. The default is opaque white.
struct Color {
    std::uint8_t r = 255;  ///< Red.
    std::uint8_t g = 255;  ///< Green.
    std::uint8_t b = 255;  ///< Blue.
    std::uint8_t a = 255;  ///< From 0, unseen, to 255, opaque.

    bool operator==(const Color&) const = default;
};

/// How an instance or a layer mixes with what is behind it. Its alpha weakens each.
enum class Blend : std::uint8_t {
    normal,    ///< Covers.
    additive,  ///< Brightens, as light does.
    multiply,  ///< Darkens, as a shadow does.
    screen,    ///< Brightens, and nears white without burning out.
    erase,     ///< Cuts a hole: an instance in its own layer, and a layer in the layers behind it.
    atop,      ///< Covers, but only where that layer or those layers have drawn something.
};

}  // namespace strata
