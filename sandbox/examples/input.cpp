// Actions that work from keys, the mouse, a gamepad and touch, and that the player can rebind.
// The arrows fly, Space dashes, a click teleports, and R chooses another control for the dash.
#include <strata/formats.hpp>
#include <strata/strata.hpp>

using namespace strata;

int main() {
    Engine engine({.viewport = {427, 240}});
    const Input input = engine.input();
    input.define_vector("move", VectorDef::standard());  // arrows, WASD, left stick and direction pad
    input.define_action("dash", {Key::space, PadButton::south});
    input.define_action("rebind", {Key::r, PadButton::start});

    const Sheet sheet = load_sheet(engine, "assets/survivors/sprites.json");
    const ObjectType thing = engine.define({.name = "thing"});
    const ObjectType night =
        engine.define({.name = "night", .image = engine.load_image("assets/night.png"), .origin = {0, 0}});
    const ObjectType witch = engine.define({.name = "witch", .image = sheet.frame("witch 0").image});
    const Layout level = engine.add_layout({.name = "level"});
    const Layer sky = level.add_layer({.name = "sky"});
    sky.spawn(night, {0, 0});
    const Instance hero = sky.spawn(witch, {90, 160}, {.size = {42, 44}});
    hero.add(Wrap{});

    // These two show only once the screen has been touched.
    sky.spawn(thing, {50, 190}, {.size = {64, 64}}).add(TouchStick({.vector = "move"}));
    sky.spawn(thing, {380, 195}, {.size = {44, 44}}).add(TouchButton({.action = "dash", .label = "Dash"}));

    const Instance help = add_label(level, "", {.panel = true}, {.anchor = Anchor::top});
    bool rebinding = false;
    level.on_tick([&](double dt) {
        if (rebinding) {
            help.get<Label>().say("Press a key or a button for the dash");
            const std::optional<Control> control = input.pressed_control();
            if (control) input.rebind("dash", *control);  // the other devices keep theirs
            rebinding = !control;
            return;
        }
        rebinding = input.pressed("rebind");
        std::string dash;
        for (const Control control : input.bindings("dash"))
            dash += (dash.empty() ? "" : " or ") + input.display_name(control);
        help.get<Label>().say("Arrows: fly    Click: teleport\n" + dash + ": dash    R: rebind it");

        const Vec2 way = input.vector("move");
        hero.move_by(way * (input.down("dash") ? 320.0 : 110.0) * dt);
        if (way.x != 0) hero.set_flip(way.x < 0, false);
        if (input.pressed(MouseButton::left)) hero.teleport(input.pointer(sky));

        if (!input.down("dash") || find_timer(hero, "trail")) return;
        start_timer(hero, 0.06, "trail");
        const Instance ghost = sky.spawn(witch, hero.position(), {.size = hero.size()});
        ghost.set_flip(hero.flip().x, false);
        ghost.set_flash({120, 200, 255, 160});
        ghost.move_below(hero);
        ghost.add(Fade{.out = 0.6});
    });

    App(engine, {.title = "Input", .size = {854, 480}}).run();
}
