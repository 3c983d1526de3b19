/// @file
/// The options of an image.
#pragma once

#include <cstdint>

namespace strata {

/// How an image is sampled when it is scaled, turned or placed between pixels.
enum class Filtering : std::uint8_t {
    nearest,  ///< Crisp, for pixel art.
    linear,   ///< Smooth.
};

/// Options for Engine::load_image and Engine::make_image.
struct ImageDef {
    Filtering filtering = Filtering::nearest;  ///< How it is sampled.
    /// Draws from smoothed half-size copies when the image is shown small, so that it does not shimmer.
    bool mipmaps = false;

    bool operator==(const ImageDef&) const = default;
};

}  // namespace strata
