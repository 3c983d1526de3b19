#include "input/overlay_rig.hpp"

using namespace strata;
using namespace strata::test;

TEST_CASE("the key that closes a menu is hidden from the level until it is let go") {
    for (const bool pauses : {false, true}) {
        OverlayRig r;
        const std::string& level = r.spy(r.layout, "jump");
        const std::string& later = r.spy(r.menu, "jump", Phase::late);
        r.engine.add_overlay(r.menu, {.pauses = pauses});
        r.menu.on_tick([&](double) {
            if (!r.input.pressed("accept")) return;
            r.input.consume("accept");
            r.engine.remove_overlay(r.menu);
        });
        r.input.press(Key::enter);
        r.tick(2);
        r.input.release(Key::enter);
        r.tick();
        r.tap(Key::enter);
        r.tick();
        CHECK(level == (pauses ? "- - DPR" : "- - - DPR"));
        CHECK(later == "-");
    }
}

TEST_CASE("what was held is released once for those below, and stays for the consumer and those above") {
    OverlayRig r;
    r.engine.add_overlay(r.hud);
    r.engine.add_overlay(r.menu);
    const std::string &above = r.spy(r.menu, Key::d), &own = r.spy(r.hud, Key::d, Phase::early),
                      &later = r.spy(r.hud, Key::d, Phase::late), &below = r.spy(r.layout, "move.right");
    const auto use = [&] {
        r.input.consume(Key::d);
        r.input.consume_keyboard();
        CHECK(r.input.vector("move") == Vec2{});
    };
    r.input.press(Key::d);
    r.tick();
    r.within(r.hud, use);
    r.within(r.hud, use);
    r.tick();
    r.input.release(Key::d);
    r.tick();
    CHECK(above == "DP D D D R");
    CHECK(own == "DP D D D R");
    CHECK(later == "DP R - D R");
    CHECK(below == "DP R - - -");
}

TEST_CASE("a layout that an overlay has paused hears of what was let go meanwhile, and nobody else does") {
    OverlayRig r;
    r.engine.add_overlay(r.hud);
    const std::string &level = r.spy(r.layout, Key::d), &hud = r.spy(r.hud, Key::d);
    r.input.press(Key::d);
    r.tick();
    r.engine.add_overlay(r.hud, {.pauses = true});
    r.input.release(Key::d);
    r.tick();
    r.engine.add_overlay(r.hud);
    r.tick(2);
    CHECK(level == "DP R -");
    CHECK(hud == "DP R - -");
}

TEST_CASE("a menu takes from the level even what it cannot see itself") {
    OverlayRig r;
    const std::string& level = r.spy(r.layout, Key::d, Phase::early);
    r.input.press(Key::d);
    r.in_tick([&] { r.input.consume(Key::d); });
    r.engine.add_overlay(r.menu);
    r.within(r.menu, [&] { r.input.consume_all(); });
    r.tick();
    CHECK(level == "DP R -");
}

TEST_CASE("each call consumes its own part, and leaves what was returned before as it was") {
    OverlayRig r;
    r.input.set_text_entry(true);
    r.input.press(Key::a);
    r.input.repeat_key(Key::a);
    r.input.enter_text("more than a short string holds");
    r.input.compose_text({.text = "ka"});
    r.input.press(MouseButton::left);
    r.input.scroll({0.5, 1});
    for (const int id : {1, 2, 3}) r.input.touch(id, {id, id});
    r.input.move_axis(PadAxis::left_y, 0.35, 2);
    r.input.press("jump");
    r.engine.add_overlay(r.menu);
    r.layout.on_tick([&](double) {
        const InputSnapshot& seen = r.input.snapshot();
        CHECK(seen == InputSnapshot{.pads = seen.pads, .driven = {{.name = "jump"}}});
        CHECK(r.input.axis(PadAxis::left_y) == 0);
    });
    r.within(r.menu, [&] {
        const std::string_view text = r.input.text();
        r.input.consume_keyboard();
        CHECK(text == "more than a short string holds");
        CHECK_FALSE(r.input.pressed_or_repeated(Key::a));
        CHECK(r.input.pressed_control() == Control(MouseButton::left));
        r.input.consume(MouseButton::wheel_up);
        CHECK(r.input.wheel() == Vec2{0.5, 0});
        r.input.consume_pointer();
        CHECK(r.input.pressed_control() == Control::any_touch());
        for (const Touch& touch : r.input.touches()) {
            if (touch.id < 3) r.input.consume_touch(touch.id);
        }
        REQUIRE(r.input.touches().size() == 1);
        CHECK(r.input.touches()[0].id == 3);
        CHECK(r.input.vector("move").y > 0);
        r.input.consume("move");
        CHECK(r.input.vector("move") == Vec2{});
        CHECK(r.input.pressed("jump"));
        r.input.consume_all();
        CHECK_ERROR(not_found, "\"fly\"", r.input.consume("fly"));
    });
}

