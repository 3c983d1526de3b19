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

// For the rest of an angle, which is half a step at most, in radians.
inline double small_sine(double rest) {
    const double square = rest * rest;
    return rest + rest * square * (square * (1.0 / 120) - 1.0 / 6);
}
inline double small_cosine_less_1(double rest) {
    const double square = rest * rest;
    return square * (square * (1.0 / 24) - 0.5);
}

// By sin(a + b) = sin a cos b + cos a sin b. `Number` is a double or a pair of them.
template <class Number>
Number sine_of_sum(Number sine, Number cosine, Number rest_sine, Number rest_cosine_less_1) {
    return sine + (cosine * rest_sine + sine * rest_cosine_less_1);
}

}  // namespace strata::detail
