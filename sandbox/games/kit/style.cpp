#include "games/kit/style.hpp"

#include "games/kit/game_menu.hpp"

#include <strata/ttf.hpp>

using namespace strata;

namespace sandbox {
namespace {

// A nine-patch: a dark plate with a bevelled rim and notched corners.
Skin make_plate(Engine& engine) {
    const std::array<Color, 5> colors{
        {{0, 0, 0, 0}, {11, 13, 30}, {93, 101, 125}, {180, 189, 199}, {22, 26, 55}}};
    std::vector<Color> pixels;
    for (const std::string_view row :
         {"0111110", "1133311", "1224221", "1244421", "1224221", "1122211", "0111110"}) {
        for (const char digit : row) pixels.push_back(colors.at(static_cast<std::size_t>(digit - '0')));
    }
    return {.image = engine.make_image({7, 7}, pixels), .borders = {3, 3, 3, 3}};
}

Theme make_theme(Engine& engine, const Style& style) {
    const auto playing = [&style](Sound sound) { return [&style, sound] { style.audio->play(sound); }; };
    return {.font = style.label.font,
            .scale = 2,
            .text = ink::white,
            .faint = ink::stone,
            .accent = ink::gold,
            .backdrop = {11, 13, 30, 150},
            .panel = make_plate(engine),
            .button = {},
            .focused = {ink::dusk, ink::gold},
            .pressed = {ink::night, ink::gold},
            .sounds = {.move = playing(style.move),
                       .press = playing(style.confirm),
                       .back = playing(style.confirm)}};
}

void prepare_style(const GameContext& context, Style& style) {
    Engine& engine = context.engine;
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
             .theme = {},
             .move = context.audio.load_sound(context.assets / "ui" / "move.wav"),
             .confirm = context.audio.load_sound(context.assets / "ui" / "confirm.wav"),
             .audio = &context.audio};
    engine.define({.name = "widget", .origin = {0, 0}, .collides = false});
    style.theme = make_theme(engine, style);
    prepare_menus(engine);
}

}  // namespace

const Style& load_style(const GameContext& context) {
    auto& style = context.engine.state<Style>();
    if (style.audio == nullptr) prepare_style(context, style);
    set_theme(context.engine, style.theme);
    return style;
}

Theme translatable_theme(const Style& style) {
    Theme theme;
    theme.panel = style.theme.panel;
    theme.sounds = style.theme.sounds;
    return theme;
}

TextStyle aligned(TextStyle style, Align align) {
    style.align = align;
    return style;
}

Layer add_display_layer(Layout layout, std::string name) {
    return layout.add_layer(
        {.name = std::move(name), .parallax = {0, 0}, .zoom_rate = 0, .collides = false, .pixel_snap = true});
}

Instance add_decal(Layer layer, const Rect& box) {
    return layer.spawn(layer.layout().engine().type("widget"), box.min, {.size = box.size()});
}

Instance add_text(Layer layer, const Rect& box, std::string_view text, const TextStyle& style) {
    const Instance label = add_decal(layer, box);
    label.add(Text(text, style));
    return label;
}

void draw_plate(Canvas& canvas, const Style& style, const Rect& box) {
    style.theme.panel.draw(canvas, box, style.theme.scale);
}

}  // namespace sandbox