TEST_CASE("a consumed stick comes back once it has been near its middle") {
    OverlayRig r;
    r.engine.add_overlay(r.menu);
    r.input.move_axis(PadAxis::left_x, 1);
    r.within(r.menu, [&] { r.input.consume(PadButton::left_stick_right); });
    r.engine.remove_overlay(r.menu);
    for (const auto& [travel, seen] : {std::pair{0.35, 0.0}, {0.05, 0.0}, {0.35, 0.35}}) {
        r.input.move_axis(PadAxis::left_x, travel);
        r.tick();
        CHECK(r.input.axis(PadAxis::left_x) == seen);
    }
}

TEST_CASE("a resting behaviour does not wake for what an overlay has consumed") {
    OverlayRig r;
    const Instance hero = r.layer.spawn(r.red, {0, 0});
    hero.add(TopDown{});
    r.tick(5);
    r.engine.add_overlay(r.menu);
    r.input.press(Key::d);
    r.within(r.menu, [&] { r.input.consume("move"); });
    r.engine.remove_overlay(r.menu);
    r.tick(5);
    CHECK(hero.position() == Vec2{});
    r.input.press(Key::right);
    r.tick(5);
    CHECK(hero.position().x > 0);
}

namespace {

// Each layout adds up all that it sees, and the menu consumes, pauses and closes at random.
void watch_and_meddle(Layout layout) {
    layout.on_tick([layout](double) {
        Engine& engine = layout.engine();
        const Input input = engine.input();
        for (const char* action : {"jump", "move.right"})
            layout.camera().move_by({input.down(action) + 2 * input.pressed(action), input.released(action)});
        for (const Touch& touch : input.touches()) layout.camera().move_by({touch.held, touch.released});
        if (layout.name() == "hud") return;
        const int roll = layout.random().integer(0, 9);
        if (roll == 0) input.consume_all();
        if (roll == 1) input.consume("jump");
        if (roll == 2) engine.add_overlay(engine.layout("menu"), {.pauses = input.down("jump")});
        if (roll == 3) engine.remove_overlay(engine.layout("menu"));
    });
}

struct MeddledGame : OverlayRig {
    MeddledGame() {
        engine.add_overlay(hud);
        panel.spawn(red, {}).add(Anchored{.anchor = Anchor::bottom_right});
        panel.spawn(red, {100, 100}, {.size = {100, 100}}).add(TouchStick());
        panel.spawn(red, {300, 100}, {.size = {100, 100}}).add(TouchButton());
        layer.spawn(red, {}).add(TopDown{});
        for (const Layout each : engine.layouts()) watch_and_meddle(each);
    }

    void play(Random& dice) {
        const Key key = dice.integer(0, 1) == 0 ? Key::d : Key::enter;
        const int finger = dice.integer(0, 1);
        switch (dice.integer(0, 8)) {
        case 0: input.press(key); break;
        case 1: input.release(key); break;
        case 2: input.touch(finger, {130 + 190 * finger, dice.integer(60, 180)}); break;
        case 3: input.lift_touch(finger); break;
        case 4: input.resize_screen({800 + dice.integer(0, 2) * 100.3, 600}); break;
        default: break;
        }
        tick();
    }
};

}  // namespace

TEST_CASE(
    "with overlays, consuming, touch controls and resizing, a recording from any save replays exactly") {
    MeddledGame game;
    Random dice(7);
    for (int round = 0; round < 60; ++round) {
        const Snapshot saved = take_snapshot(game.engine);
        const Recorder recorder(game.engine, {.hash_interval = 1});
        for (int tick = 0; tick < 12; ++tick) game.play(dice);

        MeddledGame twin;
        restore_game(twin.engine, saved, watch_and_meddle);
        Replayer replayer(twin.engine, Recording::from_bytes(recorder.recording().to_bytes()));
        const std::optional<Divergence> divergence = replayer.run();
        REQUIRE_MESSAGE(!divergence, "round ", round, ", tick ", divergence ? divergence->tick : 0);
    }
}
