#include "geometry/rotation.hpp"
#include "support/checks.hpp"

#include <strata/random.hpp>

namespace strata::test {

TEST_CASE("a rotation has its angle's heading, and is upright exactly when that is") {
    Random random(1);
    detail::Rotation rotation;
    int upright = 0;
    for (std::size_t round = 0; round < 4800; ++round) {
        const std::array most_turns{0.0, 3.0, 1e7, 1e12, 1e300};
        const std::array offsets{0.0, 0.0, 5e-324, 1e-7, 90.0, random.uniform(-360, 360)};
        const double turns = std::round(random.uniform(-1, 1) * most_turns[round % most_turns.size()]);
        const double angle = turns * 360 + offsets[round % offsets.size()];
        rotation.set(angle);
        REQUIRE(rotation.upright() == (heading(angle) == Vec2{1, 0}));
        REQUIRE(rotation.axis() == heading(angle));
        upright += rotation.upright();
    }
    CHECK(upright > 1000);
}

TEST_CASE("many axes at once have the bits of each alone") {
    Random random(1);
    for (std::size_t count = 0; count <= detail::most_axes; ++count) {
        std::vector<double> angles(count);
        for (double& angle : angles) angle = random.uniform(-1, 1) * std::pow(10, random.uniform(-3, 12));
        std::array<detail::Double2, detail::most_axes> axes{};
        std::array<detail::Double2*, detail::most_axes> places{};
        for (std::size_t at = 0; at < count; ++at) places[at] = &axes[at];
        detail::axes_at(angles, places.data());
        for (std::size_t at = 0; at < count; ++at) REQUIRE(Vec2(axes[at]) == heading(angles[at]));
    }
}

}  // namespace strata::test
