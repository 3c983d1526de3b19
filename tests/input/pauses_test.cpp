// What reaches the game of the input that came while it stood still.
#include "input/rig.hpp"

using namespace strata;
using namespace strata::test;

namespace {

struct PausedRig : Rig {
    PausedRig() { input.define_action("fire"); }

    // One of each kind of button.
    void hold_all(bool down) {
        for (const Control control : controls) down ? input.press(control) : input.release(control);
        down ? input.touch(1, {}) : input.lift_touch(1);
        input.drive("fire", down ? 1 : 0);
    }
    // A word for each of some ticks, which all the kinds must agree on.
    std::string watch_all(int ticks) {
        std::string words;
        for (; ticks > 0; --ticks) {
            const std::string word = watch("fire");
            for (const Control control : controls) CHECK(word_for(control) == word);
            CHECK(word_for(Control::any_touch()) == word);
            words += word + (ticks > 1 ? " " : "");
        }
        return words;
    }

    std::array<Control, 4> controls{Key::a, MouseButton::left, PadButton::south, PadButton::left_stick_up};
};

}  // namespace

TEST_CASE_FIXTURE(PausedRig, "what comes and goes in a pause reaches neither a step nor the game") {
    input.set_text_entry(true);
    for (const bool resumes : {false, true}) {
        engine.set_paused(true);
        for (int count = 0; count < 10; ++count) hold_all(count % 2 == 0);
        input.scroll({1, 2.5});
        input.enter_text("lost");
        input.move_pointer({3, 4});
        resumes ? engine.set_paused(false) : engine.advance(1);
        for (int count = 0; count < 3; ++count) {
            tick();
            CHECK(input.snapshot() == InputSnapshot{.pointer = {3, 4}, .pads = {{{.connected = true}}}});
        }
    }
}

TEST_CASE_FIXTURE(PausedRig, "after a pause, what is held is down and what was let go is released") {
    const auto after_pause = [&](std::initializer_list<bool> moves) {
        engine.set_paused(true);
        for (const bool down : moves) {
            hold_all(down);
            engine.advance(0.1);
        }
        engine.set_paused(false);
        return watch_all(2);
    };
    CHECK(after_pause({true}) == "D D");
    CHECK(after_pause({false, true}) == "D D");
    CHECK(after_pause({false, true, false}) == "R -");
}

TEST_CASE_FIXTURE(PausedRig,
                  "a pause begins with the last tick, so the click that asks for it fires nothing") {
    const auto after_pause = [&](std::initializer_list<bool> moves_before) {
        for (const bool down : moves_before) hold_all(down);
        engine.set_paused(true);
        engine.advance(0.1);
        engine.set_paused(false);
        return watch_all(2);
    };
    CHECK(after_pause({true, false}) == "- -");
    CHECK(after_pause({true}) == "D D");
    CHECK(after_pause({false}) == "R -");
}

TEST_CASE_FIXTURE(PausedRig, "a single step sees what has changed since the last, and what is fed for it") {
    engine.set_paused(true);
    for (const bool down : {true, false}) {
        hold_all(down);
        engine.advance(0.1);
        CHECK(watch_all(2) == (down ? "DP D" : "R -"));
    }
    tap(Key::a);
    CHECK(watch(Key::a) == "DPR");

    input.set_bindings("fire", {Key::a, PadButton::south});
    input.press(Key::a);
    tick();
    input.press(PadButton::south);
    input.release(Key::a);
    engine.advance(0.1);
    CHECK(watch("fire") == "D");
}

TEST_CASE_FIXTURE(PausedRig, "a layout hears of the releases that it has missed, in a replay too") {
    const auto play = [](PausedRig& game, bool by_hand) {
        const Layout menu = game.engine.add_layout({.name = "menu"});
        for (const Layout next : {game.layout, menu}) {
            game.engine.go_to(next);
            if (by_hand) game.hold_all(next != menu);
            game.tick(2);
        }
        game.engine.go_to(game.layout);
        CHECK(game.watch_all(2) == "R -");
    };
    const Recorder recorder(engine, {.hash_interval = 0});
    play(*this, true);
    PausedRig again;
    const Replayer replayer(again.engine, recorder.recording(), {.stop_at_divergence = false});
    play(again, false);
}

TEST_CASE("a platformer's jump is cut by a release during any kind of pause, and by nothing else") {
    enum class Pause { none, engine, time_scale, menu, saved };
    const auto top_of_jump = [](Pause pause, bool lets_go) {
        Rig game;
        game.layer.spawn(game.red, {}).add(Platformer{.air_jumps = 1, .jump_cut = 0.5});
        game.input.press(Key::space);
        game.tick(3);
        const Snapshot saved = take_snapshot(game.layout);
        if (pause == Pause::menu || pause == Pause::saved) game.engine.go_to(game.engine.add_layout({}));
        game.engine.set_paused(pause == Pause::engine);
        game.layout.set_time_scale(pause == Pause::time_scale ? 0 : 1);

        if (!lets_go) game.input.press(PadButton::south);  // the same action, until a game defines it
        game.input.release(Key::space);
        if (pause != Pause::none) game.engine.advance(0.05);

        game.engine.set_paused(false);
        game.layout.set_time_scale(1);
        game.engine.go_to(pause == Pause::saved ? restore_snapshot(game.engine, saved) : game.layout);
        double top = 0;
        for (int count = 0; count < 40; ++count, game.tick())
            game.engine.current().each(game.red,
                                       [&](Instance hero) { top = std::min(top, hero.position().y); });
        return top;
    };
    const double cut = top_of_jump(Pause::none, true), whole = top_of_jump(Pause::none, false);
    CHECK(near(whole, -650.0 * 650 / 3000, 0.1));
    CHECK(cut > whole / 2);
    for (const Pause pause : {Pause::engine, Pause::time_scale, Pause::menu, Pause::saved}) {
        CHECK(top_of_jump(pause, true) == cut);
        CHECK(top_of_jump(pause, false) == whole);
    }
}
