// Parents and children: moons that circle planets that circle a star, with no arithmetic for any orbit.
// Left and Right move the star, and Up and Down scale it. A click destroys a body with its children.
#include <strata/strata.hpp>

using namespace strata;

int main() {
    Engine engine({.viewport = {427, 240}});
    const Layout level = engine.add_layout({.name = "level"});
    const Layer space = level.add_layer({.name = "space"});
    const Image night = engine.load_image("assets/night.png");
    space.spawn(engine.define({.name = "night", .image = night, .origin = {0, 0}}), {0, 0});

    const ObjectType body = engine.define({.name = "body", .shape = Shape::circle()});
    const CircleGraphic ring({.fill = {0, 0, 0, 0}, .outline = {78, 85, 126}, .outline_width = 0.5});
    const ObjectType orbit = engine.define({.name = "orbit", .components = {ring}});
    const auto add_body = [&](const std::string& color, int column, double size) {
        const Instance made = space.spawn(body, {213, 134}, {.size = Vec2(size)});
        made.set_image(engine.load_image("assets/gems-" + color + ".png").region({48 * column, 0}, {48, 48}));
        return made;
    };

    // An orbit is a child of its centre, and turns. Its own child, the satellite, goes round with it.
    const auto put_in_orbit = [&](Instance satellite, Instance center, double radius, double speed) {
        const Instance wheel = space.spawn(orbit, center.position(), {.size = Vec2(2 * radius)});
        wheel.set_parent(center);
        wheel.add(Velocity{.angular = speed});
        wheel.move_below(center);
        satellite.set_parent(wheel);
        satellite.set_local_position(level.random().direction() * radius);
        return satellite;
    };
    const Instance star = add_body("gold", 3, 40);
    put_in_orbit(add_body("red", 0, 12), star, 34, 70);
    const Instance planet = put_in_orbit(add_body("blue", 0, 22), star, 76, 24);
    put_in_orbit(add_body("gold", 0, 8), planet, 22, 120);
    const Instance giant = put_in_orbit(add_body("red", 2, 26), star, 130, -10);
    put_in_orbit(add_body("blue", 1, 8), giant, 21, 150);
    put_in_orbit(add_body("gold", 2, 9), giant, 33, -80);

    // Only the star is moved and scaled here.
    const Input input = engine.input();
    input.define_vector("move", VectorDef::standard());
    level.on_tick([=](double dt) {
        const Vec2 way = input.vector("move");
        star.move_by({way.x * 120 * dt, 0});
        star.set_scale(Vec2(std::clamp(star.scale().x - way.y * dt, 0.3, 3.0)));
        const Instance picked = level.top_at(input.pointer(), Filter(body).except(star));
        if (picked && input.pressed(MouseButton::left)) picked.destroy();
    });

    add_label(level, "Arrows: move and scale    Click: destroy a planet", {.panel = true},
              {.anchor = Anchor::top});
    App(engine, {.title = "The hierarchy", .size = {854, 480}}).run();
}
