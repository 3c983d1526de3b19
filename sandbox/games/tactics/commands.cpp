// From the mouse and the keys to selections, orders, building and the camera.
#include "games/kit/game_menu.hpp"
#include "games/tactics/hud.hpp"

namespace sandbox::tactics {
namespace {

constexpr double scroll_speed = 560;  // screen pixels a second
constexpr double double_click = 0.35;

// Only a squad is outlined. In an army the lines would hide the troops.
void outline_squad(const Battle& battle) {
    const Layout layout = battle.layout;
    layout.each<Troop, Effect>([](Instance troop, Troop&, Effect&) { troop.remove<Effect>(); });
    if (layout.count<Selected>() > largest_squad) return;
    const Effect outline(layout.engine().material("outline"), {{"color", selection_color}});
    layout.each<Selected>([&](Instance troop, Selected&) { troop.add(outline); });
}

void select_within(const Battle& battle, const Rect& area, const Filter& troops) {
    battle.layout.query_rect(area, troops, [](Instance troop) { troop.add(Selected{}); });
    if (battle.layout.count<Selected>() > 0) sound(battle, battle.catalog.sounds.select);
}

// A box takes all that stand in it, a click one troop, and a double click all of its kind in view.
void select(const Battle& battle, Vec2 from, Vec2 to) {
    const Layout layout = battle.layout;
    const Family army = battle.catalog.of(Side::crown).troops;
    constexpr Vec2 to_feet{0, 5};
    const bool is_click = glm::distance(from, to) * layout.camera().zoom() < 5;
    const Instance clicked = is_click ? layout.nearest(to + to_feet, army, 10) : Instance();
    const bool again =
        clicked && clicked.has<Selected>() && layout.time() < battle.hands.clicked_at + double_click;
    battle.hands.clicked_at = is_click ? layout.time() : -1;

    if (!battle.input().down("tactics.add"))
        layout.each<Selected>([](Instance troop, Selected&) { troop.remove<Selected>(); });
    if (again) {
        select_within(battle, battle.field.view_bounds(), clicked.type());
    } else if (clicked) {
        clicked.add(Selected{});
        sound(battle, battle.catalog.sounds.select);
    } else if (!is_click) {
        select_within(battle, Rect::between(from, to), army);
    }
    outline_squad(battle);
}

void take_tool(const Battle& battle, Tool tool) {
    battle.hands.tool = tool;
    battle.hands.drag_from.reset();
    sound(battle, battle.style.move);
}

void use_tool(const Battle& battle, Vec2 from, Vec2 to) {
    switch (battle.hands.tool) {
    case Tool::select: select(battle, from, to); break;
    case Tool::wall: build_walls(battle, from, to); break;
    case Tool::turret: build_turret(battle, to); break;
    case Tool::remove: remove_works(battle, Rect::between(from, to)); break;
    }
}

void read_mouse(const Battle& battle) {
    const Input input = battle.input();
    Hands& hands = battle.hands;
    const Vec2 pointer = input.pointer();
    const Vec2 in_field = glm::clamp(input.pointer(battle.field), valley.min, valley.max);
    const Vec2 on_map = input.pointer(battle.minimap, battle.minimap_view);
    const bool over_map = minimap_box(battle.layout).contains(pointer),
               over_hud = is_on_hud(battle.layout, pointer);

    if (input.pressed(MouseButton::left)) {
        hands.on_minimap = over_map;
        if (!over_hud) hands.drag_from = in_field;
    }
    if (hands.on_minimap) battle.layout.camera().teleport(on_map);
    if (input.released(MouseButton::left) && hands.drag_from) use_tool(battle, *hands.drag_from, in_field);
    if (input.released(MouseButton::left) || !input.down(MouseButton::left)) {
        hands.drag_from.reset();
        hands.on_minimap = false;
    }

    if (!input.pressed(MouseButton::right)) return;
    if (hands.tool != Tool::select) {
        take_tool(battle, Tool::select);
    } else if (over_map || !over_hud) {
        order_selection(battle, over_map ? on_map : in_field);
    }
}

void move_camera(const Battle& battle) {
    const Input input = battle.input();
    const Camera camera = battle.layout.camera();
    Hands& hands = battle.hands;
    const double dt = 1 / battle.layout.engine().config().tick_rate;

    // It eases from one whole zoom to the next, and keeps what is under the pointer there.
    if (input.pressed("tactics.zoom_in")) hands.zoom = std::min(hands.zoom + 1, 4);
    if (input.pressed("tactics.zoom_out")) hands.zoom = std::max(hands.zoom - 1, 1);
    const Vec2 under_pointer = input.pointer(battle.field);
    const double gap = hands.zoom - camera.zoom();
    camera.set_zoom(std::abs(gap) < 0.01 ? hands.zoom : camera.zoom() + gap * 0.2);

    if (input.pressed(MouseButton::middle)) hands.grip = under_pointer;
    if (!input.down(MouseButton::middle)) hands.grip.reset();
    camera.move_by(hands.grip.value_or(under_pointer) - input.pointer(battle.field));

    // A drag that reaches the edge of the screen scrolls too.
    Vec2 way = input.vector("tactics.scroll");
    const Vec2 screen = battle.layout.engine().config().viewport;
    if (hands.drag_from)
        way += glm::sign(input.pointer() - glm::clamp(input.pointer(), Vec2(6), screen - 6.0));
    camera.move_by(way * scroll_speed * dt / camera.zoom());
}

}  // namespace

void pause(const Battle& battle) {
    open_menu(battle.layout, {"Paused",
                              "Shift adds to a selection. A double click takes a kind.",
                              {"Resume", "Start again", "Quit"}});
}

void carry_out(const Battle& battle, Command command) {
    const Tool tool = tool_of(command);
    if (tool != Tool::select) take_tool(battle, tool == battle.hands.tool ? Tool::select : tool);
    if (command == Command::recruit) recruit(battle);
    if (command == Command::pause) pause(battle);
    if (command == Command::army) {
        battle.hands.tool = Tool::select;
        select_within(battle, valley, battle.catalog.of(Side::crown).troops);
        outline_squad(battle);
    }
}

void read_commands(const Battle& battle) {
    const Input input = battle.input();
    move_camera(battle);
    read_mouse(battle);
    for (const CommandDef& button : buttons) {
        if (input.pressed(button.key)) carry_out(battle, button.command);
    }
    if (input.pressed(Key::escape) && battle.hands.tool != Tool::select) {
        take_tool(battle, Tool::select);
    } else if (input.pressed("menu.pause") && !menu_is_open(battle.layout)) {
        pause(battle);
    }
}

}  // namespace sandbox::tactics
