// The journey's two overlays, and its save slot.
#include "replay/random_journey/journey.hpp"

#include <strata/formats.hpp>

namespace strata::test {

void Journey::add_menus() {
    const Layout hud = saga().hud = engine_.add_layout({.name = "hud"});
    const Instance bag = add_row(hud, {.anchor = Anchor::top, .focusable = false});
    for (int left = 2; left > 0; --left) {
        const Instance pocket = add_stack(bag, {.size = {50, 30}, .panel = true, .drop_target = true});
        add_button(pocket, "Gem", {.name = "gem", .tooltip = "A gem", .draggable = true});
    }
    const Instance stick = bag.layer().spawn(engine_.type("fixture"), {});
    stick.add(TouchStick());
    stick.add(Anchored{.anchor = Anchor::bottom_left, .offset = {30, -30}});

    const Layout menu = saga().menu = engine_.add_layout({.name = "menu"});
    const Instance page = add_scroll_column(menu, {.name = "page", .anchor = Anchor::center, .panel = true});
    add_button(page, "Save", {.name = "save"});
    add_slider(page, "Glow", {}, {.name = "glow"});
    add_text_field(page, "Name", {}, {.name = "name"});
    add_list(page, {"A", "B", "C", "D"}, {.name = "glow", .size = {0, 24}});
    add_label(page, "Once upon a time", {.reveal_speed = 20});

    subscribe(hud);
    subscribe(menu);
    engine_.add_overlay(hud);
}

void Journey::subscribe_widgets(Layout layout) {
    on_changed(layout, "question", [=, this](int answer) {
        for (const Layout each : engine_.layouts()) send_signal(each, "answered");
        saga().wants_to_travel = answer == 1 && dice().chance(0.3);
        hear("answer", layout);
    });
    if (layout.name() == "hud") {
        layout.on_tick([this](double) { read_shortcuts(); });
        on_pressed(layout, "gem", [=, this] { hear("widget used", layout); });
        on_dropped(layout, [=, this](Instance pocket, Instance gem) {
            move_widget(gem, pocket);
            hear("widget used", layout, gem);
        });
    } else if (layout.name() == "menu") {
        layout.on_tick([=, this](double) {
            if (dice().chance(0.07)) engine_.remove_overlay(layout);
            hear("menu tick", layout);
            if (dice().chance(0.5)) engine_.input().consume_all();
        });
        on_back(layout, "page", [=, this] { engine_.remove_overlay(layout); });
        on_pressed(layout, "save", [this] { save(); });
        on_changed(layout, "glow", [=, this](double value) {
            engine_.current().set_ambient({static_cast<std::uint8_t>(60 * value), 60, 60});
            hear("widget used", layout);
        });
        on_changed(layout, "name", [this](const std::string& name) {
            diary += name;
            note("widget used");
        });
    }
}

void Journey::read_shortcuts() {
    const Input input = engine_.input();
    if (input.pressed(Key::m)) engine_.add_overlay(saga().menu, {.pauses = dice().chance(0.7)});
    if (input.pressed(Key::f5)) save();
    if (input.pressed(Key::f9) && engine_.files().exists(slot())) load();
}

void Journey::save() {
    save_game(engine_, slot(), {.on_done = [](const std::optional<Error>& error) {
                  if (error && !is_for_an_accident(*error)) throw Error(*error);
              }});
}

void Journey::load() {
    load_game(engine_, slot(),
              {.subscribe = [this](Layout layout) { subscribe(layout); },
               .on_done =
                   [this](const std::optional<Error>& error) {
                       if (error) throw Error(*error);
                       note("slot loaded");
                   }});
}

}  // namespace strata::test
