// A level from Tiled, to run and jump in. Open assets/examples/ledges.tmx in the editor to change it.
// The arrows run, and Space jumps.
#include <strata/formats.hpp>
#include <strata/strata.hpp>

using namespace strata;

int main() {
    Engine engine({.viewport = {427, 240}});

    // An object in the map becomes an instance of the type that its class names.
    const ObjectType hero = engine.define({.name = "hero", .shape = Shape::box({{0.25, 0.1}, {0.75, 1}})});
    const ObjectType coin = engine.define({.name = "coin"});
    const Level level = load_level(engine, "assets/examples/ledges.tmx");

    // The tiles' shapes are drawn in Tiled. A component says what they do.
    level.tilemap("ground").add<Solid>();
    level.tilemap("planks").add<JumpThrough>();
    level.layout.set_bounds(level.bounds);

    // It is an ordinary layout, so the game can add layers of its own.
    const ObjectType valley = engine.define(
        {.name = "valley", .image = engine.load_image("assets/examples/valley.png"), .origin = {0, 0}});
    const Layer backdrop = level.layout.add_layer({.name = "backdrop", .parallax = {0, 0}});
    backdrop.spawn(valley, {0, 0});
    backdrop.move_to_bottom();

    const Instance player = level.object("start");
    player.add(Platformer{.max_speed = 140,
                          .jump_speed = level.properties.get<double>("jump_speed"),
                          .gravity = 900,
                          .jump_cut = 0.5});
    player.add(KeepInside{});
    player.add(CameraFollow{.smoothing = 0.15});
    level.layout.on_tick([=](double) { player.set_flip(player.get<Platformer>().facing < 0, false); });
    level.layout.on_collision(hero, coin, [](Instance, Instance found) {
        found.set_collides(false);
        found.add(Fade{.out = 0.3});
        start_tween(found, {.y = -16, .relative = true, .duration = 0.3});
    });

    add_label(level.layout, "Arrows: run    Space: jump", {.panel = true}, {.anchor = Anchor::top});
    App(engine, {.title = "A Tiled level", .size = {854, 480}}).run();
}
