#include "base/check.hpp"
#include "support/checks.hpp"

#include <limits>

using namespace strata;
using namespace strata::detail;

TEST_CASE("a rejected value is named with the rule that it breaks") {
    const double infinity = std::numeric_limits<double>::infinity();
    CHECK_ERROR(invalid_argument, "zoom must be positive, but is 0", positive(0.0, "zoom"));
    CHECK_ERROR(invalid_argument, "zoom must be finite, but is inf", positive(infinity, "zoom"));
    CHECK_ERROR(invalid_argument, "size must be zero or more, but is (3, -1)",
                not_negative(Vec2{3, -1}, "size"));
    CHECK_ERROR(invalid_argument, "rate must be between 0 and 1", between_0_and_1(1.5, "rate"));
    CHECK_ERROR(invalid_argument, "area is inside out", well_formed({{1, 1}, {0, 2}}, "area"));
    CHECK_ERROR(invalid_argument, "blend must be one of",
                known(static_cast<Blend>(7), Blend::multiply, "blend"));
}

TEST_CASE("values on the edge of a rule pass unchanged") {
    CHECK(not_negative(0.0, "x") == 0);
    CHECK(between_0_and_1(1, "x") == 1);
    CHECK(well_formed({{2, 2}, {2, 2}}, "x") == Rect{{2, 2}, {2, 2}});
}

TEST_CASE("braces in a user's text stay text") {
    CHECK(in_quotes("{} {0:x} %s") == "\"{} {0:x} %s\"");
}
