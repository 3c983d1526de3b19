// Bullets that bounce off solids and hit their targets, and a turret that aims them by itself.
// Aim with the mouse, and hold its button to fire.
#include <strata/formats.hpp>
#include <strata/strata.hpp>

using namespace strata;

int main() {
    Engine engine({.viewport = {427, 240}});
    const Sheet sheet = load_sheet(engine, "assets/survivors/sprites.json");
    const ObjectType witch = engine.define({.name = "witch", .components = {Animator(sheet.clips, "witch")}});
    const ObjectType moon = engine.define({.name = "moon", .image = sheet.frame("moon 0").image});
    const ObjectType ghost =
        engine.define({.name = "ghost", .components = {Animator(sheet.clips, "ghost"), Wrap{}}});
    const ObjectType grave =
        engine.define({.name = "grave", .image = sheet.frame("grave 1").image, .components = {Solid{}}});
    // A bullet flies along its instance's angle, and misses nothing on its way however fast it is.
    const Bullet flight{.speed = 220, .range = 400, .at_solid = AtSolid::bounce, .targets = ghost};
    const ObjectType bolt =
        engine.define({.name = "bolt", .components = {Animator(sheet.clips, "bolt"), flight}});

    const Layout level = engine.add_layout({.name = "level"});
    const Layer ground = level.add_layer({.name = "ground"});
    const Vec2 middle{213, 130};
    const Image lawn = engine.load_image("assets/survivors/ground.png");
    ground.spawn(engine.define({.name = "lawn", .image = lawn, .collides = false}), middle);
    for (int nth = 0; nth < 16; ++nth) ground.spawn(grave, middle + heading(22.5 * nth) * Vec2{150, 85});

    const auto send_ghost = [=] {
        const Vec2 way = level.random().direction();
        ground.spawn(ghost, middle - way * Vec2{200, 110}).add(Velocity{.linear = rotated(way, 30) * 25.0});
    };
    for (int made = 0; made < 24; ++made) send_ghost();
    level.on_collision(bolt, ghost, [=](Instance, Instance victim) {
        victim.set_collides(false);
        start_tween(victim, {.scale = Vec2(2.5), .opacity = 0, .duration = 0.3}).then_destroy();
        send_ghost();
    });

    // A timer that is still running says that the wand is not ready.
    const Input input = engine.input();
    const Instance hero = ground.spawn(witch, middle);
    level.on_tick([=](double) {
        const Vec2 aim = input.pointer(ground) - middle;
        hero.set_flip(aim.x < 0, false);
        if (!input.down(MouseButton::left) || find_timer(hero, "reload")) return;
        for (const double fan : {-12, 0, 12}) ground.spawn(bolt, middle, {.angle = angle_of(aim) + fan});
        start_timer(hero, 0.15, "reload");
    });

    // Knowing how fast its shots fly, a turret aims ahead of its target.
    const Instance tower = ground.spawn(moon, {130, 110});
    tower.add(Turret{.targets = ghost, .range = 120, .reload_time = 0.6, .shot_speed = flight.speed});
    on_shoot(tower, [=](Instance) { ground.spawn(bolt, tower.position(), {.angle = tower.angle()}); });

    add_label(level, "Mouse: aim    Hold its button: fire", {.panel = true}, {.anchor = Anchor::top});
    App(engine, {.title = "Bullets", .size = {854, 480}}).run();
}
