// Rabbits that sleep while they are far from the camera, and a minimap that shows who is awake.
// Walk with the arrows.
#include <strata/formats.hpp>
#include <strata/strata.hpp>

using namespace strata;

int main() {
    Engine engine({.viewport = {427, 240}});
    const Sheet sheet = load_sheet(engine, "assets/open_world/sprites.json");
    // A sleeper's behaviours, timers and clips stand still, and cost nothing.
    const ObjectType rabbit = engine.define(
        {.name = "rabbit",
         .components = {Animator(sheet.clips, "rabbit walking"), Wrap{}, SleepWhenFar{.distance = 40}}});
    const ObjectType dot = engine.define({.name = "dot", .size = {40, 40}, .components = {RectGraphic{}}});

    const Rect field{{0, 0}, {2400, 1600}};
    const Layout level = engine.add_layout({.name = "level", .bounds = field});
    const Layer ground = level.add_layer({.name = "ground"});
    const Layer dots = level.add_layer({.name = "dots", .collides = false});
    const Layer hud = level.add_layer({.name = "hud", .parallax = {0, 0}, .zoom_rate = 0});
    const Image meadow = engine.load_image("assets/examples/meadow.png");
    ground.spawn(engine.define({.name = "meadow", .image = meadow}), field.center(), {.size = field.size()})
        .add(TiledBackground{});

    // Each rabbit has a dot as its child, on a layer that only the minimap draws.
    for (int made = 0; made < 800; ++made) {
        const Instance one = ground.spawn(rabbit, level.random().point_in(field));
        one.set_flip(one.add(Velocity{.linear = level.random().direction() * 25.0}).linear.x < 0, false);
        const Instance mark = dots.spawn(dot, one.position());
        mark.set_tint({255, 220, 90});
        mark.set_parent(one);
    }
    on_sleep(level, dot, [](Instance mark) { mark.set_tint({70, 84, 150}); });
    on_wake(level, dot, [](Instance mark) { mark.set_tint({255, 220, 90}); });

    const Instance hero = ground.spawn(engine.define({.name = "dog"}), field.center());
    hero.add(Animator(sheet.clips, "dog"));
    hero.add(TopDown{.max_speed = 200});
    hero.add(KeepInside{});
    hero.add(CameraFollow{.smoothing = 0.15});

    // A second camera draws the dots into an image, which the HUD shows.
    const Image map = engine.make_target("minimap", {120, 80});
    hud.spawn(engine.define({.name = "minimap", .image = map, .origin = {1, 1}}), {421, 234});
    const Camera overview = level.add_camera();
    overview.set_keeps_awake(false);
    overview.set_center(field.center());
    overview.set_zoom(120 / field.size().x);

    const Instance status = add_label(hud, "", {.panel = true}, {.anchor = Anchor::top});
    level.set_views({{.layers = {ground, hud}},
                     {.camera = overview, .layers = {dots}, .into = map, .background = Color{16, 19, 42}}});
    level.on_tick([=](double) {
        const TopDown& legs = hero.get<TopDown>();
        hero.set_flip(legs.facing.x < 0, false);
        play_clip(hero, legs.velocity != Vec2{} ? "dog walking" : "dog");
        const std::size_t asleep = level.count_asleep<Velocity>();
        status.get<Label>().say("Arrows: walk    Asleep: " + std::to_string(asleep) + " of 800");
    });

    App(engine, {.title = "Sleep", .size = {854, 480}}).run();
}
