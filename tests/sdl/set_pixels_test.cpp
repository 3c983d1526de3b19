#include "sdl/easel.hpp"

namespace strata::test {

TEST_CASE("whatever shows an image follows its pixels, and the atlas does not grow") {
    on_black([](Studio& s) {
        const Image image = image_of(s, {16, 16}, [](int, int) { return red; }, {.mipmaps = true});
        s.put(image, {{0, 0}, {16, 16}});
        s.put(image.region({8, 0}, {8, 8}), {{20, 0}, {28, 8}});
        s.put(image, {{30, 0}, {32, 2}});
        s.shoot();
        const std::uint64_t bytes = s.layout.stats().atlas_bytes;
        CHECK(bytes > 0);
        for (const Color color : {green, blue}) {
            image.region({8, 0}, {8, 16}).set_pixels({0, 0}, {8, 8}, std::vector(64, color));
            const Picture picture = s.shoot();
            CHECK(picture.box_of(color) == Rect{{8, 0}, {32, 8}});
            CHECK(alike(picture.at(20, 7), color));
            CHECK(alike(picture.at(7, 0), red));
        }
        CHECK(s.layout.stats().atlas_bytes == bytes);
    });
}

TEST_CASE("a frame that needs more than the atlas's budget is right, and the pages go again") {
    on_black([](Studio& s) {
        s.renderer.set_atlas_budget(0);
        s.put(s.solid(red), {{0, 0}, {8, 8}});
        const Instance smooth =
            s.put(s.engine.make_image({1, 1}, std::array{green}, {Filtering::linear}), {{8, 0}, {16, 8}});
        for (const bool visible : {true, false, true}) {
            smooth.set_visible(visible);
            for (int frame = 0; frame < (visible ? 1 : 70); ++frame) s.renderer.draw(s.layout);
            const Picture picture = s.shoot();
            CHECK_COLOR(picture.at(4, 4), (red));
            CHECK_COLOR(picture.at(12, 4), (visible ? green : black));
            CHECK(s.layout.stats().atlas_bytes == (visible ? 2U : 1U) * 2048 * 2048 * 4);
        }
    });
}

}  // namespace strata::test
