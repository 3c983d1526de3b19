#pragma once

#include "base/nearest_step.hpp"
#include "base/trigonometry.hpp"
#include "geometry/double2.hpp"

#include <limits>
#include <numbers>
#include <span>

namespace strata::detail {

inline constexpr double step_degrees = 360.0 / turn_steps;
// Larger angles are brought within a turn first, since their steps would not fit an integer.
inline constexpr double largest_plain_angle = 1e9;

// A step is 45/64 of a degree, so taking off whole steps is exact, as it is not in radians.
struct SteppedDegrees {
    std::int32_t step;
    double rest_sine, rest_cosine_less_1;

    static SteppedDegrees of(double degrees) {
        const std::int32_t step = nearest_step(degrees * (1 / step_degrees));
        const double rest = (degrees - step * step_degrees) * (std::numbers::pi / 180);
        return {step, small_sine(rest), small_cosine_less_1(rest)};
    }
};

// The axis that lies a small angle past a step of the table.
inline Double2 axis_past(std::int32_t step, Double2 rest_sine, Double2 rest_cosine_less_1) {
    const std::uint32_t sine = static_cast<std::uint32_t>(step) % turn_steps;
    const std::uint32_t cosine = (sine + quarter_steps) % turn_steps;
    return sine_of_sum(Double2(step_sines[cosine], step_sines[sine]),
                       Double2(step_sines[cosine + quarter_steps], step_sines[cosine]), rest_sine,
                       rest_cosine_less_1);
}

// The cosine and sine of a finite angle. Exact at quarter turns, and never a negative zero.
inline Double2 axis_at(double degrees) {
    if (std::abs(degrees) > largest_plain_angle) [[unlikely]]
        degrees = std::fmod(degrees, 360.0);
    const SteppedDegrees angle = SteppedDegrees::of(degrees);
    return axis_past(angle.step, Double2(angle.rest_sine), Double2(angle.rest_cosine_less_1));
}

// The same bits for many angles, several at a time. There are at most `most_axes`.
inline constexpr std::size_t most_axes = 64;
void axes_at(std::span<const double> degrees, Double2* const* axes);

// An angle and its axis. The axis is worked out when it is first asked for, which for a sprite that turns in
// every tick and is only drawn between ticks is never.
class Rotation {
public:
    Rotation() = default;
    // A child's axis is the product of two others, and so not quite that of its angle.
    Rotation(double degrees, Vec2 axis) : axis_(axis), angle_(degrees) {}

    double angle() const { return angle_; }
    void set(double degrees) {
        angle_ = degrees;
        axis_.x = std::numeric_limits<double>::quiet_NaN();
    }

    bool has_axis() const { return !std::isnan(axis_.x); }
    const Vec2& axis() const {
        if (!has_axis()) work_out_axis();
        return axis_;
    }

    // Whether the axis is (1, 0).
    bool upright() const { return !is_slanted(angle_) && axis() == Vec2{1, 0}; }
    // True for most angles that are not upright, at less cost than their axes.
    static bool is_slanted(double degrees) {
        return std::abs(degrees) < largest_plain_angle && static_cast<std::int32_t>(degrees) % 360 != 0;
    }

private:
    void work_out_axis() const;

    mutable Vec2 axis_{1, 0};
    double angle_ = 0;
};

inline constinit const Rotation no_rotation{};

}  // namespace strata::detail
