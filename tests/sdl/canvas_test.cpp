#include "sdl/easel.hpp"

#include <SDL_render.h>

using namespace strata;
using namespace strata::test;

TEST_CASE("a drawable is shown instead of the image, at the instance's pose") {
    on_black([](Studio& s) {
        const Image image = s.solid(green);
        const Instance box = s.put(image, {{20, 20}, {30, 26}});
        box.set_scale({2, 2});
        box.set_flip(true, false);
        box.add(InBox{[&](Canvas& canvas) {
            CHECK(canvas.size() == Vec2{10, 6});
            CHECK(canvas.image() == image);
            CHECK(canvas.pixels_per_unit() == 2);
            canvas.fill_rect({{0, 0}, {2, 1}}, red);
        }});
        CHECK(s.shoot().box_of(red) == Rect{{31, 17}, {35, 19}});
        box.set_angle(90);
        const Picture turned = s.shoot();
        CHECK(turned.box_of(red) == Rect{{29, 29}, {31, 33}});
        CHECK(turned.box_of(green) == Rect{});
    });
}

TEST_CASE("a canvas says what is visible in the drawable's coordinates") {
    on_black([](Studio& s) {
        Rect visible;
        s.put({}, {{20, 20}, {30, 26}}).add(InBox{[&](Canvas& canvas) { visible = canvas.view_bounds(); }});
        s.camera.set_zoom(2);
        s.shoot();
        CHECK(near(visible.min, {-4, -8}, 0.01));
        CHECK(near(visible.max, {28, 16}, 0.01));
    });
}

TEST_CASE("images are transposed first and then flipped, as in Tiled") {
    on_black([](Studio& s) {
        const Image image = quarters(s);
        for (int bits = 0; bits < 8; ++bits) {
            const ImageStyle style{
                .transpose = (bits & 1) != 0, .flip_x = (bits & 2) != 0, .flip_y = (bits & 4) != 0};
            const Picture picture =
                sketch(s, [&](Canvas& c) { c.draw_image(image, {{0, 0}, {64, 48}}, style); });
            CHECK(picture.mismatch([&](int x, int y) {
                const unsigned column = (x >= 32) != style.flip_x;
                const unsigned row = (y >= 24) != style.flip_y;
                return quarter_colors[style.transpose ? column * 2 + row : row * 2 + column];
            }) == "");
        }
    });
}

TEST_CASE("an image can be cut, clipped and turned about a pivot") {
    on_black([](Studio& s) {
        const Image image = quarters(s);
        const Picture picture = sketch(s, [&](Canvas& c) {
            c.draw_image(image, {{20, 10}, {28, 14}},
                         {.angle = 90,
                          .pivot = {0, 0},
                          .part = Rect{{0, 0}, {2, 1}},
                          .clip = Rect{{0, 0}, {26, infinity}}});
        });
        CHECK(picture.box_of(red) == Rect{{16, 10}, {20, 14}});
        CHECK(picture.box_of(green) == Rect{{16, 14}, {20, 16}});
        CHECK(picture.box_of(blue) == Rect{});
    });
}

TEST_CASE("a part of an image larger than a page is drawn from the right pieces") {
    on_black([](Studio& s) {
        const auto color = [](int x, int) { return Color{static_cast<std::uint8_t>(x * 8), 0, 0}; };
        const Image wide = image_of(s, {2100, 1}, color);
        const Picture picture = sketch(s, [&](Canvas& c) {
            c.draw_image(wide, {{0, 0}, {64, 48}},
                         {.transpose = true, .flip_y = true, .part = Rect{{2020, 0}, {2068, 1}}});
        });
        CHECK(picture.mismatch([&](int, int y) { return color(2067 - y, 0); }) == "");
    });
}

TEST_CASE("abutting quads neither part, overlap nor bleed at any zoom or angle") {
    on_black([](Studio& s) {
        const Image sheet =
            image_of(s, {12, 12}, [](int x, int y) { return x / 4 == 1 && y / 4 == 1 ? half_white : red; });
        const Image cell = sheet.region({4, 4}, {4, 4});
        Random random{7};
        for (int round = 0; round < 40; ++round) {
            s.layer.set_pixel_snap(round % 2 == 0);
            s.camera.set_zoom(std::exp(random.uniform(-0.7, 8)));
            s.camera.set_angle(round % 3 == 0 ? random.uniform(0, 360) : 0);
            s.camera.set_center(Vec2{7.3 * 1000} + random.direction() * 10.0 / s.camera.zoom());
            const Picture picture = sketch(s, [&](Canvas& c) {
                const glm::ivec2 first{c.view_bounds().min / 7.3};
                for (int y = first.y; y * 7.3 < c.view_bounds().max.y; ++y) {
                    for (int x = first.x; x * 7.3 < c.view_bounds().max.x; ++x) {
                        const Rect rect{Vec2{x, y} * 7.3, Vec2{x + 1, y + 1} * 7.3};
                        if ((x + y) % 3 == 0) c.draw_image(cell, rect, {.transpose = x % 2 == 0});
                        if ((x + y) % 3 == 1) c.draw_image(sheet, rect, {.part = Rect{{4, 4}, {8, 8}}});
                        if ((x + y) % 3 == 2) c.fill_rect(rect, half_white);
                    }
                }
            });
            INFO("round ", round, ", zoom ", s.camera.zoom());
            CHECK(unless_all(picture, grey) == "");
        }
    });
}

