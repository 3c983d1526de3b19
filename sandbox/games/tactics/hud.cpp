#include "games/tactics/hud.hpp"

#include <cmath>

namespace sandbox::tactics {
namespace {

constexpr double minimap_zoom = 1.0 / 8;

Vec2 screen_size(Layout layout) {
    return layout.engine().config().viewport;
}

Rect grown(const Rect& box, double by) {
    return {box.min - by, box.max + by};
}

Rect button_plate(Layout layout) {
    return get_widget(layout, "commands").bounds();
}

// The crown's figures are on the left, and the horde's on the right.
Rect figures_plate(Layout layout, Side side) {
    const double left = side == Side::crown ? 4 : screen_size(layout).x - 304;
    return {{left, 4}, {left + 300, 38}};
}

void draw_icon(Canvas& canvas, Image icon, Vec2 center, Color tint = {}) {
    canvas.draw_image(icon, Rect::around(center, Vec2(icon.size()) * 2.0), {.tint = tint});
}

void draw_panels(Canvas& canvas, const Battle& battle) {
    const Layout layout = battle.layout;
    const Catalog& catalog = battle.catalog;
    const Rect ours = figures_plate(layout, Side::crown), theirs = figures_plate(layout, Side::horde);
    for (const Rect& plate : {ours, theirs, grown(minimap_box(layout), 6)})
        draw_plate(canvas, battle.style, plate);
    draw_icon(canvas, catalog.symbol("coin"), ours.min + Vec2{20, 17});
    draw_icon(canvas, catalog.symbol("helmet"), ours.min + Vec2{106, 17});
    draw_icon(canvas, catalog.symbol("keep"), ours.min + Vec2{192, 17});
    draw_icon(canvas, catalog.symbol("goblin"), theirs.min + Vec2{168, 17});
    draw_icon(canvas, catalog.symbol("tent"), theirs.min + Vec2{254, 17});

    const Rect bar{ours.min + Vec2{206, 12}, ours.max - Vec2{12, 12}};
    canvas.fill_rect(bar, ink::dusk);
    layout.each<Health>(catalog.keep, [&](Instance, const Health& health) {
        const double share = health.points / health.most;
        canvas.fill_rect({bar.min, {bar.min.x + std::ceil(bar.size().x * share), bar.max.y}},
                         share > 0.4 ? ink::green : ink::red);
    });

    const Rect under_hint = button_plate(layout);
    canvas.fill_rect({under_hint.min + Vec2{2, -18}, {under_hint.max.x - 2, under_hint.min.y}},
                     {16, 19, 42, 200});
}

void add_buttons(const Battle& battle) {
    const Instance bar = add_row(battle.display, {.name = "commands",
                                                  .anchor = Anchor::bottom_right,
                                                  .offset = {-4, -4},
                                                  .gap = 0,
                                                  .padding = 6,
                                                  .panel = true,
                                                  .focusable = false});
    for (CommandButton widget; widget.index < buttons.size(); ++widget.index) {
        const CommandDef& button = buttons.at(widget.index);
        on_pressed(add_widget(bar, widget, {.name = button.icon}),
                   [&battle, &button] { carry_out(battle, button.command); });
    }
}

// This layer has the world's coordinates, and only the minimap's view shows it.
void draw_minimap(Canvas& canvas, const Battle& battle) {
    constexpr double pixel = 1 / minimap_zoom;
    canvas.draw_image(battle.catalog.minimap, valley);
    battle.layout.each<Health>([&](Instance thing, const Health& health) {
        if (!thing.has<Troop>()) {
            canvas.fill_rect(thing.shape_bounds(),
                             health.side == Side::crown ? Color{230, 253, 255} : Color{255, 136, 112});
            return;
        }
        const Color color = health.side == Side::horde ? ink::red
                            : thing.has<Selected>()    ? Color{130, 220, 247}
                                                       : ink::blue;
        canvas.fill_rect(Rect::around(glm::round(thing.position() / pixel) * pixel, Vec2(2 * pixel)), color);
    });
    canvas.draw_rect(battle.field.view_bounds(), {{255, 255, 255, 24}, ink::white, pixel});
}

std::string_view hint_for(const Battle& battle) {
    for (const CommandDef& button : buttons) {
        if (widget_of(get_widget(battle.layout, button.icon)).state() != WidgetState::normal)
            return button.hint;
    }
    for (const CommandDef& button : buttons) {
        if (battle.hands.tool != Tool::select && battle.hands.tool == tool_of(button.command))
            return button.hint;
    }
    const std::size_t selected = battle.layout.count<Selected>();
    if (selected == 0) return "Drag to select.  WASD scrolls, the wheel zooms";
    return selected > largest_squad ? "Right-click: they march along one flow field"
                                    : "Right-click: each finds a path of its own";
}

void add_labels(const Battle& battle) {
    const Layout layout = battle.layout;
    const auto figure = [&](Side side, double x) {
        const Rect plate = figures_plate(layout, side);
        return add_text(battle.display, {plate.min + Vec2{x, 0}, plate.max}, "", battle.style.label);
    };
    const Instance gold = figure(Side::crown, 34), army = figure(Side::crown, 120),
                   wave = figure(Side::horde, 14);
    const Instance horde = figure(Side::horde, 184), camps = figure(Side::horde, 272);

    TextStyle key = battle.style.small, price = key;
    key.vertical_align = price.vertical_align = VerticalAlign::bottom;
    price.align = Align::right;
    for (const CommandDef& button : buttons)
        add_text(battle.display, grown(button_box(layout, button.command), -5), button.key_name, key);
    const Rect plate = button_plate(layout);
    const Instance hint =
        add_text(battle.display, {{0, plate.min.y - 20}, {plate.max.x - 8, plate.min.y - 3}}, "", price);
    price.color = ink::gold;
    for (const CommandDef& button : buttons) {
        if (button.price > 0)
            add_text(battle.display, grown(button_box(layout, button.command), -5),
                     std::to_string(button.price), price);
    }

    const auto update = [=, &battle](double /*dt*/) {
        const auto show = [](Instance label, auto number) {
            label.get<Text>().set_text(std::to_string(number));
        };
        show(gold, static_cast<int>(battle.campaign.gold));
        show(army, layout.count(battle.catalog.of(Side::crown).troops));
        show(horde, layout.count(battle.catalog.of(Side::horde).troops));
        show(camps, layout.count<Camp>());
        const auto seconds = static_cast<int>(std::ceil(std::max(0.0, battle.campaign.next_wave_in)));
        wave.get<Text>().set_text("Wave " + std::to_string(battle.campaign.wave + 1) + " in " +
                                  std::to_string(seconds));
        hint.get<Text>().set_text(hint_for(battle));
    };
    update(0);
    layout.on_tick(update, Phase::late);
}

void add_opening(const Battle& battle) {
    const double width = screen_size(battle.layout).x;
    TextStyle line = battle.style.label;
    line.align = Align::center;
    line.line_spacing = 4;
    const Instance band = add_decal(battle.display, {{0, 72}, {width, 192}});
    band.add(RectGraphic({.fill = {16, 19, 42, 170}}));
    const Instance title =
        add_text(battle.display, {{0, 76}, {width, 132}}, "Three Crossings", battle.style.title);
    const Instance text = add_text(battle.display, {{0, 132}, {width, 188}},
                                   "Hold the keep, and burn the three goblin camps beyond the river.\n"
                                   "Drag to select, right-click to march, 1 builds walls and 2 turrets.",
                                   line);
    for (const Instance part : {band, title, text}) part.add(Fade{.wait = 4.5, .out = 0.8});
}

}  // namespace

void CommandButton::fields(Archive& archive) {
    Widget::fields(archive);
    archive("index", index);
}

void CommandButton::paint(Canvas& canvas, const Rect& box) const {
    const auto& battle = instance().layout().state<Battle>();
    const CommandDef& button = buttons.at(index);
    const bool in_hand = battle.hands.tool != Tool::select && battle.hands.tool == tool_of(button.command);
    const Color rim = in_hand ? ink::gold : state() != WidgetState::normal ? ink::white : Color{61, 66, 89};
    canvas.draw_rect(grown(box, -1), {in_hand ? Color{31, 58, 138} : ink::dusk, rim, 2});
    const bool affordable = battle.campaign.gold >= button.price;
    draw_icon(canvas, battle.catalog.symbol(button.icon), box.center() - Vec2{0, 6},
              affordable ? Color{} : Color{90, 90, 120});
}

Tool tool_of(Command command) {
    switch (command) {
    case Command::wall: return Tool::wall;
    case Command::turret: return Tool::turret;
    case Command::remove: return Tool::remove;
    default: return Tool::select;
    }
}

Rect minimap_box(Layout layout) {
    const Vec2 size = valley.size() * minimap_zoom, corner{10, screen_size(layout).y - 10 - size.y};
    return {corner, corner + size};
}

Rect button_box(Layout layout, Command command) {
    return get_widget(layout, buttons.at(static_cast<std::size_t>(command)).icon).bounds();
}

bool is_on_hud(Layout layout, Vec2 pointer) {
    return button_plate(layout).contains(pointer) || grown(minimap_box(layout), 6).contains(pointer) ||
           figures_plate(layout, Side::crown).contains(pointer) ||
           figures_plate(layout, Side::horde).contains(pointer);
}

void add_hud(const Battle& battle, bool show_pointer) {
    const Layout layout = battle.layout;
    add_decal(battle.display, {}).add(Painting([&battle](Canvas& canvas) { draw_panels(canvas, battle); }));
    add_decal(battle.minimap, {}).add(Painting([&battle](Canvas& canvas) { draw_minimap(canvas, battle); }));
    add_decal(battle.cursor, {}).add(Painting([&battle, show_pointer](Canvas& canvas) {
        const Image arrow = battle.catalog.symbol("pointer");
        if (show_pointer) draw_icon(canvas, arrow, battle.input().pointer() + Vec2(arrow.size()) - 2.0);
    }));
    add_buttons(battle);
    add_labels(battle);
    add_opening(battle);

    const Camera overhead = battle.minimap_view.camera;
    overhead.set_view_size(minimap_box(layout).size());
    overhead.set_zoom(minimap_zoom);
    overhead.teleport(valley.center());

    // The valley and the display, the minimap in its frame, and the pointer over both.
    std::vector<Layer> main = layout.layers();
    std::erase_if(main, [&](Layer layer) { return layer == battle.minimap || layer == battle.cursor; });
    layout.set_views({{.layers = main}, battle.minimap_view, {.layers = {battle.cursor}, .clear = false}});
}

}  // namespace sandbox::tactics
