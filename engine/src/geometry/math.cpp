#include "base/check.hpp"
#include "geometry/predicates.hpp"
#include "geometry/rotation.hpp"

#include <strata/math.hpp>
#include <strata/portable_math.hpp>

#include <numbers>

namespace strata {

using detail::finite;

Vec2 direction(Vec2 from, Vec2 to) {
    finite(from, "from");
    finite(to, "to");
    const Vec2 difference = to - from;
    return detail::unit(std::isinf(detail::longer_side(difference)) ? to * 0.5 - from * 0.5 : difference);
}

Vec2 heading(double degrees) {
    if (degrees == 0) return {1, 0};  // as most floors and bodies are
    return Vec2(detail::axis_at(finite(degrees, "angle")));
}

double angle_of(Vec2 vector) {
    if (finite(vector, "vector") == Vec2{0, 0}) return 0;
    const double degrees = portable::atan2(vector.y, vector.x) / std::numbers::pi * 180;
    return degrees <= -180 ? 180 : degrees + 0.0;
}

Vec2 rotated(Vec2 vector, double degrees) {
    return detail::turn(finite(vector, "vector"), heading(degrees)) + 0.0;
}

}  // namespace strata
