#include "support/checks.hpp"

#include <strata/math.hpp>

#include <cmath>
#include <limits>
#include <numbers>

using namespace strata;
using test::near;

TEST_CASE("direction has unit length at every scale") {
    CHECK(direction({1, 1}, {4, 5}) == Vec2{0.6, 0.8});
    CHECK(direction({3, 3}, {3, 3}) == Vec2{0, 0});
    CHECK(direction({-1.7e308, 0}, {1.7e308, 0}) == Vec2{1, 0});
    CHECK(direction({0, 0}, {0, -5e-324}) == Vec2{0, -1});
    for (const double scale : {1e-310, 1e-200, 1e200, 4e307}) {
        CHECK(near(direction({0, 0}, Vec2{3, -4} * scale), {0.6, -0.8}));
    }
}

TEST_CASE("heading is exact at quarter turns, with no negative zero") {
    for (int turns = -3; turns <= 3; ++turns) {
        double degrees = turns * 360.0;
        for (const Vec2 expected : {Vec2{1, 0}, Vec2{0, 1}, Vec2{-1, 0}, Vec2{0, -1}}) {
            const Vec2 actual = heading(degrees);
            CHECK(actual == expected);
            CHECK(std::signbit(actual.x) == std::signbit(expected.x));
            CHECK(std::signbit(actual.y) == std::signbit(expected.y));
            CHECK(angle_of(actual) == (degrees - turns * 360.0 == 270 ? -90 : degrees - turns * 360.0));
            degrees += 90;
        }
    }
    CHECK(heading(360e12 + 90) == Vec2{0, 1});
}

TEST_CASE("heading, angle_of and rotated agree with trigonometry") {
    for (int degrees = -179; degrees <= 180; degrees += 7) {
        const double radians = degrees * std::numbers::pi / 180;
        const Vec2 expected{std::cos(radians), std::sin(radians)};
        CHECK(near(heading(degrees), expected));
        CHECK(near(rotated({2, 0}, degrees), expected * 2.0));
        CHECK(near(angle_of(expected), degrees));
    }
    CHECK(rotated({3, 4}, 90) == Vec2{-4, 3});
    CHECK(angle_of({-1, -0.0}) == 180);
    CHECK(angle_of({-0.0, 0}) == 0);
}

TEST_CASE("the maths functions refuse NaN and infinity") {
    for (const double bad : {std::nan(""), std::numeric_limits<double>::infinity()}) {
        CHECK_ERROR(invalid_argument, "from must be finite", direction({bad, 0}, {0, 0}));
        CHECK_ERROR(invalid_argument, "to must be finite", direction({0, 0}, {0, bad}));
        CHECK_ERROR(invalid_argument, "angle must be finite", heading(bad));
        CHECK_ERROR(invalid_argument, "vector must be finite", angle_of({bad, 0}));
        CHECK_ERROR(invalid_argument, "vector must be finite", rotated({bad, 0}, 0));
        CHECK_ERROR(invalid_argument, "angle must be finite", rotated({1, 0}, bad));
    }
}
