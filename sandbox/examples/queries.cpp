// Collision queries: rays stop at the gems' true shapes, and a circle finds what is near.
// Move the mouse to move the lamp, and click to destroy the gems in its circle.
#include <strata/strata.hpp>

using namespace strata;

int main() {
    Engine engine({.viewport = {427, 240}});
    const Image sheet = engine.load_image("assets/gems-blue.png");
    const Family gems = engine.family("gems");

    // A shape is given in fractions of the instance's size, so it turns and grows with the picture.
    const auto define_gem = [&](const std::string& name, int column, Shape shape) {
        const Image image = sheet.region({48 * column, 0}, {48, 48});
        return engine.define({.name = name, .image = image, .shape = shape, .families = {gems}});
    };
    const Shape six_sides =
        Shape::polygon({{0.5, 0}, {0.93, 0.25}, {0.93, 0.75}, {0.5, 1}, {0.07, 0.75}, {0.07, 0.25}});
    const std::array kinds{define_gem("ball", 0, Shape::circle()), define_gem("box", 1, Shape::box()),
                           define_gem("hexagon", 2, six_sides)};

    const Layout level = engine.add_layout({.name = "level", .background = {16, 19, 42}});
    const Layer layer = level.add_layer({.name = "gems"});
    Random& random = level.random();
    for (int nth = 0; nth < 18; ++nth) {
        const Vec2 place = Vec2{38 + nth % 6 * 70, 58 + nth / 6 * 72} + random.direction() * 10.0;
        layer.spawn(random.pick(kinds), place, {.size = Vec2(random.uniform(20, 34))})
            .add(Velocity{.angular = random.uniform(-40, 40)});
    }

    constexpr double reach = 50;
    const Input input = engine.input();
    Vec2 lamp{213, 95};
    std::vector<Vec2> ends;
    level.on_tick([&](double) {
        if (Rect{{0, 0}, engine.screen_size()}.contains(input.pointer())) lamp = input.pointer(layer);

        ends.clear();
        for (int degrees = 0; degrees < 360; degrees += 4) {
            const Vec2 end = lamp + heading(degrees) * 500.0;
            const std::optional<RayHit> hit = level.raycast(lamp, end, gems);
            ends.push_back(hit ? hit->point : end);
        }

        level.each(gems, [](Instance gem) { gem.set_flash({255, 255, 255, 0}); });
        level.query_circle(lamp, reach, gems, [&](Instance gem) {
            gem.set_flash({255, 90, 90, 150});
            if (input.pressed(MouseButton::left)) gem.destroy();
        });
    });

    layer.spawn(engine.define({.name = "rays"}), {}).add(CustomGraphic([&](Canvas& canvas) {
        for (const Vec2 end : ends) {
            canvas.draw_line(lamp, end, 0.5, {255, 220, 120, 110});
            canvas.fill_circle(end, 1.5, {255, 240, 180});
        }
        canvas.draw_ellipse(Rect::around(lamp, Vec2(2 * reach)),
                            {.fill = {255, 90, 90, 24}, .outline = {255, 120, 110}, .outline_width = 1});
    }));

    add_label(level, "Mouse: move the lamp    Click: destroy the red gems", {.panel = true},
              {.anchor = Anchor::top});
    App(engine, {.title = "Queries", .size = {854, 480}}).run();
}
