// What the portable sine and cosine share with `axis_at`.
#pragma once

#include <array>
#include <cstdint>

namespace strata::detail {

inline constexpr std::uint32_t turn_steps = 512;
inline constexpr std::uint32_t quarter_steps = turn_steps / 4;

// A turn and a quarter, so that a step's cosine lies a quarter after its sine.
using StepSines = std::array<double, turn_steps + quarter_steps + 1>;
extern const StepSines step_sines;

// The sine of an angle that lies `rest` radians past a step, by sin(a + b) = sin a cos b + cos a sin b.
// `Number` is a double or a pair of them.
template <class Number> Number sine_past(Number step_sine, Number step_cosine, double rest) {
    const double square = rest * rest;
    const double rest_sine = rest + rest * square * (square * (1.0 / 120) - 1.0 / 6);
    const double rest_cosine_less_1 = square * (square * (1.0 / 24) - 0.5);
    return step_sine + (step_cosine * Number(rest_sine) + step_sine * Number(rest_cosine_less_1));
}

}  // namespace strata::detail
