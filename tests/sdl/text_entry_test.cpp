// Input methods and keyboard layouts.
#include "sdl/desk.hpp"

using namespace strata;
using namespace strata::test;

namespace {

// The App is left out, since sdl2-compat lets no program push text.
struct Typist : Desk {
    Typist() {
        input.set_text_entry(true);
        direct.emplace(engine, window, renderer);
    }

    void frame() {
        direct->update();
        engine.tick();
    }
    void compose(const char* text, int start = 0, int length = 0) {
        SDL_Event event{.edit = {SDL_TEXTEDITING, 0, id, "", start, length}};
        SDL_strlcpy(event.edit.text, text, sizeof event.edit.text);
        hand_over(event);
    }
    void move_key(Uint32 type, SDL_Scancode place, SDL_Keycode meaning, Uint8 repeat = 0) {
        hand_over({.key = {type, 0, id, 0, repeat, 0, 0, {place, meaning, 0, 0}}});
    }
    // What the next tick makes of a tap.
    std::optional<Control> tap(SDL_Scancode place, SDL_Keycode meaning) {
        move_key(SDL_KEYDOWN, place, meaning);
        move_key(SDL_KEYUP, place, meaning);
        frame();
        return input.pressed_control();
    }
};

}  // namespace

TEST_CASE_FIXTURE(Typist, "a composition of any length reaches the game, with its cursor in bytes") {
    CHECK(SDL_GetHintBoolean(SDL_HINT_IME_SHOW_UI, SDL_FALSE));
    CHECK(SDL_GetHintBoolean(SDL_HINT_IME_SUPPORT_EXTENDED_TEXT, SDL_FALSE));
    compose("aにほん", 2, 99);
    frame();
    CHECK(input.composition() == Composition{"aにほん", 4, 6});
    const std::string sentence = "きょうはとてもいいてんきですね";
    hand_over({.editExt = {SDL_TEXTEDITING_EXT, 0, id, SDL_strdup(sentence.c_str()), -1, -1}});
    frame();
    CHECK(input.composition() == Composition{sentence, sentence.size(), 0});

    hand_over({.window = {SDL_WINDOWEVENT, 0, id, SDL_WINDOWEVENT_FOCUS_LOST, 0, 0, 0, 0, 0}});
    input.set_text_entry(false);
    frame();
    CHECK(input.composition() == Composition{});
    CHECK_FALSE(SDL_GetHintBoolean(SDL_HINT_IME_SUPPORT_EXTENDED_TEXT, SDL_FALSE));
}

TEST_CASE_FIXTURE(Typist, "the keys that work an input method do not reach the game") {
    move_key(SDL_KEYDOWN, SDL_SCANCODE_N, SDLK_n);
    compose("n");
    frame();
    move_key(SDL_KEYUP, SDL_SCANCODE_N, SDLK_n);
    CHECK_FALSE(tap(SDL_SCANCODE_BACKSPACE, SDLK_BACKSPACE));
    CHECK(input.released(Key::n));
    CHECK_FALSE(tap(SDL_SCANCODE_ESCAPE, SDLK_ESCAPE));
    CHECK(tap(SDL_SCANCODE_LSHIFT, SDLK_LSHIFT) == Key::left_shift);

    move_key(SDL_KEYDOWN, SDL_SCANCODE_RETURN, SDLK_RETURN);
    hand_over({.text = {SDL_TEXTINPUT, 0, id, "ん"}});
    frame();
    CHECK(input.text() == "ん");
    CHECK_FALSE(input.down(Key::enter));
    CHECK(tap(SDL_SCANCODE_BACKSPACE, SDLK_BACKSPACE) == Key::backspace);
}

TEST_CASE_FIXTURE(Typist, "a key that is held past the end of a composition repeats for the game") {
    const auto erases = [&](Uint8 repeat) {
        move_key(SDL_KEYDOWN, SDL_SCANCODE_BACKSPACE, SDLK_BACKSPACE, repeat);
        frame();
        return input.pressed_or_repeated(Key::backspace);
    };
    compose("にほ");
    CHECK_FALSE(erases(0));
    CHECK_FALSE(erases(1));
    compose("");
    CHECK(erases(1));
    CHECK(erases(1));
    CHECK_FALSE(input.pressed(Key::backspace));
    move_key(SDL_KEYUP, SDL_SCANCODE_BACKSPACE, SDLK_BACKSPACE);
    frame();
    CHECK(input.released(Key::backspace));
}

TEST_CASE_FIXTURE(Typist,
                  "editing keys go by their meaning during text entry, and by their place otherwise") {
    CHECK(tap(SDL_SCANCODE_CAPSLOCK, SDLK_BACKSPACE) == Key::backspace);
    CHECK(tap(SDL_SCANCODE_BACKSPACE, SDLK_CAPSLOCK) == Key::caps_lock);
    CHECK(tap(SDL_SCANCODE_H, SDLK_LEFT) == Key::left);
    CHECK(tap(SDL_SCANCODE_W, SDLK_z) == Key::w);
    CHECK_FALSE(tap(SDL_SCANCODE_TAB, SDLK_q));

    move_key(SDL_KEYDOWN, SDL_SCANCODE_CAPSLOCK, SDLK_BACKSPACE);
    frame();
    tap(SDL_SCANCODE_BACKSPACE, SDLK_BACKSPACE);
    CHECK(input.pressed_or_repeated(Key::backspace));
    CHECK_FALSE(input.released(Key::backspace));
    input.set_text_entry(false);
    move_key(SDL_KEYUP, SDL_SCANCODE_CAPSLOCK, SDLK_BACKSPACE);
    CHECK(tap(SDL_SCANCODE_CAPSLOCK, SDLK_BACKSPACE) == Key::caps_lock);
    CHECK(input.released(Key::backspace));
}

#ifdef STRATA_WRAPS_SDL

namespace {
Rect area_given_to_sdl;
}

// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming): the linker's name for it
extern "C" void __wrap_SDL_SetTextInputRect(const SDL_Rect* rect) {
    area_given_to_sdl = {{rect->x, rect->y}, {rect->x + rect->w, rect->y + rect->h}};
}

TEST_CASE_FIXTURE(Typist, "the candidates follow the text area, wherever the screen lies in the window") {
    input.set_text_area({{10, 20}, {30, 25}});
    frame();
    CHECK(area_given_to_sdl == Rect{{56, 40}, {96, 50}});
    app.set_window_size({64, 148});
    app.frame();
    CHECK(area_given_to_sdl == Rect{{10, 70}, {30, 75}});

    direct.emplace(engine, window, [](Vec2 point) { return point * 2.0; });  // as on a dense display
    input.set_text_area({{10, 20}, {1e300, 30}});
    frame();
    CHECK(area_given_to_sdl == Rect{{5, 10}, {64, 15}});
}

#endif
