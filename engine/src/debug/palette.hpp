// The overlay's colours. A mark over the scene and its key in the panel share one.
#pragma once

#include <strata/color.hpp>

namespace strata::detail::palette {

inline constexpr Color paper{14, 16, 30, 232}, well{255, 255, 255, 16};
inline constexpr Color bright{238, 241, 238}, dim{150, 160, 182};
inline constexpr Color good{120, 214, 130}, fair{247, 197, 72}, bad{255, 110, 100};
inline constexpr Color tick{56, 160, 238}, draw{190, 130, 250};
inline constexpr Color shapes{110, 255, 150}, collision_cells{247, 197, 72}, render_cells{170, 235, 255};

inline Color faded(Color color, double alpha) {
    return {color.r, color.g, color.b, static_cast<std::uint8_t>(alpha)};
}

}  // namespace strata::detail::palette
