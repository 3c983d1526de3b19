#include "sdl/easel.hpp"

using namespace strata;
using namespace strata::test;

namespace {

unsigned wrapped(double value, double period) {
    return static_cast<unsigned>(value - std::floor(value / period) * period);
}

Color numbered(int x, int y) {
    return {static_cast<std::uint8_t>(20 + x * 30), static_cast<std::uint8_t>(20 + y * 30), 0};
}

}  // namespace

TEST_CASE("a tiled background repeats from its offset, and stops at its box unless it is endless") {
    on_black([](Studio& s) {
        const Instance wall = s.put(quarters(s), {{10, 8}, {51, 39}});
        auto& tiles = wall.add(TiledBackground{{.offset = {-101, 3}, .tile_scale = {3, 2}}});
        for (int bits = 0; bits < 4; ++bits) {
            tiles.set_endless((bits & 1) != 0, (bits & 2) != 0);
            CHECK(s.shoot().mismatch([&](int x, int y) {
                if (!tiles.endless().x && (x < 10 || x >= 51)) return black;
                if (!tiles.endless().y && (y < 8 || y >= 39)) return black;
                return quarter_colors[wrapped(y - 11, 4) / 2 * 2 + wrapped(x + 91, 6) / 3];
            }) == "");
        }
        const Picture home = s.shoot();
        s.camera.move_by({-6e9, 4e9});
        CHECK(s.shoot().pixels == home.pixels);
    });
}

TEST_CASE("a tiled background has no seams, and averages its image when zoomed far out") {
    on_black([](Studio& s) {
        const Instance floor = s.put({}, {{0, 0}, {1, 1}});
        floor.add(TiledBackground{{.endless_x = true, .endless_y = true}});
        floor.set_image(image_of(s, {37, 70}, [](int, int) { return half_white; }));
        s.camera.set_center({0.3, -0.1});
        for (const double zoom : {1e-6, 0.011, 0.13, 0.77, 3.3, 1e3}) {
            for (const double angle : {0.0, 33.0}) {
                s.camera.set_zoom(zoom);
                s.camera.set_angle(angle);
                INFO("zoom ", zoom, ", angle ", angle);
                CHECK(unless_all(s.shoot(), grey) == "");
            }
        }
        floor.set_image(quarters(s));
        s.camera.set_zoom(1e-4);
        CHECK(unless_all(s.shoot(), grey) == "");
    });
}

TEST_CASE("linear filtering wraps between copies, but not from the bottom of a strip to its top") {
    on_black([](Studio& s) {
        const Instance strip =
            s.put(image_of(s, {64, 2}, [](int x, int y) { return y == 1   ? blue
                                                                 : x < 32 ? red
                                                                          : green; },
                           {.filtering = Filtering::linear}),
                  {{0, 0}, {64, 48}});
        strip.add(TiledBackground{{.offset = {20.5, 0}, .tile_scale = {8, 24}, .endless_x = true}});
        const Picture picture = s.shoot();
        CHECK_COLOR(picture.at(20, 0), {128, 128, 0});
        CHECK_COLOR(picture.at(20, 47), {0, 0, 255});
    });
}

TEST_CASE("scrolling a background is drawn interpolated") {
    on_black([](Studio& s) {
        const Instance belt = s.put(quarters(s), {{0, 0}, {64, 48}});
        belt.add(TiledBackground{{.tile_scale = {32, 24}}});
        const Subscription scroll =
            s.layout.on_tick([&](double) { belt.get<TiledBackground>().scroll_by({8, 0}); });
        s.engine.advance(1.25 / 60);
        CHECK(s.shoot().box_of(red) == Rect{{2, 0}, {34, 24}});
        scroll.cancel();
        s.engine.advance(1.0 / 60);
        CHECK(s.shoot().box_of(red) == Rect{{8, 0}, {40, 24}});
    });
}

TEST_CASE("a nine-patch keeps its corners, and stretches or tiles the rest") {
    on_black([](Studio& s) {
        const Instance panel = s.put(image_of(s, {7, 6}, numbered), {{0, 0}, {64, 48}});
        auto& patch = panel.add(NinePatch{{.borders = {1, 2, 3, 1}, .scale = 2}});
        // The image's column or row at a pixel, with three of them in the middle.
        const auto source = [](int at, int before, int after, int length, PatchFill fill) {
            const int room = length - 2 * (before + after);
            at -= 2 * before;
            if (at < 0) return (at + 2 * before) / 2;
            if (at >= room) return before + 3 + (at - room) / 2;
            return before + (fill == PatchFill::tile ? at / 2 % 3 : (2 * at + 1) * 3 / (2 * room));
        };
        for (const PatchFill edges : {PatchFill::stretch, PatchFill::tile}) {
            for (const PatchFill center : {PatchFill::stretch, PatchFill::tile}) {
                patch.set_edges(edges);
                patch.set_center(center);
                CHECK(s.shoot().mismatch([&](int x, int y) {
                    const PatchFill fill = x >= 2 && x < 58 && y >= 4 && y < 46 ? center : edges;
                    return numbered(source(x, 1, 3, 64, fill), source(y, 2, 1, 48, fill));
                }) == "");
            }
        }
        s.engine.tick();
        s.shoot();
        CHECK(s.layout.stats().draw_calls == 1);
    });
}

