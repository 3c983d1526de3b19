// Hearts, counters, the clock, signs and the title.
#include "games/platformer/world.hpp"

#include <spdlog/fmt/fmt.h>

namespace sandbox::fox {
namespace {

void draw_icon(Canvas& canvas, Image icon, Vec2 middle) {
    canvas.draw_image(icon, Rect::around(middle, Vec2(icon.size()) * zoom));
}

}  // namespace

std::string clock_text(double seconds) {
    const auto whole = static_cast<int>(seconds);
    return fmt::format("{}:{:02}", whole / 60, whole % 60);
}

void Hud::draw(Canvas& canvas) const {
    const Layout layout = instance().layout();
    const Assets& assets = assets_of(layout);
    const auto& progress = layout.state<Progress>();
    const TextStyle& label = layout.engine().state<Style>().label;
    const Vec2 screen = canvas.size();

    for (int heart = 0; heart < full_hearts; ++heart) {
        draw_icon(canvas, assets.picture("heart", heart < progress.hearts ? 1 : 0), {26 + 24 * heart, 24});
    }
    draw_icon(canvas, assets.picture("coin"), {122, 24});
    Text(std::to_string(progress.coins), label).draw(canvas, {{138, 12}, {screen.x, 36}});
    draw_icon(canvas, assets.picture("gem"), {194, 24});
    Text(fmt::format("{}/{}", progress.gems, progress.all_gems), label)
        .draw(canvas, {{212, 12}, {screen.x, 36}});
    Text(clock_text(progress.seconds), aligned(label, Align::right))
        .draw(canvas, {{0, 12}, {screen.x - 16, 36}});

    if (progress.sign) {
        const auto words = progress.sign.get<LevelObject>().properties.get("text", "");
        const Vec2 size = measure_text(layout.engine(), words, label).size + Vec2{36, 20};
        const Rect plate = Rect::around({screen.x / 2, 76}, 2.0 * glm::ceil(size / 2.0));
        draw_plate(canvas, layout.engine().state<Style>(), plate);
        Text(words, aligned(label, Align::center)).draw(canvas, plate);
    }
}

void add_hud(Layout layout) {
    const auto& style = layout.engine().state<Style>();
    const Vec2 screen = layout.engine().config().viewport;
    const Layer display = add_display_layer(layout, "Display");
    add_decal(display, {{0, 0}, screen}).add(Hud{});

    const Layer title = add_display_layer(layout, "Title");
    title.move_below(display);
    const TextStyle line = aligned(style.label, Align::center);
    add_text(title, {{0, 60}, {screen.x, 120}}, "FOXFIRE", style.title);
    add_text(title, {{0, 120}, {screen.x, 140}}, "Light the beacon beyond the hills", line);
    add_text(title, {{0, screen.y - 70}, {screen.x, screen.y - 50}},
             "Arrows: run     Space: jump     Esc: menu", line);
}

void run_hud(Layout layout) {
    const Types& types = assets_of(layout).types;
    auto& progress = layout.state<Progress>();
    layout.on_collision(types.hero, types.sign,
                        [&progress](Instance, Instance sign) { progress.sign = sign; });
    layout.on_separation(types.hero, types.sign, [&progress](Instance, Instance) { progress.sign = {}; });

    // The title stays until the hero sets out.
    const Layer title = layout.layer("Title");
    layout.on_tick(
        [=, &progress](double dt) {
            if (title.opacity() < 1 || progress.hero.position().x > progress.checkpoint.x + 80) {
                title.set_opacity(title.opacity() - 2 * dt);
            }
        },
        Phase::update, 30);
}

}  // namespace sandbox::fox
