#include "sdl/desk.hpp"
#include "sdl/suspension.hpp"

namespace strata::test {
namespace {

// Not headless. Its ticks are so short that each frame in which any time passes has exactly one.
struct WindowedGame {
    WindowedGame() {
        input.define_action("away");
        app.set_focus_loss_action("away");
        level.on_tick([this](double) {
            if (input.pressed("away")) engine.add_overlay(menu, {.pauses = true});
            if (input.down(Key::a)) walker.set_position(walker.position() + Vec2{1, 0});
            presses += input.pressed(Key::a);
        });
        app.frame();
    }

    void tell(Uint8 what) const { Desk::push({.window = {SDL_WINDOWEVENT, 0, id, what}}); }
    std::uint64_t ticks_in(int frames) {
        const std::uint64_t before = engine.tick_count();
        for (int frame = 0; frame < frames; ++frame) app.frame();
        return engine.tick_count() - before;
    }

    Engine engine{{.viewport = {32, 32}, .tick_rate = 1e7, .max_ticks_per_advance = 1}};
    App app{engine, {.max_fps = 2000, .driver = "software", .pause_without_focus = true}};
    Uint32 id = SDL_GetWindowID(SDL_RenderGetWindow(app.sdl_renderer()));
    Input input = engine.input();
    Layout level = engine.add_layout({.name = "level"}), menu = engine.add_layout({.name = "menu"});
    Instance walker = level.add_layer({}).spawn(engine.define({.name = "walker"}), {});
    int presses = 0;
};

TEST_CASE_FIXTURE(WindowedGame, "a lost focus gets one tick, and then no time passes and no key sticks") {
    app.set_focus_loss_action("");
    input.press(Key::a);
    REQUIRE(ticks_in(2) == 2);
    tell(SDL_WINDOWEVENT_FOCUS_LOST);
    CHECK(ticks_in(4) == 1);
    CHECK(input.released(Key::a));
    CHECK((!app.has_focus() && !engine.paused() && detail::suspension_of(engine)));

    input.press(Key::a);
    input.release(Key::a);
    tell(SDL_WINDOWEVENT_FOCUS_GAINED);
    CHECK(ticks_in(1) == 0);
    CHECK(engine.frame_time() == 0);
    CHECK(ticks_in(2) == 2);
    CHECK((presses == 1 && walker.position().x == 2 && !detail::suspension_of(engine)));
}

TEST_CASE_FIXTURE(WindowedGame, "the action opens a menu before the pause, and a replay does the same") {
    const Recorder& recorder = app.record({.hash_interval = 1});
    for (int tap = 0; tap < 4; ++tap) {  // these wait for a tick each
        input.press(Key::a);
        input.release(Key::a);
    }
    tell(SDL_WINDOWEVENT_FOCUS_LOST);
    CHECK(ticks_in(3) == 1);
    CHECK(engine.has_overlay(menu));
    tell(SDL_WINDOWEVENT_FOCUS_GAINED);
    CHECK(ticks_in(2) == 1);
    CHECK(input.released("away"));

    WindowedGame viewer;
    const Replayer& replayer = viewer.app.replay(recorder.recording());
    viewer.tell(SDL_WINDOWEVENT_FOCUS_LOST);
    CHECK(viewer.ticks_in(4) == 2);
    CHECK((replayer.finished() && !replayer.divergence() && viewer.engine.has_overlay(viewer.menu)));
    CHECK_ERROR(not_found, "aawy", app.set_focus_loss_action("aawy"));
}

TEST_CASE_FIXTURE(WindowedGame, "a browser's tab falls silent at once, and may be back by the next frame") {
    tell(SDL_WINDOWEVENT_HIDDEN);
    CHECK(detail::suspension_of(engine));
    tell(SDL_WINDOWEVENT_SHOWN);
    CHECK(ticks_in(2) == 1);
    CHECK((engine.frame_time() == 0 && engine.has_overlay(menu) && !detail::suspension_of(engine)));

    tell(SDL_WINDOWEVENT_FOCUS_LOST);
    app.frame();
    Desk::push({.button = {SDL_MOUSEBUTTONDOWN, 0, id, 0, SDL_BUTTON_LEFT}});
    CHECK(ticks_in(2) == 1);
    CHECK((input.down(MouseButton::left) && !input.pressed(MouseButton::left)));
}

TEST_CASE_FIXTURE(WindowedGame, "the focus leaves the engine's own pause alone, and need not pause at all") {
    engine.set_paused(true);
    for (const Uint8 what : std::array<Uint8, 2>{SDL_WINDOWEVENT_FOCUS_LOST, SDL_WINDOWEVENT_FOCUS_GAINED}) {
        tell(what);
        CHECK(ticks_in(2) == 0);
    }
    engine.set_paused(false);
    app.set_pause_without_focus(false);
    tell(SDL_WINDOWEVENT_FOCUS_LOST);
    CHECK(ticks_in(3) == 3);
    CHECK((engine.has_overlay(menu) && !detail::suspension_of(engine)));
}

TEST_CASE_FIXTURE(Desk, "a headless game never waits for the focus") {
    CHECK_FALSE(app.pause_without_focus());
    app.set_pause_without_focus(true);
    tell(SDL_WINDOWEVENT_FOCUS_LOST);
    for (int frame = 0; frame < 3; ++frame) app.frame();
    CHECK((engine.tick_count() == 3 && app.has_focus() && !detail::suspension_of(engine)));
}

}  // namespace
}  // namespace strata::test
