#include "support/scene.hpp"

#include <algorithm>
#include <array>

namespace strata::test {

TEST_CASE("graphics refuse bad values and keep the old ones") {
    CHECK_ERROR(invalid_argument, "width", RectGraphic{{.outline_width = -1}});
    CHECK_ERROR(invalid_argument, "empty", CustomGraphic{nullptr});
    LineGraphic line{{.points = {{1, 1}, {2, 2}, {3, 3}}}};
    CHECK_ERROR(invalid_argument, "point", line.set_points(std::array{Vec2{}, Vec2{infinity}}));
    line.set_points(line.points().subspan(1));
    CHECK(std::ranges::equal(line.points(), std::array{Vec2{2}, Vec2{3}}));
}

}  // namespace strata::test
