#include "games/kit/style.hpp"

#include "games/kit/game_menu.hpp"

#include <strata/ttf.hpp>

using namespace strata;

namespace sandbox {

const Style& load_style(const GameContext& context) {
    Engine& engine = context.engine;
    auto& style = engine.state<Style>();
    if (style.audio != nullptr) return style;
    register_unsaved<Style>(engine, "kit.Style");

    const Font& display = load_font(engine, "display", context.assets / "ui" / "display.ttf", {.size = 16});
    style = {.title = {.font = &display,
                       .scale = 3,
                       .color = ink::gold,
                       .align = Align::center,
                       .vertical_align = VerticalAlign::center,
                       .outline = ink::night,
                       .shadow = ink::night,
                       .shadow_offset = {0, 2}},
             .label = {.font = &display,
                       .color = ink::white,
                       .vertical_align = VerticalAlign::center,
                       .outline = ink::night},
             .small = {.font = &builtin_font(engine),
                       .color = ink::white,
                       .vertical_align = VerticalAlign::center,
                       .outline = ink::night},
             .move = context.audio.load_sound(context.assets / "ui" / "move.wav"),
             .confirm = context.audio.load_sound(context.assets / "ui" / "confirm.wav"),
             .audio = &context.audio};
    engine.define({.name = "widget", .origin = {0, 0}, .collides = false});
    GameMenu::prepare(engine);
    return style;
}

TextStyle aligned(TextStyle style, Align align) {
    style.align = align;
    return style;
}

Layer add_display_layer(Layout layout, std::string name) {
    return layout.add_layer(
        {.name = std::move(name), .parallax = {0, 0}, .zoom_rate = 0, .collides = false, .pixel_snap = true});
}

Instance add_widget(Layer layer, const Rect& box) {
    return layer.spawn(layer.layout().engine().type("widget"), box.min, {.size = box.size()});
}

Instance add_label(Layer layer, const Rect& box, std::string_view text, const TextStyle& style) {
    const Instance label = add_widget(layer, box);
    label.add(Text(text, style));
    return label;
}

void draw_plate(Canvas& canvas, const Rect& box) {
    // Two crossed rectangles make one with notched corners.
    const auto fill = [&](double inset, Color color) {
        canvas.fill_rect({box.min + Vec2{inset + 2, inset}, box.max - Vec2{inset + 2, inset}}, color);
        canvas.fill_rect({box.min + Vec2{inset, inset + 2}, box.max - Vec2{inset, inset + 2}}, color);
    };
    fill(0, {11, 13, 30});
    fill(2, {93, 101, 125});
    canvas.fill_rect({box.min + Vec2{4, 2}, {box.max.x - 4, box.min.y + 4}}, {180, 189, 199});
    fill(4, {22, 26, 55});
}

}  // namespace sandbox
