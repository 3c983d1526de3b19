#include "games/kit/game_menu.hpp"
#include "games/rig.hpp"

namespace strata::test {
namespace {

using sandbox::GameMenu;

struct MenuRig {
    MenuRig() {
        sandbox::load_style({engine, audio, GAME_ASSETS});
        layout.on_tick([this](double) {
            if (const auto choice = sandbox::read_menu(layout)) choices.push_back(*choice);
        });
    }
    void open(bool dismissible = true) {
        sandbox::open_menu(layer, GameMenu("Paused", "", {"Resume", "Quit"}, dismissible));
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
    Layer layer = sandbox::add_display_layer(layout, "menu");
    std::vector<std::string> choices;
};

TEST_CASE_FIXTURE(MenuRig, "a menu stops time until a choice is made with keys, gamepad or mouse") {
    open();
    CHECK(layout.time_scale() == 0);
    SUBCASE("keys") {
        tap(Key::down);
        tap(Key::enter);
    }
    SUBCASE("gamepad, round the top") {
        tap(PadButton::dpad_up);
        tap(PadButton::south);
    }
    SUBCASE("mouse") {
        tap(MouseButton::left);
        CHECK(choices.empty());
        engine.input().move_pointer({427, 297});
        tap(MouseButton::left);
    }
    CHECK(choices == std::vector<std::string>{"Quit"});
    CHECK_FALSE(sandbox::menu_is_open(layout));
    CHECK(layout.time_scale() == 1);
}

TEST_CASE_FIXTURE(MenuRig, "only a menu that may be dismissed is closed by the pause key") {
    open(false);
    tap(Key::escape);
    CHECK(sandbox::menu_is_open(layout));
    open(true);
    tap(Key::escape);
    CHECK(choices == std::vector<std::string>{""});
}

}  // namespace
}  // namespace strata::test
