#include "sdl/gl_rig.hpp"

#include <numbers>

namespace strata::test {
namespace {

Effect builtin(Studio& s, std::string_view name, const std::vector<Param>& values = {}) {
    s.layout.set_background(black);
    return {s.engine.material(name), values};
}

// An image that fills the screen, texel for pixel.
Instance fill_screen(Studio& s, const std::function<Color(int, int)>& color) {
    return s.put(image_of(s, {64, 48}, color), {{0, 0}, {64, 48}});
}

Color ramp(int x, int y) {
    return color_of({x / 63.0, y / 47.0, 0.25, 1});
}

}  // namespace

TEST_CASE("built-in effects: outline, pixelate and wave move and cover texels") {
    on_each_gl_painter([](Studio& s) {
        const Instance dot = s.put(s.solid(red), {{30, 20}, {34, 24}});
        dot.add(builtin(s, "outline", {{"width", 2}, {"color", green}}));
        CHECK(s.shoot().mismatch([](int x, int y) {
            const double away = glm::length(glm::floor((Vec2{x, y} - Vec2{30, 20}) / 4.0));
            return away == 0 ? red : away <= 2.5 ? green : black;
        }) == "");
        dot.destroy();

        const Instance all = fill_screen(s, ramp);
        all.add(builtin(s, "pixelate", {{"size", 5}}));
        CHECK(s.shoot().mismatch([](int x, int y) { return ramp(x / 5 * 5 + 2, y / 5 * 5 + 2); }) == "");

        all.add(builtin(s, "wave", {{"amplitude", Vec2{6, 0}}, {"wavelength", 24}, {"phase", 0.25}}));
        CHECK(s.shoot().mismatch([](int x, int y) -> std::optional<Color> {
            const double from = x + 0.5 + 6 * std::cos((y + 0.5) / 12 * std::numbers::pi);
            if (std::abs(from - std::round(from)) < 0.05) return std::nullopt;
            return from < 0 || from > 64 ? black : ramp(static_cast<int>(from), y);
        }) == "");
    });
}

TEST_CASE("built-in effects: outline, wave and pixelate treat a drawable as they would its picture") {
    on_each_gl_painter([](Studio& s) {
        const auto pattern = [](int x, int y) { return x < 8 ? red : y < 4 ? green : Color{0, 0, 0, 0}; };
        const Rect box{{20, 16}, {40, 28}};
        const Instance sprite = s.put(image_of(s, {20, 12}, pattern), box), shapes = s.put({}, box);
        shapes.add(InBox([](Canvas& canvas) {
            canvas.fill_rect({{0, 0}, {8, 12}}, red);
            canvas.fill_rect({{8, 0}, {20, 4}}, green);
        }));
        const auto shoot_only = [&](Instance one) {
            for (const Instance each : {sprite, shapes}) each.set_visible(each == one);
            return s.shoot();
        };
        const auto compare = [&](const std::function<void(Instance)>& change) {
            for (const Effect& effect :
                 {builtin(s, "outline", {{"width", 2}}), builtin(s, "pixelate", {{"size", 3}}),
                  builtin(s, "wave", {{"amplitude", Vec2{4, 0}}, {"wavelength", 6}})}) {
                INFO(effect.material().name());
                for (const Instance each : {sprite, shapes}) each.add(effect), change(each);
                s.layout.set_background({10, 60, 120});
                const Picture expected = shoot_only(sprite);
                CHECK(shoot_only(shapes).mismatch([&](int x, int y) { return expected.at(x, y); }) == "");
            }
        };
        compare([](Instance) {});
        compare([](Instance it) { it.set_angle(90), it.set_flip(true, false); });
        compare([](Instance it) { it.set_opacity(0.5), it.set_flash({0, 0, 255, 100}); });
        s.layer.set_opacity(0.7);
        for (const Blend blend : {Blend::additive, Blend::multiply})
            compare([=](Instance it) { it.set_blend(blend), it.set_flash({0, 0, 0, 0}); });
    });
}

TEST_CASE("built-in effects: an outline goes round a whole text, and covers none of its letters") {
    on_each_gl_painter([](Studio& s) {
        const Effect outline = builtin(s, "outline", {{"color", green}});
        // Two, since they take turns in one spare picture. They have no size.
        const std::array labels{s.put({}, {{4, 4}, {4, 4}}), s.put({}, {{9, 14}, {9, 14}})};
        for (const Instance label : labels) label.set_size({0, 0}), label.add(Text("HIM", {.color = red}));
        const Picture plain = s.shoot();
        for (const Instance label : labels) label.add(outline);
        const auto is_ink = [&](int x, int y) {
            return x >= 0 && y >= 0 && x < 64 && y < 48 && plain.at(x, y).r > 128;
        };
        CHECK(is_ink(4, 8));
        CHECK(s.shoot().mismatch([&](int x, int y) {
            bool is_beside = false;
            for (int at = 0; at < 9; ++at) is_beside |= is_ink(x + at % 3 - 1, y + at / 3 - 1);
            return is_ink(x, y) ? red : is_beside ? green : black;
        }) == "");
    });
}

TEST_CASE(
    "built-in effects: a wave shows no seam in an endless background, or in an image larger than a page") {
    on_each_gl_painter([](Studio& s) {
        const Effect wave = builtin(
            s, "wave", {{"amplitude", Vec2{3, 0}}, {"speed", 0}, {"phase", 0.25}, {"wavelength", 1e9}});
        const auto stripes = [](int x, int) { return x % 4 < 2 ? red : green; };
        const Instance tiled = s.put(image_of(s, {4, 4}, stripes), {{0, 0}, {64, 8}});
        tiled.add(TiledBackground({.endless_x = true}));
        tiled.add(wave);
        s.put(image_of(s, {2100, 2}, stripes), {{-2020, 8}, {80, 10}}).add(wave);
        CHECK(s.shoot().mismatch([&](int x, int y) -> std::optional<Color> {
            if (x > 60) return std::nullopt;
            return y < 10 ? stripes(x + 3, y) : black;
        }) == "");
    });
}

TEST_CASE("built-in effects: dissolve takes ever more away, from nothing to all") {
    on_each_gl_painter([](Studio& s) {
        Effect& effect =
            fill_screen(s, [](int, int) { return blue; }).add(builtin(s, "dissolve", {{"color", red}}));
        CHECK(unless_all(s.shoot(), blue) == "");
        Picture before = s.shoot();
        for (const double amount : {0.3, 0.5, 0.7}) {
            effect.set("amount", amount);
            const Picture now = s.shoot();
            CHECK(now.mismatch([&](int x, int y) {
                return before.at(x, y) == black ? std::optional(black) : std::nullopt;
            }) == "");
            const double gone = static_cast<double>(std::ranges::count(now.pixels, black)) / (64 * 48);
            CHECK(std::abs(gone - amount) < 0.3);
            CHECK(std::ranges::count(now.pixels, red) > 50);
            before = now;
        }
        effect.set("amount", 1);
        CHECK(unless_all(s.shoot(), black) == "");
    });
}

TEST_CASE("built-in effects: adjust, palette, color_table and shine change colours") {
    on_each_gl_painter([](Studio& s) {
        const Instance all = fill_screen(s, ramp);
        const auto check = [&](const Effect& effect,
                               const std::function<glm::dvec4(glm::dvec4, Vec2)>& change) {
            all.add(effect);
            CHECK(s.shoot().mismatch([&](int x, int y) {
                return color_of(change(channels_of(ramp(x, y)), Vec2{x, y} + 0.5));
            }) == "");
        };
        check(builtin(s, "adjust", {{"hue", 120}}),
              [](glm::dvec4 c, Vec2) { return glm::dvec4{c.b, c.r, c.g, 1}; });
        check(builtin(s, "adjust", {{"saturation", 0}, {"brightness", 0.8}, {"contrast", 1.5}}),
              [](glm::dvec4 c, Vec2) {
                  return glm::dvec4{0.5 + ((0.299 * c.r + 0.587 * c.g + 0.114 * c.b) * 0.8 - 0.5) * 1.5};
              });
        const Image table = image_of(s, {16, 4}, [](int x, int y) {
            return color_of({1 - x % 4 / 3.0, (x - x % 4) / 12.0, y / 3.0, 1});
        });
        check(builtin(s, "color_table", {{"table", table}}),
              [](glm::dvec4 c, Vec2) { return glm::dvec4{1 - c.r, c.b, c.g, 1}; });
        check(builtin(s, "color_table"), [](glm::dvec4 c, Vec2) { return c; });
        check(builtin(s, "shine", {{"progress", 0.5}, {"period", 0}, {"angle", 0}, {"width", 0.5}}),
              [](glm::dvec4 c, Vec2 p) {
                  return glm::mix(glm::dvec4{1}, c, glm::smoothstep(0.0, 16.0, std::abs(p.x - 32)));
              });

        all.set_image(quarters(s));
        const Image colors = s.engine.make_image({2, 3}, std::array{green, red, grey, grey, magenta, black});
        all.add(builtin(s, "palette", {{"colors", colors}, {"row", 2}}));
        CHECK(s.shoot().mismatch([](int x, int y) {
            return std::array{black, magenta, blue, white}.at(x / 32 + y / 24 * 2);
        }) == "");
    });
}

TEST_CASE("built-in effects: blur, bloom, vignette and scanlines go by screen pixels") {
    for (const Driver& driver : gl_painters) {
        Studio s(driver, {64, 48}, {128, 96});
        const Color dim{100, 100, 100};
        fill_screen(s, [&](int x, int) { return x < 32 ? white : dim; });
        const auto check = [&](const Effect& effect, const std::function<double(double, Vec2)>& change,
                               int levels) {
            CAPTURE(effect.material().name());
            CHECK(s.shoot({.effects = {effect}})
                      .mismatch(
                          [&](int x, int y) {
                              return color_of(
                                  glm::dvec4{change(x < 64 ? 1 : 100 / 255.0, (Vec2{x, y} + 0.5) / 2.0)});
                          },
                          levels) == "");
        };
        // How much of a bell with a deviation of 4 lies left of the edge.
        const auto spread = [](Vec2 p) { return std::erfc((p.x - 32) / 4 / std::numbers::sqrt2) / 2; };
        check(
            builtin(s, "blur", {{"radius", 8}}),
            [&](double, Vec2 p) { return glm::mix(100 / 255.0, 1.0, spread(p)); }, 4);
        check(builtin(s, "blur", {{"radius", 0}}), [](double own, Vec2) { return own; }, 1);
        check(
            builtin(s, "bloom", {{"radius", 8}, {"intensity", 0.5}}),
            [&](double own, Vec2 p) { return own + spread(p) / 2; }, 4);
        check(
            builtin(s, "vignette"),
            [](double own, Vec2 p) {
                return own *
                       (1 - 0.6 * glm::smoothstep(0.4, 1.0,
                                                  glm::length(p / Vec2{64, 48} - 0.5) * std::numbers::sqrt2));
            },
            2);
        check(
            builtin(s, "scanlines"),
            [](double own, Vec2 p) { return own * (0.85 + 0.15 * std::cos((p.y - 0.5) * std::numbers::pi)); },
            2);
        CHECK(s.renderer.prepare().empty());
    }
}

}  // namespace strata::test
