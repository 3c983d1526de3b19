// Lights, effects and composition together with saves and hashes.
#include "sdl/light_model.hpp"
#include "support/saved_game.hpp"

namespace strata::test {
namespace {

struct LookAssets {
    LookAssets(Studio& s, const std::vector<Param>& params)
        : image(quarters(s)), target(s.engine.make_target("mirror", {16, 12})),
          material(s.engine.define_material(
              {.name = "own",
               .source = "vec4 shade(Pixel p) { return image(p.uv) * extra(p.uv) * gain; }",
               .params = params,
               .images = {{"extra"}}})) {}

    Image image, target;
    Material material;
};

}  // namespace

TEST_CASE("lights, effects, masks and targets look the same after loading, and change no hash") {
    Snapshot snapshot;
    Picture picture;
    {
        Studio s(gl_painter);
        const LookAssets assets(s, {{"gain", 1}, {"dropped", Vec2{}}});
        const Layer top = s.layout.add_layer({}), mask = s.layout.add_layer({.visible = false});
        const Instance ground = s.put(assets.image, {{0, 0}, {64, 48}}),
                       wall = s.put({}, {{30, 20}, {34, 28}});
        const Instance lamp = s.layer.spawn(s.sprite, {20, 24});
        s.put(top, assets.target, {{0, 0}, {32, 24}});
        s.put(mask, assets.image, {{4, 4}, {60, 20}});
        const std::uint64_t hash = state_hash(s.engine);

        s.layout.set_ambient({90, 20, 60});
        s.layer.set_lit(true);
        lamp.add(Light({50, {255, 200, 90}, 1.5, 200, 20, 3}));
        wall.add(Occluder{});
        ground.add(
            Effect(assets.material,
                   {{"gain", 0.8}, {"dropped", Vec2{1, 2}}, {"extra", assets.image.region({1, 1}, {1, 1})}}));
        top.set_effects({Effect(s.engine.material("adjust"), {{"hue", 70}})});
        top.set_mask(mask);
        top.set_clip(Rect{{8, 0}, {64, 48}});
        top.set_blend(Blend::screen);
        s.layout.set_views({{.effects = {Effect(s.engine.material("vignette"), {{"color", blue}})}},
                            {.layers = {s.layer}, .into = assets.target, .background = green}});
        s.renderer.draw(s.layout);
        picture = read_picture(s.sdl);
        CHECK(state_hash(s.engine) == hash);
        snapshot = take_snapshot(s.layout);
        CHECK(take_snapshot(restore_snapshot(s.engine, snapshot)) == snapshot);
        check_damage_is_survived(s.engine, snapshot);
    }
    Studio s(gl_painter);
    const LogCapture log;
    {
        Studio lacking("software");
        quarters(lacking);
        lacking.engine.make_target("mirror", {16, 12});
        CHECK_ERROR(not_found, "no material named \"own\"", restore_snapshot(lacking.engine, snapshot));
    }
    const LookAssets assets(s, {{"added", 3}, {"gain", 1}});
    s.renderer.draw(restore_snapshot(s.engine, snapshot));
    CHECK(read_picture(s.sdl).pixels == picture.pixels);
    CHECK(log.count("\"dropped\", which the material \"own\" no longer takes") == 1);
}

}  // namespace strata::test
