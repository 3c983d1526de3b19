#pragma once

#include "base/nearest_step.hpp"
#include "base/trigonometry.hpp"
#include "geometry/double2.hpp"

#include <limits>
#include <numbers>

namespace strata::detail {

// The cosine and sine of a finite angle. Exact at quarter turns, and never a negative zero.
inline Double2 axis_at(double degrees) {
    // A step is 45/64 of a degree, so taking off whole steps is exact, as it is not in radians.
    constexpr double step_degrees = 360.0 / turn_steps;
    if (std::abs(degrees) > 1e9) [[unlikely]]
        degrees = std::fmod(degrees, 360.0);
    const std::int32_t step = nearest_step(degrees * (1 / step_degrees));
    const std::uint32_t sine = static_cast<std::uint32_t>(step) % turn_steps;
    const std::uint32_t cosine = (sine + quarter_steps) % turn_steps;
    return sine_past(Double2(step_sines[cosine], step_sines[sine]),
                     Double2(step_sines[cosine + quarter_steps], step_sines[cosine]),
                     (degrees - step * step_degrees) * (std::numbers::pi / 180));
}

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

    const Vec2& axis() const {
        if (std::isnan(axis_.x)) work_out_axis();
        return axis_;
    }
    // The same for a loop that has many to work out, and reads each once.
    Double2 axis_once() const { return std::isnan(axis_.x) ? axis_at(angle_) : Double2(axis_); }

    // Whether the axis is (1, 0), which most angles are too far from a whole turn to need it for.
    bool upright() const {
        const double off = std::abs(angle_ - nearest_step(angle_ * (1.0 / 360)) * 360.0);
        return !(off > 1e-6 && off < 359) && axis() == Vec2{1, 0};
    }

private:
    void work_out_axis() const;

    mutable Vec2 axis_{1, 0};
    double angle_ = 0;
};

inline constinit const Rotation no_rotation{};

}  // namespace strata::detail
