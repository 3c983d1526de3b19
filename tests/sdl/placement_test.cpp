// Which pixels a sprite covers.
#include "sdl/studio.hpp"

#include <random>

using namespace strata;
using namespace strata::test;

namespace {

Image four_colors(Studio& s) {
    return s.engine.make_image({2, 2}, std::array{red, blue, green, white});
}

// `four_colors` around a point, by plain trigonometry. Nothing is expected close to an edge.
std::optional<Color> four_colors_at(Vec2 offset, double half_side, double degrees) {
    const double turn = degrees * std::acos(-1) / 180;
    const double u = offset.x * std::cos(turn) + offset.y * std::sin(turn);
    const double v = offset.y * std::cos(turn) - offset.x * std::sin(turn);
    const double outside = std::max(std::abs(u), std::abs(v)) - half_side;
    if (std::min({std::abs(u), std::abs(v), std::abs(outside)}) < 0.1) return std::nullopt;
    if (outside > 0) return black;
    return v < 0 ? (u < 0 ? red : blue) : (u < 0 ? green : white);
}

}  // namespace

TEST_CASE("a turned sprite covers the pixels that trigonometry says") {
    on_each_driver([](Studio& s) {
        const Instance sprite = s.put(four_colors(s), Rect::around({32, 24}, {30, 30}));
        for (const double angle : {0, 30, 90, 180, 270, -123}) {
            sprite.set_angle(angle);
            CHECK(s.shoot().mismatch(
                      [&](int x, int y) { return four_colors_at({x - 31.5, y - 23.5}, 15, angle); }) == "");
        }
    });
}

TEST_CASE("a mirrored red and blue sprite reads blue and red, and one of no width draws nothing") {
    on_each_driver([](Studio& s) {
        const Instance sprite = s.put(s.engine.make_image({2, 1}, std::array{red, blue}), {{0, 0}, {64, 48}});
        sprite.set_flip(true, false);
        CHECK(s.shoot().mismatch([](int x, int) { return x < 32 ? blue : red; }) == "");
        sprite.set_angle(30);
        sprite.set_size({0, 20});
        CHECK(s.shoot().mismatch([](int, int) { return black; }) == "");
    });
}

TEST_CASE("a huge sprite is drawn, upright or turned") {
    on_each_driver([](Studio& s) {
        const Instance sprite = s.put(four_colors(s), {{0, 0}, {64, 48}});
        for (const double size : {600.0, 8000.0, 1e9, 1e24}) {
            for (const double angle : {0, 30}) {
                INFO(size, " at ", angle);
                sprite.set_size({size, size});
                sprite.set_angle(angle);
                // A float places a texel's edge only to a fraction of the texel, so this looks at one of
                // them.
                sprite.set_position(Vec2{32, 24} + rotated(Vec2{-size / 4, size / 4}, angle));
                CHECK(s.shoot().mismatch([](int, int) { return blue; }) == "");
            }
        }
        s.put(s.solid(red), {{-1e9, 10}, {20, 1e9}});
        CHECK(s.shoot().box_of(red) == Rect{{0, 10}, {20, 48}});
    });
}

TEST_CASE("an image larger than a page shows no join") {
    on_each_driver([](Studio& s) {
        const auto texel = [](int x) { return Color{std::uint8_t(x * 7), std::uint8_t(x / 20), 200}; };
        std::vector<Color> texels(5000);
        for (int x = 0; x < 5000; ++x) texels[std::size_t(x)] = texel(x);
        for (const Filtering filtering : {Filtering::nearest, Filtering::linear}) {
            s.put(s.engine.make_image({5000, 1}, texels, {filtering}), {{0, 0}, {5000, 48}});
            for (const int left : {0, 2020, 4070, 4936}) {
                s.camera.set_center({left + 32, 24});
                CHECK(s.shoot().mismatch([&](int x, int) { return texel(left + x); }) == "");
            }
        }
    });
}

TEST_CASE("tiles show no seams and no bleeding at any zoom, pan or angle") {
    on_each_driver([](Studio& s) {
        std::vector<Color> sheet(48 * 48, magenta);
        for (std::size_t i = 0; i < 256; ++i) sheet[(16 + i / 16) * 48 + 16 + i % 16] = {0, 255, 0, 128};
        const auto tile = [&](Filtering f) {
            return s.engine.make_image({48, 48}, sheet, {f}).region({16, 16}, {16, 16});
        };
        const std::array tiles{tile(Filtering::nearest), tile(Filtering::linear)};
        for (int i = 0; i < 144; ++i) {
            s.put(tiles[i % 5 == 0], Rect::around({i % 12 * 16 - 56, i / 12 * 16 - 64}, {16, 16}));
        }
        for (const double zoom : {0.7, 1.0, 1.075, 1.3, 1.9392626}) {
            for (int step = 0; step < 16; ++step) {
                INFO(zoom, " at step ", step);
                s.camera.set_zoom(zoom);
                s.camera.set_center(Vec2{32, 24} + step * 0.1);
                s.camera.set_angle(step > 12 ? step * 9 : 0);
                s.layer.set_pixel_snap(step == 11 || step == 15);
                // Half transparent, so that an overlap shows as well as a gap.
                CHECK(s.shoot().mismatch([](int, int) { return Color{0, 128, 0}; }) == "");
            }
        }
    });
}

