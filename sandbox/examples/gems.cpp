// A whole small game: types, layers, built-in behaviours and a collision event.
// Walk about with the arrows, and collect the gems.
#include <strata/strata.hpp>

using namespace strata;

int main() {
    Engine engine;
    const Image heroes = engine.load_image("assets/player.png");
    const Image gems = engine.load_image("assets/gems-gold.png");

    // A type is what its instances start as. TopDown makes one walk by arrows, WASD or a gamepad.
    const ObjectType player = engine.define(
        {.name = "player",
         .image = heroes.region({0, 0}, {24, 32}),
         .size = {48, 64},
         .components = {TopDown{.max_speed = 260}, KeepInside{}, CameraFollow{.smoothing = 0.2}}});
    const ObjectType gem = engine.define(
        {.name = "gem",
         .image = gems.region({96, 0}, {48, 48}),
         .size = {32, 32},
         .shape = Shape::circle(),
         .components = {
             Sine{.property = SineProperty::y, .period = 1.5, .magnitude = 3, .random_phase = true}}});
    const ObjectType meadow = engine.define({.name = "meadow",
                                             .image = engine.load_image("assets/examples/meadow.png"),
                                             .components = {TiledBackground({.tile_scale = {2, 2}})}});
    const ObjectType label = engine.define({.name = "label"});

    const Layout level = engine.add_layout({.name = "level", .bounds = Rect{{0, 0}, {1200, 800}}});
    level.add_layer({.name = "grass"}).spawn(meadow, {600, 400}, {.size = {1200, 800}});
    const Layer ground = level.add_layer({.name = "ground", .y_sort = true});
    const Layer hud = level.add_layer({.name = "hud", .parallax = {0, 0}, .collides = false});
    for (int made = 0; made < 30; ++made) ground.spawn(gem, level.random().point_in({{40, 40}, {1160, 760}}));
    ground.spawn(player, {600, 400});
    const Instance score = hud.spawn(label, {16, 12});
    score.add(Text("Collect the gems with the arrows", {.scale = 2, .outline = Color{18, 48, 46}}));

    level.on_collision(player, gem, [=](Instance, Instance found) {
        found.destroy();
        const std::size_t left = level.count(gem);
        score.get<Text>().set_text(left == 0 ? "You found them all!"
                                             : "Walk with the arrows: " + std::to_string(left) + " to go");
    });

    App(engine, {.title = "Gems"}).run();
}