TEST_CASE("a nine-patch smaller than its borders shrinks them alike") {
    on_black([](Studio& s) {
        const Image image = image_of(s, {30, 30}, [](int x, int y) { return numbered(x / 10, y / 10); });
        const Instance panel = s.put(image, {{0, 0}, {8, 40}});
        auto& patch = panel.add(NinePatch{{.borders = {10, 10, 10, 10}}});
        const Picture picture = s.shoot();
        CHECK(picture.box_of(numbered(0, 0)) == Rect{{0, 0}, {4, 4}});
        CHECK(picture.box_of(numbered(2, 1)) == Rect{{4, 4}, {8, 36}});
        CHECK(picture.box_of(numbered(1, 1)) == Rect{});
        patch.set_borders({99, 99, 99, 99});
        CHECK_NOTHROW(s.shoot());
        panel.set_size({0, 0});
        CHECK(unless_all(s.shoot(), black) == "");
    });
}

TEST_CASE("translucent outlines and fills are mixed in once") {
    on_black([](Studio& s) {
        const Instance shape = s.put({}, Rect::around({32, 24}, {36, 36}));
        const FillStyle style{.fill = {255, 0, 0, 128}, .outline = half_white, .outline_width = 5};
        for (const double angle : {0.0, 20.0}) {
            shape.set_angle(angle);
            const auto rings = [&](const Picture& picture, const std::function<double(Vec2)>& distance) {
                return picture.mismatch([&](int x, int y) -> std::optional<Color> {
                    const double d = distance(rotated(Vec2{x - 31.5, y - 23.5}, -angle));
                    if (std::abs(d - 18) < 0.2 || std::abs(d - 13) < 0.2) return {};
                    return d > 18 ? black : d > 13 ? grey : Color{128, 0, 0};
                });
            };
            shape.add(RectGraphic{style});
            CHECK(rings(s.shoot(), [](Vec2 p) { return std::max(std::abs(p.x), std::abs(p.y)); }) == "");
            shape.add(CircleGraphic{style});
            CHECK(rings(s.shoot(), [](Vec2 p) { return glm::length(p); }) == "");
        }
        shape.get<CircleGraphic>().set_outline_width(100);
        CHECK_COLOR(s.shoot().at(32, 24), {128, 128, 128});
    });
}

TEST_CASE("a line's corners are filled, and mixed in once") {
    on_black([](Studio& s) {
        const Instance line = s.put({}, Rect::around({10, 10}, {50, 50}));
        auto& graphic = line.add(LineGraphic{{.points = {{0, 0}, {40, 0}, {40, 0}, {40, 30}, {0, 30}, {0, 0}},
                                              .width = 4,
                                              .color = half_white,
                                              .closed = true}});
        CHECK(s.shoot().mismatch([](int x, int y) {
            const Vec2 p{x + 0.5, y + 0.5};
            return Rect{{8, 8}, {52, 42}}.contains(p) && !Rect{{12, 12}, {48, 38}}.contains(p) ? grey : black;
        }) == "");

        graphic.set_closed(false);
        for (int degrees = -150; degrees <= 150; degrees += 25) {
            graphic.set_points(
                std::array{Vec2{-8, 14}, Vec2{22, 14}, Vec2{22, 14} + heading(degrees) * 20.0});
            const Picture picture = s.shoot();
            CHECK(picture.mismatch([&](int x, int y) -> std::optional<Color> {
                const Vec2 first{31.5 - x, y - 23.5};
                const Vec2 second = rotated({x - 31.5, y - 23.5}, -degrees);
                const bool inside =
                    Rect{{0, -1.9}, {29, 1.9}}.contains(first) || Rect{{0, -1.9}, {19, 1.9}}.contains(second);
                return inside || picture.at(x, y).r > 0 ? grey : black;
            }) == "");
        }
        graphic.set_points(std::array{Vec2{5000, 0}, Vec2{5010, 0}});
        s.camera.move_by({5000, 0});
        CHECK(s.shoot().box_of(grey) == Rect{{10, 8}, {20, 12}});
    });
}
