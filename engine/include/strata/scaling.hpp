/// @file
/// How the screen is fitted into a window.
#pragma once

#include <cstdint>

namespace strata {

/// How the design viewport is fitted into a window of another size. It is centred and keeps its shape.
enum class Scaling : std::uint8_t {
    letterbox,  ///< As large as fits.
    integer,    ///< The largest whole multiple that fits, for pixel art. In a smaller window, `letterbox`.
};

}  // namespace strata
