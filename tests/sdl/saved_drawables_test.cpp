#include "sdl/studio.hpp"
#include "support/saved_game.hpp"

namespace strata::test {
namespace {

Image saved_pattern(Engine& engine) {
    std::vector<Color> pixels;
    pixels.reserve(36);
    for (std::uint8_t at = 0; at < 36; ++at) pixels.push_back({static_cast<std::uint8_t>(at * 7), at, 200});
    return engine.make_image({6, 6}, pixels);
}

void put_every_drawable(Studio& studio) {
    const Image image = saved_pattern(studio.engine);
    studio.put({}, {{0, 0}, {12, 12}}).add(RectGraphic({red, green, 2}));
    studio.put({}, {{14, 0}, {30, 12}}).add(CircleGraphic({blue, white, 1}));
    studio.put({}, {{32, 2}, {33, 3}}).add(LineGraphic({{{0, 0}, {20, 2}, {9, 9}}, 2, magenta, true}));
    studio.put(image, {{0, 14}, {20, 30}})
        .add(NinePatch({{1, 2, 2, 1}, PatchFill::tile, PatchFill::tile, 2}));
    studio.put(image, {{0, 42}, {9, 48}}).add(TiledBackground({{1, 2}, {2, 1}, true, false}));
    studio.put({}, {{22, 14}, {44, 28}}).add(Text("Hi", {.color = green, .shadow = red}));
    studio.put(image, {{50, 20}, {51, 21}}).add(ParticleEmitter({.rate = 200, .end_color = red, .spin = 90}));
    Tilemap map({Tileset({"tiles", cut_tiles(image, {{3, 3}})}), {{3, 3}}});
    map.fill({{0, 0}, {6, 2}}, {.id = 2, .flip_y = true, .transpose = true});
    studio.put({}, {{2, 32}, {3, 33}}).add(std::move(map));
    for (int tick = 0; tick < 5; ++tick) studio.engine.tick();
}

}  // namespace

TEST_CASE("every drawable looks the same after loading, and drawing or debugging changes no snapshot") {
    Snapshot snapshot;
    Picture picture;
    {
        Studio studio("software");
        put_every_drawable(studio);
        snapshot = take_snapshot(studio.layout);
        const std::uint64_t hash = state_hash(studio.layout);
        picture = studio.shoot();
        CHECK_COLOR(picture.at(6, 6), {255, 0, 0});

        DebugOverlay overlay(studio.engine);
        overlay.set_visible(true);
        for (const Key key : {Key::f4, Key::f5, Key::f6}) overlay.handle_key(key, false);
        studio.renderer.draw(overlay);
        CHECK(take_snapshot(studio.layout) == snapshot);
        CHECK(state_hash(studio.layout) == hash);
        check_damage_is_survived(studio.engine, snapshot);
    }
    Studio studio("software");
    saved_pattern(studio.engine);
    studio.layout = restore_snapshot(studio.engine, snapshot);
    studio.engine.go_to(studio.layout);
    CHECK(take_snapshot(studio.layout) == snapshot);
    CHECK(studio.shoot().pixels == picture.pixels);
}

TEST_CASE_FIXTURE(Scene, "a custom graphic is reported unless it is left out on purpose") {
    layer.spawn(red, {}).add(CustomGraphic([](Canvas&) {}));
    CHECK_ERROR(invalid_argument, "CustomGraphic", take_snapshot(layout));
    register_unsaved<CustomGraphic>(engine, "CustomGraphic");
    CHECK(all_of(restore_snapshot(engine, take_snapshot(layout)))[0].drawable() == nullptr);
}

}  // namespace strata::test