TEST_CASE("the instance's tint, opacity, flash and blend colour images and shapes alike") {
    on_each_driver([](Studio& s) {
        s.layout.set_background({100, 100, 100});
        const Image image = s.solid({200, 100, 40});
        const Instance box = s.put({}, {{0, 0}, {64, 48}});
        std::optional<Blend> blend;
        box.add(InBox{[&](Canvas& c) {
            if (blend) c.set_blend(*blend);
            c.draw_image(image, {{0, 0}, {32, 48}});
            c.fill_rect({{32, 0}, {64, 48}}, {200, 100, 40});
        }});
        box.set_tint({128, 255, 255});  // 100, 100, 40
        box.set_opacity(0.5);
        CHECK(unless_all(s.shoot(), {100, 100, 70}) == "");
        box.set_blend(Blend::additive);
        CHECK(unless_all(s.shoot(), {150, 150, 120}) == "");
        blend = Blend::multiply;
        CHECK(unless_all(s.shoot(), {70, 70, 58}) == "");
        blend = Blend::normal;
        box.set_flash({0, 200, 240, 128});  // 50, 150, 140
        CHECK(unless_all(s.shoot(), {75, 125, 120}) == "");
    });
}

TEST_CASE("shapes share a draw call with sprites, and a drawable counts once") {
    for (const Filtering filtering : {Filtering::nearest, Filtering::linear}) {
        on_black([&](Studio& s) {
            const Image image = quarters(s, {.filtering = filtering});
            s.put(image, {{0, 0}, {8, 8}});
            int draws = 0;
            const InBox shapes{[&](Canvas& c) {
                ++draws;
                c.fill_circle({8, 8}, 4, magenta);
                c.draw_image(image, {{0, 0}, {4, 4}});
                c.draw_line({0, 15}, {16, 15}, 2, green);
            }};
            s.put({}, {{10, 10}, {26, 26}}).add(shapes);
            s.put({}, {{500, 10}, {516, 26}}).add(shapes);
            s.put(image, {{40, 0}, {48, 8}});
            CHECK(s.shoot().box_of(magenta) == Rect{{14, 14}, {22, 22}});
            CHECK(draws == 1);
            CHECK(s.layout.stats().draw_calls == 1);
            CHECK(s.layout.stats().instances_drawn == 3);
        });
    }
}

TEST_CASE("polygons and circles cover the pixels inside them once, however large they are") {
    on_black([](Studio& s) {
        for (const double r : {15.0, 1e3, 1e6}) {
            const Vec2 center{45 - r, 24};
            const Picture disc = sketch(s, [&](Canvas& c) { c.fill_circle(center, r, half_white); });
            CHECK(disc.mismatch([&](int x, int y) -> std::optional<Color> {
                const double outside = glm::distance(Vec2{x, y} + 0.5, center) - r;
                if (std::abs(outside) < 0.2) return {};
                return outside < 0 ? grey : black;
            }) == "");
            const std::array points{Vec2{40, 24},          Vec2{40, 24},          Vec2{40 - r, 24 + r},
                                    Vec2{-99 - r, 24 + r}, Vec2{-99 - r, 24 - r}, Vec2{40 - r, 24 - r}};
            const Picture arrow = sketch(s, [&](Canvas& c) { c.fill_polygon(points, half_white); });
            CHECK(arrow.mismatch([&](int x, int y) -> std::optional<Color> {
                const double down = std::abs(y + 0.5 - 24);
                if (x + 0.5 + down == 40) return {};
                return x + 0.5 + down < 40 && down < r ? grey : black;
            }) == "");
        }
        CHECK(unless_all(sketch(s, [](Canvas& c) { c.fill_rect({Vec2{-1e300}, Vec2{1e300}}, red); }), red) ==
              "");
    });
}