TEST_CASE("a scene far from the origin has the same pixels as one at it") {
    on_each_driver([](Studio& s) {
        const auto scene = [&](Vec2 at) {
            s.put(four_colors(s), Rect::around(at + 0.25, {21, 13})).set_angle(20);
            s.camera.set_center(at + Vec2{3.125, 0});
            return s.shoot();
        };
        const Picture near = scene({0, 0});
        CHECK(near.box_of(red).size().x > 5);
        CHECK((scene({1e7, -1e11}).pixels == near.pixels));
    });
}

TEST_CASE("parallax stays centred at any zoom and in a wider window") {
    for (const int width : {80, 200}) {
        on_each_driver(
            [&](Studio& s) {
                s.layer.set_parallax({0.5, 0.5});
                s.put(s.solid(red), Rect::around({90, 30}, {8, 8}));
                s.camera.set_center({140, 30});
                for (const double zoom : {0.5, 1.0, 2.0}) {
                    s.camera.set_zoom(zoom);
                    CHECK(s.shoot().box_of(red) == Rect::around({width / 2, 30}, Vec2{8 * zoom}));
                }
            },
            {80, 60}, {width, 60});
    }
}

TEST_CASE("a turned camera draws what is in the view's corner") {
    on_each_driver(
        [](Studio& s) {
            s.layer.set_render_cells(RenderCells::on);
            s.camera.set_angle(45);
            s.put(s.solid(red), Rect::around(s.camera.center() + Vec2{70.7, 480.8}, {8, 8}));
            CHECK_COLOR(s.shoot().at(790, 590), (red));
        },
        {800, 600});
}

TEST_CASE("under pixel snap the followed sprite holds still, and the scenery moves as one and never back") {
    for (const double zoom : {1.0, 1.3}) {
        on_each_driver([&](Studio& s) {
            s.layer.set_pixel_snap(true);
            s.camera.set_zoom(zoom);
            s.put(s.solid(green), {{38.3, 10}, {41.3, 14}});
            s.put(s.solid(blue), {{48.7, 10}, {51.7, 14}});
            const Instance player = s.put(s.solid(red), Rect::around({32, 24}, {7, 7}));
            s.layout.on_tick([&](double dt) {
                player.move_by({37 * dt, 0});
                s.camera.set_center(player.position() + Vec2{0.4, 0});
            });
            s.engine.advance(1.5 / 60);
            const Picture first = s.shoot();
            const auto gap = [](const Picture& p) { return p.box_of(blue).max.x - p.box_of(green).min.x; };
            double scenery = first.box_of(green).min.x;
            for (int frame = 0; frame < 80; ++frame) {
                s.engine.advance(1.0 / 144);
                const Picture picture = s.shoot();
                CHECK(picture.box_of(red) == first.box_of(red));
                CHECK(gap(picture) == gap(first));
                CHECK(picture.box_of(green).min.x <= scenery);
                scenery = picture.box_of(green).min.x;
            }
            CHECK(scenery < first.box_of(green).min.x - 18);
        });
    }
}

TEST_CASE("a frame between ticks shows a mover part of the way") {
    on_each_driver([](Studio& s) {
        const Instance mover = s.put(s.solid(red), {{0, 0}, {4, 4}});
        s.layout.on_tick([&](double) { mover.move_by({40, 0}); });
        s.engine.advance(1.25 / 60);
        CHECK(s.shoot().box_of(red) == Rect{{10, 0}, {14, 4}});
    });
}

TEST_CASE("the picture is identical in every render-cell mode") {
    on_each_driver([](Studio& s) {
        std::mt19937 random{7};
        const auto any = [&](unsigned below) { return double(random() % (below * 8)) / 8; };
        const std::array layers{s.layer,
                                s.layout.add_layer({.name = "far", .parallax = {0.5, 0.5}, .y_sort = true})};
        const Image image = four_colors(s);
        std::vector<Instance> sprites;
        for (std::size_t i = 0; i < 600; ++i) {
            sprites.push_back(
                s.put(layers[i % 2], image, Rect::around({any(200), any(200)}, Vec2{4 + any(24)})));
            sprites.back().set_opacity(0.6);
        }
        for (int frame = 0; frame < 12; ++frame) {
            s.camera.set_center({40 + any(120), 40 + any(120)});
            s.camera.set_angle(frame * 20);
            sprites[random() % 600].move_to_top();
            sprites[random() % 600].set_position(s.camera.center());
            const Picture kept = s.shoot();
            CHECK(kept.mismatch([](int, int) { return black; }) != "");
            for (const RenderCells mode : {RenderCells::off, RenderCells::automatic, RenderCells::on}) {
                for (const Layer layer : layers) layer.set_render_cells(mode);
                CHECK((s.shoot().pixels == kept.pixels));
            }
        }
    });
}

TEST_CASE("a camera's shake moves the picture, but neither a HUD nor what collides") {
    on_each_driver([](Studio& s) {
        const Layer hud = s.layout.add_layer({.name = "hud", .parallax = {0, 0}});
        const Instance wall = s.put(s.solid(red), {{20, 20}, {30, 30}});
        const Instance icon = s.put(hud, s.solid(blue), {{10, 20}, {20, 30}});
        s.layout.set_bounds(Rect{{0, 0}, {64, 48}});
        s.camera.set_shake_offset({4, -12});
        const Picture picture = s.shoot();
        CHECK(picture.box_of(red) == Rect{{16, 32}, {26, 42}});
        CHECK(picture.box_of(blue) == Rect{{10, 20}, {20, 30}});
        s.camera.set_shake_offset({4, 0});
        CHECK_FALSE(wall.overlaps(icon));
        CHECK(s.layer.to_screen({20, 20}) == Vec2{20, 20});
    });
}
