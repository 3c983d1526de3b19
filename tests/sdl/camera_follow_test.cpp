#include "sdl/studio.hpp"

using namespace strata;
using namespace strata::test;

TEST_CASE("the sprite that CameraFollow follows does not jitter under pixel snap") {
    on_each_driver([](Studio& s) {
        s.layer.set_pixel_snap(true);
        s.put(s.solid(green), {{48.3, 10}, {51.3, 14}});
        const Instance player = s.put(s.solid(red), Rect::around({32, 24}, {7, 7}));
        player.add(Bullet{.speed = 37});
        player.add(CameraFollow{.offset = {0.4, 0}});
        s.engine.advance(2.5 / 60);
        const Picture first = s.shoot();
        double scenery = first.box_of(green).min.x;
        for (int frame = 0; frame < 80; ++frame) {
            s.engine.advance(1.0 / 144);
            const Picture picture = s.shoot();
            CHECK(picture.box_of(red) == first.box_of(red));
            CHECK(picture.box_of(green).min.x <= scenery);
            scenery = picture.box_of(green).min.x;
        }
        CHECK(scenery < first.box_of(green).min.x - 18);
    });
}
