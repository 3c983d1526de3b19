/// @file
/// Curves for starting and stopping.
#pragma once

#include <cstdint>

namespace strata {

/// `in` starts gently, `out` stops gently, and `in_out` does both. `elastic` and `back` overshoot.
enum class Ease : std::uint8_t {
    // clang-format off
    linear,
    quad_in, quad_out, quad_in_out,
    cubic_in, cubic_out, cubic_in_out,
    quart_in, quart_out, quart_in_out,
    quint_in, quint_out, quint_in_out,
    sine_in, sine_out, sine_in_out,
    circ_in, circ_out, circ_in_out,
    expo_in, expo_out, expo_in_out,
    elastic_in, elastic_out, elastic_in_out,
    back_in, back_out, back_in_out,
    bounce_in, bounce_out, bounce_in_out,
    // clang-format on
};

/// The share of the way at a share of the time, which is clamped to [0, 1]. Exactly 0 and 1 at the ends.
double eased(Ease ease, double time);

}  // namespace strata
