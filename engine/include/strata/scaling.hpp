/// @file
/// How the screen is fitted into a window.
#pragma once

#include <cstdint>

namespace strata {

/// How the screen is fitted into a window of another size. It is centred and never distorted.
enum class Scaling : std::uint8_t {
    letterbox,  ///< As large as fits.
    integer,    ///< The largest whole multiple that fits, for pixel art. In a smaller window, `letterbox`.
    /// As `letterbox`, but the screen grows to fill the bars, up to four times the viewport's width or
    /// height. See Engine::screen_size.
    expand,
};

}  // namespace strata
