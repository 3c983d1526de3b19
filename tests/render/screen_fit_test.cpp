#include "render/screen_fit.hpp"
#include "support/checks.hpp"

using namespace strata;
using namespace strata::detail;

TEST_CASE("the mouse maps to the same screen point at every DPI") {
    for (const int density : {2, 1}) {
        const ScreenFit fit{
            {640, 480}, {{}, glm::ivec2{1280, 720} * density}, Scaling::letterbox, Vec2(density)};
        CHECK(fit.from_window({640, 360}) == Vec2{320, 240});
        CHECK(fit.from_window({160, 0}) == Vec2{0, 0});
        CHECK(fit.to_window({640, 480}) == Vec2{1120, 720});
    }
}

TEST_CASE("integer scaling takes whole multiples, and shrinks only when it must") {
    const auto area = [](glm::ivec2 size) {
        return ScreenFit{{320, 180}, {{}, size}, Scaling::integer}.area();
    };
    CHECK(area({1000, 600}).rect() == Rect{{20, 30}, {980, 570}});
    CHECK(area({160, 100}).rect() == Rect{{0, 5}, {160, 95}});
}

TEST_CASE("a window with no area has an empty screen and a finite mapping") {
    const ScreenFit fit{{320, 180}, {{}, {0, 50}}, Scaling::letterbox};
    CHECK(fit.area().empty());
    CHECK(fit.from_window({3, 4}) == Vec2{3, 4});
}
