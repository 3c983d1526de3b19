#include "support/checks.hpp"

#include <strata/ease.hpp>

#define GLM_ENABLE_EXPERIMENTAL
#include <glm/gtx/easing.hpp>

#include <vector>

namespace strata::test {
namespace {

// In the order of `Ease`.
std::vector<double> glm_easings(double time) {
    using namespace glm;
    // GLM's bounceEaseInOut runs its first half backwards.
    const double bounce = time < 0.5 ? bounceEaseIn(2 * time) / 2 : bounceEaseInOut(time);
    // clang-format off
    return {time,
            quadraticEaseIn(time), quadraticEaseOut(time), quadraticEaseInOut(time),
            cubicEaseIn(time), cubicEaseOut(time), cubicEaseInOut(time),
            quarticEaseIn(time), quarticEaseOut(time), quarticEaseInOut(time),
            quinticEaseIn(time), quinticEaseOut(time), quinticEaseInOut(time),
            sineEaseIn(time), sineEaseOut(time), sineEaseInOut(time),
            circularEaseIn(time), circularEaseOut(time), circularEaseInOut(time),
            exponentialEaseIn(time), exponentialEaseOut(time), exponentialEaseInOut(time),
            elasticEaseIn(time), elasticEaseOut(time), elasticEaseInOut(time),
            backEaseIn(time), backEaseOut(time), backEaseInOut(time),
            bounceEaseIn(time), bounceEaseOut(time), bounce};
    // clang-format on
}

TEST_CASE("the easings are the same curves as GLM's") {
    for (int step = 1; step < 200; ++step) {
        const double time = step / 200.0;
        int index = 0;
        for (const double expected : glm_easings(time)) {
            INFO("easing ", index, " at ", time);
            REQUIRE(std::abs(eased(static_cast<Ease>(index), time) - expected) < 1e-12);
            ++index;
        }
    }
}

}  // namespace
}  // namespace strata::test
