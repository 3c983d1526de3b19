// A platformer's hero: a double jump, planks, a lift and a crate to push.
// The arrows run, Space jumps, and Down with Space drops through a plank.
#include <strata/formats.hpp>
#include <strata/strata.hpp>

using namespace strata;

int main() {
    Engine engine({.viewport = {427, 240}});
    const Sheet actors = load_sheet(engine, "assets/platformer/actors.json");
    const Image tiles = engine.load_image("assets/examples/ledges.png");

    const ObjectType valley = engine.define(
        {.name = "valley", .image = engine.load_image("assets/examples/valley.png"), .origin = {0, 0}});
    const ObjectType turf = engine.define({.name = "turf",
                                           .image = tiles.region({0, 0}, {16, 16}),
                                           .components = {TiledBackground{}, Solid{}}});
    const ObjectType plank = engine.define(
        {.name = "plank", .image = actors.frame("raft 0").image, .components = {JumpThrough{}}});
    // A crate falls as a hero does, but nobody steers it.
    const ObjectType crate =
        engine.define({.name = "crate",
                       .image = load_sheet(engine, "assets/open_world/sprites.json").frame("crate 0").image,
                       .components = {Pushable{.max_speed = 50}, Platformer{.read_input = false}}});
    const ObjectType fox = engine.define({.name = "fox",
                                          .shape = Shape::box({{0.3, 0.2}, {0.7, 1}}),
                                          .components = {Animator(actors.clips, "fox.idle"), KeepInside{}}});

    const Layout level = engine.add_layout({.name = "level"});
    level.add_layer({.name = "valley", .collides = false}).spawn(valley, {0, 0});
    const Layer ground = level.add_layer({.name = "ground"});
    ground.spawn(turf, {216, 232}, {.size = {432, 16}});
    ground.spawn(crate, {250, 200}).add(KeepInside{});
    for (const Vec2 place : {Vec2{130, 185}, Vec2{200, 145}, Vec2{270, 105}}) ground.spawn(plank, place);
    // A floor that moves carries whatever stands on it.
    start_tween(ground.spawn(plank, {360, 205}), {.y = 90, .duration = 2.5, .ease = Ease::sine_in_out},
                {.times = forever, .ping_pong = true});

    const Instance hero = ground.spawn(fox, {50, 200});
    hero.add(
        Platformer{.max_speed = 130, .jump_speed = 320, .gravity = 900, .air_jumps = 1, .jump_cut = 0.5});
    level.on_tick([=](double) {
        const Platformer& body = hero.get<Platformer>();
        hero.set_flip(body.facing < 0, false);
        if (body.on_floor())
            play_clip(hero, body.velocity.x != 0 ? "fox.run" : "fox.idle");
        else
            play_clip(hero, body.falling ? "fox.fall" : "fox.jump");
    });

    add_label(level, "Arrows: run    Space: jump, twice\nDown and Space: drop through a plank",
              {.panel = true}, {.anchor = Anchor::top});
    App(engine, {.title = "A platformer", .size = {854, 480}}).run();
}
