#include "geometry/rotation.hpp"

namespace strata::detail {

// The first loop has no branch and no table, so the compiler vectorises it.
void axes_at(std::span<const double> degrees, Double2* const* axes) {
    std::array<std::int32_t, most_axes> steps;
    std::array<double, most_axes> sines, cosines;
    for (std::size_t at = 0; at < degrees.size(); ++at) {
        const SteppedDegrees angle = SteppedDegrees::of(degrees[at]);
        steps[at] = angle.step;
        sines[at] = angle.rest_sine;
        cosines[at] = angle.rest_cosine_less_1;
    }
    for (std::size_t at = 0; at < degrees.size(); ++at) {
        *axes[at] = std::abs(degrees[at]) > largest_plain_angle
                        ? axis_at(degrees[at])
                        : axis_past(steps[at], Double2(sines[at]), Double2(cosines[at]));
    }
}

void Rotation::work_out_axis() const {
    axis_ = Vec2(axis_at(angle_));
}

}  // namespace strata::detail
