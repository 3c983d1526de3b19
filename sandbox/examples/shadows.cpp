// A lit layer with a normal map, a torch, a beam, and boulders that cast shadows.
// Carry the torch with the arrows.
#include <strata/strata.hpp>

using namespace strata;

int main() {
    Engine engine;
    const Image paving = engine.load_image("assets/lights/floor.png");
    engine.set_normal_map(paving, engine.load_image("assets/lights/floor-normals.png"));

    const ObjectType floor = engine.define({.name = "floor", .image = paving, .origin = {0, 0}});
    const ObjectType player =
        engine.define({.name = "player",
                       .image = engine.load_image("assets/player.png").region({0, 0}, {24, 32}),
                       .components = {TopDown{.max_speed = 120}, KeepInside{}}});
    // An Occluder casts a shadow in the shape that it collides with.
    const ObjectType boulder =
        engine.define({.name = "boulder",
                       .image = engine.load_image("assets/plants.png").region({147, 9}, {18, 15}),
                       .shape = Shape::circle(),
                       .components = {Solid{}, Occluder{}}});
    const ObjectType lamp = engine.define({.name = "lamp", .collides = false});

    // A lit layer is as dark as the ambient light, except where a Light reaches it.
    const Rect yard{{0, 0}, paving.size()};
    const Layout level = engine.add_layout({.name = "level", .bounds = yard, .ambient = {24, 28, 60}});
    const Layer ground = level.add_layer({.name = "ground", .lit = true});
    level.camera().set_zoom(2);
    ground.spawn(floor, {0, 0});
    for (int nth = 0; nth < 9; ++nth)
        ground.spawn(boulder, yard.center() + heading(40 * nth) * Vec2{100, 70});

    // A light needs an instance of its own. As a child, it goes where the player goes.
    const Instance hero = ground.spawn(player, yard.center());
    const Instance torch = ground.spawn(lamp, hero.position());
    torch.add(
        Light({.radius = 190, .color = {255, 180, 100}, .intensity = 1.4, .height = 48, .softness = 4}));
    torch.add(Sine{.property = SineProperty::scale, .period = 0.4, .magnitude = 0.02});
    torch.set_parent(hero);

    // A cone points along its instance's angle.
    const Instance beam = ground.spawn(lamp, {40, 40});
    beam.add(Light({.radius = 420, .color = {80, 170, 255}, .cone = 30, .height = 120, .softness = 3}));
    start_tween(beam, {.angle = 80, .duration = 4, .ease = Ease::sine_in_out},
                {.times = forever, .ping_pong = true});

    add_label(level, "Arrows: walk", {.panel = true}, {.anchor = Anchor::top});
    App(engine, {.title = "Shadows"}).run();
}
