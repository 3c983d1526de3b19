#include "support/scene.hpp"

namespace strata::test {

TEST_CASE("tiled backgrounds and nine-patches refuse bad values and keep the old ones") {
    TiledBackground tiles{{.offset = {1, 2}}};
    CHECK_ERROR(invalid_argument, "offset", tiles.scroll_by({infinity, 0}));
    CHECK(tiles.offset() == Vec2{1, 2});
    CHECK_ERROR(invalid_argument, "tile scale", TiledBackground{{.tile_scale = {0, 1}}});
    CHECK_ERROR(invalid_argument, "border", NinePatch{{.borders = {0, 0, -1, 0}}});
}

}  // namespace strata::test
