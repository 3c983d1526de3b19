// Tweens with six kinds of easing, which a timer sends to and fro.
// A click makes a star that swells, spins and fades in a sequence of steps.
#include <strata/strata.hpp>

using namespace strata;

int main() {
    Engine engine({.viewport = {427, 240}});
    const Image gems = engine.load_image("assets/gems-red.png");
    const Image gold = engine.load_image("assets/gems-gold.png");
    const ObjectType ball =
        engine.define({.name = "ball", .image = gems.region({0, 0}, {48, 48}), .size = {24, 24}});
    const ObjectType star = engine.define({.name = "star", .image = gold.region({144, 0}, {48, 48})});
    const ObjectType mark = engine.define({.name = "mark"});
    const Layout level = engine.add_layout({.name = "level", .background = {30, 33, 69}});
    const Layer layer = level.add_layer({.name = "main"});

    const std::vector<std::pair<std::string, Ease>> eases{
        {"linear", Ease::linear},     {"quad_in", Ease::quad_in},         {"sine_in_out", Ease::sine_in_out},
        {"back_out", Ease::back_out}, {"elastic_out", Ease::elastic_out}, {"bounce_out", Ease::bounce_out}};
    double y = 52;
    for (const auto& [name, ease] : eases) {
        layer.spawn(mark, {12, y - 6}).add(Text(name));
        std::vector<Vec2> curve;
        for (int step = 0; step <= 40; ++step) curve.emplace_back(step, -18 * eased(ease, step / 40.0));
        layer.spawn(mark, {80, y + 9}).add(LineGraphic({.points = curve, .color = {130, 220, 247}}));
        layer.spawn(mark, {275, y}, {.size = {160, 2}}).add(RectGraphic({.fill = {70, 78, 120}}));

        // A timer fires for its tag, and ends with its owner.
        const Instance runner = layer.spawn(ball, {195, y});
        const auto run = [runner, how = ease] {
            start_tween(runner, {.x = runner.position().x < 275 ? 355 : 195, .duration = 1.5, .ease = how});
        };
        run();
        repeat_timer(runner, 2, "turn");
        on_timer(runner, "turn", run);
        y += 33;
    }

    const Input input = engine.input();
    level.on_tick([=](double) {
        if (!input.pressed(MouseButton::left)) return;
        const Instance one = layer.spawn(star, input.pointer(layer));
        one.set_scale({0.1, 0.1});
        start_tween_sequence(one, {{.scale = Vec2{1, 1}, .duration = 0.4, .ease = Ease::back_out},
                                   {.angle = 144, .duration = 0.5, .ease = Ease::sine_in_out},
                                   {.scale = Vec2{2, 2}, .opacity = 0, .duration = 0.3}})
            .then_destroy();
    });

    add_label(level, "Click: make a star", {.panel = true}, {.anchor = Anchor::top});
    App(engine, {.title = "Tweens", .size = {854, 480}}).run();
}
