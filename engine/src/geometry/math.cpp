#include "base/check.hpp"
#include "geometry/predicates.hpp"

#include <strata/math.hpp>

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
    // Taking off whole quarter turns is exact in degrees, as it would not be in radians.
    int quarters = 0;
    const double rest = std::remquo(finite(degrees, "angle"), 90.0, &quarters) * (std::numbers::pi / 180);
    const double cosine = std::cos(rest);
    const double sine = std::sin(rest) + 0.0;
    switch ((quarters % 4 + 4) % 4) {
    case 0: return {cosine, sine};
    case 1: return {0.0 - sine, cosine};
    case 2: return {-cosine, 0.0 - sine};
    default: return {sine, -cosine};
    }
}

double angle_of(Vec2 vector) {
    if (finite(vector, "vector") == Vec2{0, 0}) return 0;
    const double degrees = std::atan2(vector.y, vector.x) / std::numbers::pi * 180;
    return degrees <= -180 ? 180 : degrees + 0.0;
}

Vec2 rotated(Vec2 vector, double degrees) {
    return detail::turn(finite(vector, "vector"), heading(degrees)) + 0.0;
}

}  // namespace strata
