#include "sdl/easel.hpp"

using namespace strata;
using namespace strata::test;

namespace {

// The mean change of a pixel from one frame to the next, while noise pans by a quarter of a pixel a frame.
double shimmer(Studio& s, const ImageDef& def) {
    Random random{1};
    const Image noise =
        image_of(s, {701, 523}, [&](int, int) { return random.chance(0.5) ? white : black; }, def);
    s.put(noise, Rect::around({0, 0}, {701, 523}));
    s.camera.set_zoom(0.11);
    double change = 0;
    Picture before;
    for (int frame = 0; frame <= 8; ++frame) {
        s.camera.set_center({frame * 0.25 / 0.11, 0});
        const Picture now = s.shoot();
        for (std::size_t i = 0; i < before.pixels.size(); ++i)
            change += std::abs(now.pixels[i].r - before.pixels[i].r);
        before = now;
    }
    return change / (8 * 64 * 48);
}

}  // namespace

TEST_CASE("mipmaps stop a distant image from shimmering") {
    on_black([](Studio& s) {
        const double nearest = shimmer(s, {});
        const double linear = shimmer(s, {.filtering = Filtering::linear});
        const double mipmapped = shimmer(s, {.mipmaps = true});
        CAPTURE(nearest);
        CAPTURE(linear);
        CHECK(mipmapped * 20 < nearest);
        CHECK(mipmapped * 10 < linear);
        CHECK(mipmapped > 0);
    });
}

TEST_CASE("mipmaps leave an image crisp at its own size and above") {
    on_black([](Studio& s) {
        s.put(quarters(s, {.mipmaps = true}), {{0, 0}, {64, 48}});
        CHECK(s.shoot().box_of(red) == Rect{{0, 0}, {32, 24}});
    });
}

TEST_CASE("a smaller copy takes no colour from what is transparent, and loses no odd row") {
    on_black([](Studio& s) {
        const auto last_row = [](int, int y) { return y == 2 ? red : Color{0, 255, 0, 0}; };
        const Image image = image_of(s, {3, 3}, last_row, {.mipmaps = true});
        const Instance dot = s.put(image, Rect::around({4.5, 4.5}, {1, 1}));
        CHECK_COLOR(s.shoot().at(4, 4), {85, 0, 0});
        dot.set_flash(blue);
        CHECK_COLOR(s.shoot().at(4, 4), {0, 0, 85});
        const Picture drawn = sketch(s, [&](Canvas& c) { c.draw_image(image, {{9, 9}, {10, 10}}); });
        CHECK_COLOR(drawn.at(9, 9), {85, 0, 0});
    });
}

TEST_CASE("mipmapped regions neither bleed nor part") {
    on_black([](Studio& s) {
        const auto framed = [](int x, int y) {
            return x >= 3 && x < 48 && y >= 5 && y < 42 ? half_white : red;
        };
        const Image cell = image_of(s, {50, 50}, framed, {.mipmaps = true}).region({3, 5}, {45, 37});
        CHECK(cell.mipmaps());
        for (int y = -20; y < 20; ++y) {
            for (int x = -20; x < 20; ++x) s.put(cell, {{x * 45, y * 37}, {x * 45 + 45, y * 37 + 37}});
        }
        for (const double zoom : {0.6, 0.31, 0.13, 0.07}) {
            s.camera.set_zoom(zoom);
            s.camera.set_angle(zoom * 100);
            CHECK(unless_all(s.shoot(), grey) == "");
        }
    });
}

TEST_CASE("a smaller copy that is still larger than a page is whole") {
    on_black([](Studio& s) {
        const auto stripes = [](int x, int) { return x / 8 % 2 == 0 ? red : blue; };
        s.put(image_of(s, {4400, 1}, stripes, {.mipmaps = true}), {{-2016, 0}, {184, 48}});
        CHECK(s.shoot().mismatch([&](int x, int) { return stripes((x + 2016) * 2, 0); }) == "");
    });
}