TEST_CASE("pixel snap puts a drawable and its pieces on whole pixels of the layer") {
    on_black([](Studio& s) {
        s.layer.set_pixel_snap(true);
        s.camera.set_zoom(4);
        s.put({}, {{28.3, 20.6}, {34, 26}}).add(InBox{[&](Canvas& c) {
            c.fill_rect({{1.4, 0.6}, {3.4, 2.6}}, red);
            c.draw_image(s.solid(green), {{4.6, 0}, {5.6, 1}});
        }});
        const Picture picture = s.shoot();
        CHECK(picture.box_of(red) == Rect{{20, 16}, {28, 24}});
        CHECK(picture.box_of(green) == Rect{{36, 12}, {40, 16}});
    });
}

TEST_CASE("a canvas refuses bad arguments") {
    on_black([](Studio& s) {
        const Image image = quarters(s);
        Engine other;
        const Image foreign = other.make_image({1, 1}, std::array{red});
        const Picture picture = sketch(s, [&](Canvas& c) {
            const double nan = std::nan("");
            const Rect box{{0, 0}, {9, 9}};
            CHECK_ERROR(invalid_argument, "null", c.draw_image({}, box));
            CHECK_ERROR(invalid_argument, "engine", c.draw_image(foreign, box));
            CHECK_ERROR(invalid_argument, "rectangle", c.draw_image(image, {{0, 0}, {infinity, 1}}));
            CHECK_ERROR(invalid_argument, "rectangle", c.fill_rect({{2, 0}, {1, 1}}, red));
            CHECK_ERROR(invalid_argument, "angle", c.draw_image(image, box, {.angle = nan}));
            CHECK_ERROR(invalid_argument, "clip", c.draw_image(image, box, {.clip = Rect{{nan, 0}, {1, 1}}}));
            CHECK_ERROR(invalid_argument, "outside the 2x2", c.draw_image(image, box, {.part = box}));
            CHECK_ERROR(invalid_argument, "whole",
                        c.tile_image(image, box, box, {.part = Rect{{0, 0}, {0.5, 1}}}));
            CHECK_ERROR(invalid_argument, "radius", c.fill_circle({}, -1, red));
            CHECK_ERROR(invalid_argument, "point", c.draw_line({}, {nan, 0}, 1, red));
            CHECK_ERROR(invalid_argument, "width", c.draw_rect(box, {.outline_width = nan}));
        });
        CHECK(unless_all(picture, black) == "");
    });
}

TEST_CASE("an exception from a drawable leaves the renderer and SDL as they were") {
    on_black([](Studio& s) {
        const Instance faulty = s.put(quarters(s), {{0, 0}, {64, 48}});
        faulty.add(InBox{[](Canvas& c) {
            c.draw_image(c.image(), {{0, 0}, {8, 8}});
            c.fill_circle({}, infinity, red);
        }});
        const SDL_Rect before{2, 3, 40, 30};
        SDL_RenderSetViewport(s.sdl, &before);
        CHECK_ERROR(invalid_argument, "radius", s.renderer.draw(s.layout));
        SDL_Rect after{};
        SDL_RenderGetViewport(s.sdl, &after);
        CHECK(SDL_RectEquals(&before, &after));

        SDL_RenderSetViewport(s.sdl, nullptr);
        faulty.remove<InBox>();
        s.engine.tick();
        CHECK(s.shoot().box_of(green) == Rect{{32, 0}, {64, 24}});
    });
}

TEST_CASE("a drawable that changes the layout while it draws does no harm") {
    on_black([](Studio& s) {
        const Instance rogue = s.put({}, {{0, 0}, {8, 8}});
        const Instance victim = s.put({}, {{0, 0}, {8, 8}});
        victim.add(RectGraphic{});
        rogue.add(InBox{[&](Canvas& c) {
            for (int i = 0; i < 500; ++i)
                s.put(s.solid(blue), {{20, 20}, {24, 24}}).add(RectGraphic{{.fill = blue}});
            for (int i = 0; i < 20; ++i) s.layout.add_layer({.name = "more"});
            s.layer.set_render_cells(RenderCells::on);
            s.layout.query_point({22, 22}, s.sprite, [](Instance found) { found.move_by({1, 0}); });
            victim.remove<RectGraphic>();
            rogue.remove<InBox>();
            rogue.destroy();
            CHECK_ERROR(invalid_argument, "tick cannot start", s.engine.tick());
            CHECK_ERROR(invalid_argument, "draw cannot start", s.renderer.draw(s.layout));
            c.fill_rect({{0, 0}, {8, 8}}, red);
        }});
        CHECK(s.shoot().box_of(red) == Rect{{0, 0}, {8, 8}});
        s.engine.tick();
        CHECK(s.shoot().box_of(blue) == Rect{{21, 20}, {25, 24}});

        const Layout doomed = s.engine.add_layout({.name = "doomed"});
        doomed.add_layer({.name = "main"}).spawn(s.sprite, {}).add(CustomGraphic{[&](Canvas&) {
            s.engine.remove_layout(doomed);
        }});
        s.renderer.draw(doomed);
        CHECK(!doomed);
    });
}
