#include "games/kit/game_menu.hpp"
#include "games/rig.hpp"

namespace strata::test {
namespace {

struct MenuRig {
    MenuRig() {
        sandbox::load_style({engine, audio, GAME_ASSETS});
        sandbox::on_choice(layout, [this](const std::string& choice) { choices.push_back(choice); });
    }
    void open(bool dismissible = true) {
        sandbox::open_menu(layout, {"Paused", "", {"Resume", "Quit"}, dismissible});
        engine.tick();
    }
    void tap(Control control) {
        engine.input().press(control);
        engine.input().release(control);
        engine.tick();
    }

    Engine engine;
    Audio audio{engine, {.silent = true}};
    Layout layout = engine.add_layout({.name = "game"});
    std::vector<std::string> choices;
};

TEST_CASE_FIXTURE(MenuRig, "a menu stops time until a choice is made with keys, gamepad, mouse or touch") {
    open();
    CHECK(layout.time_scale() == 0);
    const Vec2 quit = get_widget(sandbox::menu_of(layout), "Quit").bounds().center();
    SUBCASE("keys") {
        tap(Key::s);
        tap(Key::enter);
    }
    SUBCASE("gamepad, round the top") {
        tap(PadButton::dpad_up);
        tap(PadButton::south);
    }
    SUBCASE("mouse") {
        tap(MouseButton::left);
        CHECK(choices.empty());
        engine.input().move_pointer(quit);
        tap(MouseButton::left);
    }
    SUBCASE("touch") {
        engine.input().touch(1, quit);
        engine.tick();
        engine.input().lift_touch(1);
        engine.tick();
    }
    CHECK(choices == std::vector<std::string>{"Quit"});
    CHECK(engine.layouts().size() == 1);
    CHECK_FALSE(sandbox::menu_is_open(layout));
    CHECK(layout.time_scale() == 1);
}

TEST_CASE_FIXTURE(MenuRig, "only a menu that may be dismissed is closed by the pause key") {
    open(false);
    tap(Key::escape);
    CHECK(sandbox::menu_is_open(layout));
    open(true);
    tap(Key::escape);
    CHECK_FALSE(sandbox::menu_is_open(layout));
    CHECK(choices.empty());
}

}  // namespace
}  // namespace strata::test
