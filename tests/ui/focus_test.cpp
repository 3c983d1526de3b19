#include "ui/player.hpp"

namespace strata::test {

TEST_CASE_FIXTURE(MenuScene,
                  "the focus moves by direction, wraps on a press, repeats while held, and follows Tab") {
    const Instance grid = add_grid(menu, 3);
    for (const char* name : {"a", "b", "c", "d", "e", "f", "g", "h", "i"}) add_button(grid, name);
    widget_of(button("e")).set_enabled(false);
    std::string path;
    int sounds = 0;
    set_theme(engine, {.sounds = {.move = [&] {
                           ++sounds;
                           path += focus().get<Button>().caption().source();
                       }}});
    CHECK(focus() == button("a"));
    for (const glm::ivec2 way : {glm::ivec2{1, 0}, {0, 1}, {1, 0}, {1, 0}, {0, 1}, {0, -1}})
        steer(way.x, way.y);
    CHECK(path == "bdfdgd");

    focus_widget(button("a"));
    path.clear();
    input.move_axis(PadAxis::left_y, 1);
    tick(20);
    CHECK(path == "d");
    tick(60);
    CHECK(path == "dg");
    input.move_axis(PadAxis::left_y, 0);
    tap(Key::tab);
    input.press(Key::left_shift);
    tap(Key::tab);
    tap(Key::tab);
    CHECK(path == "dghgf");
    CHECK(sounds == 11);
}

TEST_CASE_FIXTURE(MenuScene,
                  "pages hand the focus over and back, and the one that shows hears of going back") {
    add_button(menu, "Play");
    const Instance page = add_column(layout);
    add_button(page, "Music");
    page.set_visible(false);
    const auto show = [&](bool options) {
        menu.set_visible(!options);
        page.set_visible(options);
    };
    on_pressed(add_button(menu, "Options"), [&] { show(true); });
    on_back(page, [&] { show(false); });
    int escapes = 0;
    layout.on_tick([&](double) { escapes += input.pressed(Key::escape); });
    press(button("Options"));
    CHECK(focus() == button("Music"));
    go_back();
    CHECK(focus() == button("Options"));
    CHECK(escapes == 0);
    go_back();
    CHECK(escapes == 1);

    button("Options").destroy();
    tick();
    CHECK(focus() == button("Play"));
}

TEST_CASE_FIXTURE(MenuScene, "a HUD leaves keys and gamepads to the game, and takes only the pointer") {
    const Instance lone = add_button(layout, "Pause", {.anchor = Anchor::top_right});
    const Instance tool = add_button(add_row(layout, {.anchor = Anchor::bottom, .focusable = false}), "Dig");
    int presses = 0, keys = 0;
    for (const Instance each : {lone, tool}) on_pressed(each, [&] { ++presses; });
    layout.on_tick([&](double) { keys += input.pressed(Key::enter) || input.pressed(Key::left); });
    device = Device::mouse;
    for (const Instance each : {lone, tool}) {
        press(each);
        tap(Key::enter);
        tap(Key::left);
    }
    CHECK(presses == 2);
    CHECK(keys == 4);
    CHECK_FALSE(focus());
}

TEST_CASE_FIXTURE(
    MenuScene, "a menu on an overlay works while the level is paused, and its last key does not reach that") {
    const Layout pause = engine.add_layout({.name = "pause"});
    on_pressed(add_button(add_column(pause), "Continue"), [&] { engine.remove_overlay(pause); });
    int ticks = 0, keys = 0;
    layout.on_tick([&](double) {
        ++ticks;
        keys += input.down(Key::enter);
    });
    engine.add_overlay(pause, {.pauses = true});
    tick(5);
    input.press(Key::enter);
    tick(4);
    CHECK(ticks == 3);
    CHECK(keys == 0);
}

TEST_CASE_FIXTURE(MenuScene, "an idle interface adds no work to a tick") {
    for (int count = 0; count < 200; ++count) add_slider(menu, "Volume");
    input.move_pointer(menu.position());
    tick(40);
    CHECK(layout.stats().instances_ticked == 0);
    CHECK(layout.stats().collision_checks == 0);
}

TEST_CASE("a press that an overlay interrupts is no click") {
    for (const bool pauses : {false, true}) {
        by_each_device([=](MenuScene& s) {
            if (!s.points()) return;
            int presses = 0;
            on_pressed(s.button("First"), [&] { ++presses; });
            const Layout over = s.engine.add_layout({});
            add_column(over, {.modal = true});
            s.put_down(s.button("First").position());
            s.engine.add_overlay(over, {.pauses = pauses});
            s.tick(2);
            s.lift();
            s.engine.remove_overlay(over);
            s.tick(2);
            CHECK(presses == 0);
            s.press(s.button("First"));
            CHECK(presses == 1);
        });
    }
}

TEST_CASE_FIXTURE(MenuScene, "a long list turns pages, and is left to the side") {
    const Instance list = add_list(menu, numbered_rows(1000)), back = add_button(menu, "Back");
    tap(Key::page_down);
    tap(PadButton::right_shoulder);
    CHECK(list.get<List>().value() == 12);
    tap(Key::end);
    tap(Key::page_up);
    CHECK(list.get<List>().value() == 993);
    steer(1, 0);
    CHECK(focus() == back);
}

TEST_CASE_FIXTURE(MenuScene,
                  "a key that is held through a modal box works again, but not the one that closed it") {
    bool walks = false, jumps = false;
    layout.on_tick([&](double) { walks = input.down(Key::right), jumps = input.down(Key::enter); });
    input.press(Key::right);
    tick();
    open_dialog(layout, {});
    tick(2);
    CHECK_FALSE(walks);
    input.press(Key::enter);
    tick(4);
    CHECK(walks);
    CHECK_FALSE(jumps);
}

TEST_CASE_FIXTURE(MenuScene,
                  "a text field in a form that was hidden takes what is typed as soon as it shows") {
    const Instance field = add_text_field(menu, "Name");
    menu.set_visible(false);
    tick();
    menu.set_visible(true);
    tick();
    input.enter_text("Ash");
    tick();
    CHECK(field.get<TextField>().value() == "Ash");
}

}  // namespace strata::test
