// A world of three Tiled maps that come and go as you run, and a door to a cave. Coins stay taken in both.
// The arrows run, Space jumps, and Down goes through a door.
#include <strata/formats.hpp>
#include <strata/strata.hpp>

using namespace strata;

int main() {
    Engine engine({.viewport = {427, 240}});
    const ObjectType hero = engine.define({.name = "hero", .shape = Shape::box({{0.25, 0.1}, {0.75, 1}})});
    const ObjectType coin = engine.define({.name = "coin"});
    const ObjectType door = engine.define({.name = "door"});
    const ObjectType valley = engine.define(
        {.name = "valley", .image = engine.load_image("assets/examples/valley.png"), .origin = {0, 0}});
    engine.input().define_action("enter", {Key::down, Key::s, PadButton::west});

    // CameraFollow also keeps the hero in the layout when the map that he came with leaves.
    const auto prepare = [=](Instance object, const LevelObject&) {
        if (!object.is(hero)) return;
        object.add(Platformer{.max_speed = 140, .jump_speed = 340, .gravity = 900, .jump_cut = 0.5});
        object.add(CameraFollow{.smoothing = 0.15});
        object.add(KeepInside{});
    };
    LevelOptions options{.solid_layers = {"ground"}, .on_object = prepare};

    // The cave is a layout of its own.
    const Level cave = load_level(engine, "assets/examples/cave.tmx", options);
    cave.layout.set_bounds(cave.bounds);

    // The stream places the maps that are near the camera, and remembers what has changed in the others.
    const char* const world = "assets/examples/hills.world";
    const Layout hills = engine.add_layout({.name = "hills"});
    engine.go_to(hills);
    hills.add_layer({.name = "backdrop", .parallax = {0, 0}}).spawn(valley, {0, 0});
    hills.add_layer({.name = "ground"});  // the maps use this, which puts them in front of the backdrop
    options.background = false;
    define_stream(engine, "hills", world, {.stream = {.distance = 100}, .levels = options});
    add_stream(hills, "hills");
    const std::vector<LevelInfo> maps = level_infos(world);
    hills.set_bounds(Rect{maps.front().bounds.min, maps.back().bounds.max});

    for (const Layout layout : {hills, cave.layout}) {
        add_label(layout, "Arrows: run    Space: jump    Down: enter a door", {.panel = true},
                  {.anchor = Anchor::top});
        layout.on_collision(hero, coin, [](Instance, Instance found) { found.destroy(); });
    }

    // One system serves both layouts.
    Vec2 way_back{};
    const auto use_doors = [&](Layout layout, double) {
        layout.each(hero, [&](Instance player) {
            player.set_flip(player.get<Platformer>().facing < 0, false);
            if (!engine.input().pressed("enter") || !player.first_overlap(door)) return;
            const bool goes_in = layout == hills;
            if (goes_in) way_back = player.position();
            engine.go_to(goes_in ? cave.layout : hills,
                         {.transition = Transition::fade(0.5),
                          .carry = {player},
                          .position = goes_in ? cave.object("door").position() : way_back});
        });
    };
    engine.add_system(use_doors, Phase::update);

    App(engine, {.title = "Rooms", .size = {854, 480}}).run();
}
