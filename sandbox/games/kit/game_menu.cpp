#include "games/kit/game_menu.hpp"

using namespace strata;

namespace sandbox {
namespace {

// A state of a game's layout.
struct Menus {
    struct WayOut {
        Instance widget;
        std::function<void()> take;
    };

    Layout overlay;
    std::vector<WayOut> ways_out;
    std::function<void(const std::string&)> chosen = [](const std::string&) {};
};

// It waits for the end of the tick, when a game can be saved exactly, or be replaced.
std::function<void()> closing(Layout game, const std::function<void()>& then) {
    return [=, overlay = menu_of(game)] {
        game.engine().defer([=] {
            if (!overlay) return;
            game.engine().remove_layout(overlay);
            game.set_time_scale(1);
            then();
        });
    };
}

void follow_pilot(Layout game) {
    const Input input = game.engine().input();
    const auto& ways = game.state<Menus>().ways_out;
    const auto way = std::ranges::find(ways, focused_widget(menu_of(game)), &Menus::WayOut::widget);
    if (way == ways.end()) return;
    if (input.pressed("menu.confirm")) way->take();
    if (input.pressed("menu.down")) focus_widget((way + 1 == ways.end() ? ways.front() : way[1]).widget);
}

}  // namespace

void prepare_menus(Engine& engine) {
    register_unsaved<Menus>(engine, "kit.Menus");
    const Input input = engine.input();
    input.define_action("menu.down", {});
    input.define_action("menu.confirm", {});
    input.define_action("menu.pause", {Key::escape, Key::p, PadButton::start});

    auto& controls = engine.state<MenuControls>();
    controls.up.emplace_back(Key::w);
    controls.down.emplace_back(Key::s);
    controls.left.emplace_back(Key::a);
    controls.right.emplace_back(Key::d);
    controls.back.insert(controls.back.end(), {Key::p, PadButton::start});
}

Instance open_page(Layout game, const std::string& title, bool panel) {
    Engine& engine = game.engine();
    auto& menus = game.state<Menus>();
    if (menus.overlay) engine.remove_layout(menus.overlay);
    const Layout overlay = menus.overlay = engine.add_layout({.name = "game menu", .saved = false});
    menus.ways_out.clear();
    overlay.on_tick([=](double) { game ? follow_pilot(game) : overlay.engine().remove_layout(overlay); },
                    Phase::early, before_widgets + 1);
    // The game goes on ticking, so that its pilot can work the menu.
    engine.add_overlay(overlay);
    game.set_time_scale(0);

    const Instance page =
        add_column(overlay, {.anchor = Anchor::center, .gap = panel ? 0 : 8, .panel = panel, .modal = true});
    add_label(page, title, {.scale = 3, .color = ink::gold}, {.name = "title"});
    return page;
}

void add_way_out(Layout game, Instance widget, const std::function<void()>& fn) {
    game.state<Menus>().ways_out.push_back({widget, closing(game, fn)});
    on_pressed(widget, closing(game, fn));
}

void open_menu(Layout game, const GameMenu& menu) {
    const Instance page = open_page(game, menu.title, true);
    add_label(page, menu.text, {.color = ink::stone}, {.name = "text", .size = {416, 42}});
    for (const std::string& choice : menu.choices) {
        add_way_out(game, add_button(page, choice, {.name = choice, .size = {240, 30}}), [game, choice] {
            const auto chosen = game.state<Menus>().chosen;  // a copy, since it may remove the game
            chosen(choice);
        });
    }
    if (menu.dismissible) on_back(page, closing(game, [] {}));

    const Vec2 screen = game.engine().config().viewport;
    add_text(page.layer(), {{0, screen.y - 28}, screen},
             "Tab other scenes     F fullscreen     F3 debug overlay",
             aligned(game.engine().state<Style>().small, Align::center));
}

void on_choice(Layout game, std::function<void(const std::string&)> fn) {
    game.state<Menus>().chosen = std::move(fn);
}

Layout menu_of(Layout game) {
    return game.state<Menus>().overlay;
}

}  // namespace sandbox
