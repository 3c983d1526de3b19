#include "sdl/allocations.hpp"
#include "sdl/gl_rig.hpp"
#include "support/log_capture.hpp"
#include "support/scratch_dir.hpp"
#include "support/text_files.hpp"

#include <thread>

namespace strata::test {
namespace {

Material define(Studio& s, const std::string& body, MaterialDef def = {}) {
    static int count = 0;
    def.name = "m" + std::to_string(++count);
    def.source = "vec4 shade(Pixel p) { " + body + " }";
    s.layout.set_background(black);
    return s.engine.define_material(def);
}

}  // namespace

TEST_CASE("a shader is told where its pixel is, in the image, on the screen, in the layer and in time") {
    for (const Driver& driver : gl_painters) {
        Studio s(driver, {64, 48}, {128, 120});
        s.camera.set_center({132, 24});
        const Instance sprite = s.put(quarters(s), {{108, 8}, {140, 40}});
        sprite.set_flip(true, false);
        s.engine.advance(2.5 / 60);
        const auto check = [&](const std::string& color, const std::function<glm::dvec4(Vec2)>& expected) {
            CAPTURE(color);
            const Effect effect(define(s, "return vec4(" + color + ", 1.0);"));
            sprite.add(effect);
            CHECK(s.shoot().mismatch([&](int x, int y) {
                const Vec2 screen = (Vec2{x, y - 12} + 0.5) / 2.0;
                return Rect{{8, 8}, {40, 40}}.contains(screen) ? color_of(expected(screen)) : black;
            }) == "");
        };
        check("p.uv, p.size.x / 4.0",
              [](Vec2 at) { return glm::dvec4{(40 - at.x) / 32, (at.y - 8) / 32, 0.5, 1}; });
        check("p.screen / 64.0, time * 20.0", [](Vec2 at) { return glm::dvec4{at / 64.0, 0.5, 1}; });
        check("p.world / 200.0, 0.0", [](Vec2 at) { return glm::dvec4{(at + Vec2{100, 0}) / 200.0, 0, 1}; });
    }
}

TEST_CASE(
    "an image is transparent outside, a margin shows from out of view, and the instance's look comes after") {
    on_each_gl_painter([](Studio& s) {
        const Image sheet = image_of(s, {3, 1}, [](int x, int) { return x == 1 ? white : red; });
        const Material halo = define(
            s, "vec4 c = image(p.uv); return c + vec4(0.0, 1.0, 1.0, 1.0) * (1.0 - c.a);", {.margin = 2});
        const Instance sprite = s.put(sheet.region({1, 0}, {1, 1}), {{20, 20}, {24, 24}});
        sprite.add(Effect(halo));
        s.put(sheet, {{-33, 20}, {-18, 25}}).add(Effect(halo));
        s.put(sheet, {{66, 20}, {81, 25}}).add(Effect(halo));
        const auto expected = [](Color inner, Color outer) {
            return [=](int x, int y) {
                const Vec2 p = Vec2{x, y} + 0.5;
                if (Rect{{56, 10}, {64, 35}}.contains(p)) return Color{0, 255, 255};
                return Rect{{20, 20}, {24, 24}}.contains(p)   ? inner
                       : Rect{{12, 12}, {32, 32}}.contains(p) ? outer
                                                              : black;
            };
        };
        CHECK(s.shoot().mismatch(expected(white, {0, 255, 255})) == "");
        sprite.set_tint({255, 0, 255});
        sprite.set_flash({0, 255, 0, 128});
        sprite.set_opacity(0.5);
        CHECK(s.shoot().mismatch(expected({64, 64, 64}, {0, 64, 64})) == "");
    });
}

TEST_CASE("a thousand sprites of one material, each with its own values, are one draw call") {
    on_each_gl_painter([](Studio& s) {
        const Material material = define(
            s, "return image(p.uv) * vec4(level, way.y, paint.b * paint.a * gain, 1.0);",
            {.params = {{"level", 0, true}, {"gain", 1}, {"way", Vec2{}, true}, {"paint", white, true}}});
        const std::array images{s.solid(white),
                                s.engine.make_image({1, 1}, std::array{white}, {Filtering::linear})};
        std::vector<Instance> sprites;
        for (int at = 0; at < 1000; ++at) {
            const Vec2 corner(at % 40, at / 40);
            sprites.push_back(s.put(images.at(at % 2), {corner, corner + 1.0}));
            sprites.back().add(
                Effect(material, {{"level", corner.x / 40},
                                  {"way", corner / 25.0},
                                  {"paint", Color{0, 0, static_cast<std::uint8_t>(at % 256), 128}}}));
        }
        const auto expected = [](double gain) {
            return [=](int x, int y) {
                return x < 40 && y < 25 ? color_of({x / 40.0, y / 25.0, (y * 40 + x) % 256 / 510.0 * gain, 1})
                                        : black;
            };
        };
        CHECK(s.shoot().mismatch(expected(1)) == "");
        CHECK(s.layout.stats().draw_calls == 1);
        material.set("gain", 2);
        CHECK(s.shoot().mismatch(expected(2)) == "");
        CHECK(allocations_in([&] { s.renderer.draw(s.layout); }) == 0);

        sprites[500].get<Effect>().set("gain", 0);
        s.engine.tick();
        CHECK(s.shoot().at(20, 12).b == 0);
        CHECK(s.layout.stats().draw_calls == 3);
    });
}

TEST_CASE("a material reads extra images, which an effect can replace") {
    on_each_gl_painter([](Studio& s) {
        const Material material =
            define(s, "return pattern(p.uv) * plain(p.uv) * vec4(vec3(pattern_size.x / 2.0), 1.0);",
                   {.images = {{"pattern", quarters(s)}, {"plain"}}});
        s.put(s.solid(white), {{0, 0}, {32, 48}}).add(Effect(material));
        s.put(s.solid(white), {{32, 0}, {64, 48}}).add(Effect(material, {{"pattern", s.solid(magenta)}}));
        CHECK(s.shoot().mismatch([](int x, int y) {
            return x >= 32 ? Color{128, 0, 128} : quarter_colors.at(x / 16 + y / 24 * 2);
        }) == "");
    });
}

TEST_CASE("a material that changes nothing leaves every drawable as it was") {
    on_each_gl_painter([](Studio& s) {
        const Image image =
            image_of(s, {6, 6}, [](int x, int y) { return color_of({x / 5.0, y / 5.0, 1, 0.5 + x / 10.0}); });
        s.put(s.solid(grey), {{0, 0}, {64, 48}});
        scatter(s, 30);
        s.put({}, {{0, 0}, {12, 12}}).add(RectGraphic({red, green, 2}));
        s.put({}, {{32, 2}, {33, 3}}).add(LineGraphic({{{0, 0}, {20, 2}, {9, 9}}, 2, magenta, true}));
        s.put(image, {{0, 14}, {20, 30}}).add(NinePatch({{1, 2, 2, 1}, PatchFill::tile, PatchFill::tile, 2}));
        s.put(image, {{0, 42}, {9, 48}}).add(TiledBackground({{1, 2}, {2, 1}, true, false}));
        s.put({}, {{22, 14}, {44, 28}}).add(Text("Hi", {.color = green, .shadow = red}));
        s.put({}, {{2, 32}, {3, 33}})
            .add(Tilemap({Tileset({"tiles", cut_tiles(image, {{3, 3}})}), {{3, 3}}}))
            .fill({{0, 0}, {6, 2}}, {.id = 2, .flip_y = true, .transpose = true});
        s.put({}, {{44, 28}, {64, 48}}).add(InBox([&](Canvas& canvas) {
            const std::array<MeshVertex, 3> corners{
                {{{0, 0}, {0, 0}, red}, {{18, 0}, {1.5, 0}}, {{0, 18}, {0, 1}}}};
            canvas.draw_mesh(image, corners, std::array{0, 1, 2});
        }));
        const Effect same(define(s, "return image(p.uv);"));
        s.layout.set_background({10, 60, 120});
        const Picture before = s.shoot();
        const auto as_before = [&](int x, int y) { return before.at(x, y); };
        s.layout.each(Filter::all(), [&](Instance instance) { instance.add(same); });
        CHECK(s.shoot().mismatch(as_before, 3) == "");
        s.layer.set_effects({same, same});
        CHECK(s.shoot({.effects = {same}}).mismatch(as_before, 4) == "");
    });
}

TEST_CASE("chains run in order on layers and views, pass by pass, at any size of window") {
    for (const Driver& driver : gl_painters) {
        Studio s(driver, {64, 48}, {192, 144});
        s.put(s.solid(red), {{0, 0}, {16, 48}});
        const Effect shift(
            define(s, "return image(p.uv - vec2(by, 0.0) / p.size);", {.params = {{"by", 8, true}}}));
        const Effect mirror(define(s, "return image(vec2(1.0 - p.uv.x, p.uv.y));"));
        const Effect rotate(define(
            s, "return p.pass < 2 ? image(p.uv).brga : image(p.uv) + original(p.uv) * 0.5;", {.passes = 3}));
        s.layout.set_background(green);
        s.layer.set_effects({shift, mirror});
        for (const int scale : {1, 3, 2}) {
            // The offscreen driver cannot resize a window.
            const SDL_Rect viewport{0, 0, 64 * scale, 48 * scale};
            const auto shoot = [&](const View& view) {
                SDL_RenderSetViewport(s.sdl, &viewport);
                s.renderer.draw(s.layout, view);
                Picture picture;
                detail::read_pixels(s.sdl, {{}, {viewport.w, viewport.h}}, picture);
                return picture;
            };
            s.layer.set_param("by", 8);
            // The picture goes on beyond its edge.
            CHECK(shoot({}).mismatch([&](int x, int) { return x / scale >= 40 ? red : green; }) == "");
            s.layer.set_param("by", -4);
            if (scale == 2) reset_device();
            CHECK(shoot({.effects = {rotate}}).mismatch([&](int x, int) {
                return x / scale >= 52 ? Color{128, 0, 255} : Color{255, 128, 0};
            }) == "");
        }
    }
}

TEST_CASE("a shader's mistake is logged once with its file and line, and the last good one goes on") {
    on_each_gl_painter([](Studio& s) {
        const ScratchDir folder;
        const std::filesystem::path file = folder / "glow.glsl";
        const LogCapture log;
        write_text(file, "\n\nvec4 shade(Pixel p) {\n    return nonsense;\n}\n");
        const Material material =
            s.engine.define_material({.name = "glow", .file = file, .params = {{"unused", 1}}});
        s.put(s.solid(red), {{0, 0}, {64, 48}}).add(Effect(material));
        for (int frame = 0; frame < 3; ++frame) CHECK(unless_all(s.shoot(), red) == "");
        CHECK(log.count("glow.glsl:4: ") == 1);
        CHECK(log.count("nonsense") == 1);
        REQUIRE(s.renderer.prepare().size() == 1);
        CHECK(s.renderer.prepare()[0].starts_with(file.string() + ":4: "));

        write_text(file, as_on_windows("// Grün\nvec4 shade(Pixel p) {\n    return image(p.uv).grba;\n}"));
        material.reload();
        CHECK(unless_all(s.shoot(), green) == "");
        CHECK(s.renderer.prepare().empty());

        write_text(file, "vec4 shade(Pixel p) {\n    return image(p.uv);\n\n\n");
        material.reload();
        s.shoot();
        reset_device();
        CHECK(unless_all(s.shoot(), green) == "");
        CHECK(log.count("glow.glsl:2: ") == 1);
        CHECK(log.count("glow.glsl") == 2);

        std::filesystem::remove(file);
        CHECK_ERROR(not_found, "glow.glsl", material.reload());
        write_text(file, "vec4 shade(Pixel p) { return image(p.uv).gbra; }");
        std::filesystem::last_write_time(file,
                                         std::filesystem::last_write_time(file) + std::chrono::seconds(5));
        std::this_thread::sleep_for(std::chrono::milliseconds(260));
        CHECK(unless_all(s.shoot(), blue) == "");

        s.engine.define_material({.name = "empty", .source = "float other() { return 1.0; }"});
        s.engine.define_material(
            {.name = "keyword", .source = "vec4 shade(Pixel p) { return vec4(1.0); }", .params = {{"for"}}});
        const std::vector<std::string> mistakes = s.renderer.prepare();
        REQUIRE(mistakes.size() == 2);
        CHECK(mistakes[0].find("vec4 shade(Pixel p)") != std::string::npos);
        CHECK(mistakes[1].starts_with("keyword:1: a parameter"));
    });
}

}  // namespace strata::test
