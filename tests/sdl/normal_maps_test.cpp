#include "sdl/gl_rig.hpp"
#include "sdl/light_model.hpp"
#include "support/log_capture.hpp"

namespace strata::test {
namespace {

// Leaning right, up, left and down.
constexpr std::array leaning{Color{218, 128, 218}, Color{128, 200, 232}, Color{40, 128, 218},
                             Color{150, 60, 230}};

Vec2 tilt_of(Color normal) {
    return Vec2{normal.r - 128, 128 - normal.g} / 127.0;
}

Image plaster(Studio& s) {
    return image_of(s, {2, 2}, [](int, int) { return floor_color; });
}

}  // namespace

TEST_CASE("normal maps follow the formula, and turn and flip with their sprites") {
    on_each_gl_painter([](Studio& s) {
        lay_floor(s);
        LightModel model{.lamps = {{{20, 10}, {.radius = 80, .height = 40}}}};
        put_light(s, model.lamps[0].at, model.lamps[0].def);
        const Image image = plaster(s);
        const Instance bumpy = s.put(image, {{20, 12}, {44, 36}});
        s.put(s.solid(floor_color), {{30, 30}, {50, 40}});
        CHECK(model.mismatch(s.shoot(), floor_color) == "");

        s.engine.set_normal_map(image, s.engine.make_image({2, 2}, leaning));
        const auto check = [&](double angle, Vec2 flip) {
            bumpy.set_angle(angle);
            bumpy.set_flip(flip.x < 0, flip.y < 0);
            const auto expected = [&](int x, int y) -> std::optional<Color> {
                const Vec2 own = rotated(Vec2{x, y} + 0.5 - bumpy.position(), -angle) * flip;
                const Vec2 reach = glm::abs(own);
                const bool is_covered = x >= 30 && x < 50 && y >= 30 && y < 40;
                if (is_covered || std::max(reach.x, reach.y) > 12.1) return model.at(x, y, floor_color);
                if (std::min(reach.x, reach.y) < 0.1 || std::max(reach.x, reach.y) > 11.9)
                    return std::nullopt;
                const Color normal = leaning[(own.x > 0 ? 1U : 0U) + (own.y > 0 ? 2U : 0U)];
                return model.at(x, y, floor_color, rotated(tilt_of(normal) * flip, angle));
            };
            CHECK(s.shoot().mismatch(expected, 5) == "");
        };
        check(0, {1, 1});
        check(35, {-1, 1});
        reset_device();
        check(200, {1, -1});
        bumpy.add(Effect(s.engine.material("adjust")));
        check(0, {1, 1});
        check(125, {-1, 1});

        s.engine.set_normal_map(image, {});
        CHECK(model.mismatch(s.shoot(), floor_color) == "");
    });
}

TEST_CASE("regions, tiles and repeats inherit a normal map, and follow its pixels") {
    on_each_gl_painter([](Studio& s) {
        s.layer.set_lit(true);
        LightModel model{.lamps = {{{32, 0}, {.radius = 90}}}};
        put_light(s, model.lamps[0].at, model.lamps[0].def);
        const Image image = plaster(s), normals = s.engine.make_image({2, 2}, leaning);
        s.engine.set_normal_map(image, normals);
        s.put(image.region({1, 1}, {1, 1}), {{0, 0}, {16, 48}});
        s.put(image.region({0, 1}, {1, 1}), {{16, 0}, {32, 48}}).add(TiledBackground());
        s.layer.spawn(s.engine.define({.name = "map"}), {32, 0})
            .add(Tilemap(
                {.tileset = Tileset({"", {{.image = image.region({0, 0}, {1, 1}), .size = {16, 16}}}})}))
            .fill({{0, 0}, {2, 3}}, {.id = 1, .transpose = true});
        std::array tilts{tilt_of(leaning[3]), tilt_of(leaning[2]), Vec2{0, tilt_of(leaning[0]).x}};
        const auto expected = [&](int x, int y) {
            return model.at(x, y, floor_color, tilts.at(std::min(x / 16, 2)));
        };
        CHECK(s.shoot().mismatch(expected, 5) == "");

        normals.set_pixels({1, 1}, {1, 1}, std::array{leaning[1]});
        tilts[0] = tilt_of(leaning[1]);
        CHECK(s.shoot().mismatch(expected, 5) == "");
    });
}

TEST_CASE("without shaders, lights are flat and effects are left out, with one warning") {
    for (const Driver driver : {geometry_painter, Driver{"software", Shaders::automatic}}) {
        Studio s(driver);
        const LogCapture log;
        lay_floor(s);
        LightModel model{.lamps = {{{20, 10}, {.radius = 80}}}};
        put_light(s, model.lamps[0].at, model.lamps[0].def);
        const Image image = plaster(s);
        s.engine.set_normal_map(image, s.engine.make_image({2, 2}, leaning));
        s.put(image, {{20, 12}, {44, 36}}).add(Effect(s.engine.material("outline")));
        s.layer.set_effects({Effect(s.engine.material("blur"))});
        const View view{.effects = {Effect(s.engine.material("vignette"))}};
        for (int frame = 0; frame < 3; ++frame) CHECK(model.mismatch(s.shoot(view), floor_color) == "");
        CHECK(s.renderer.prepare().empty());
        CHECK(log.count("warning") == 1);
        CHECK(log.count("Shaders::") == 1);
    }
}

}  // namespace strata::test
