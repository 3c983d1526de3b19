// Which tick sees what.
#include "input/input_queue.hpp"
#include "input/rig.hpp"
#include "support/dice.hpp"

using namespace strata;
using namespace strata::test;

TEST_CASE_FIXTURE(Rig, "a key takes effect in the next tick, before its first phase") {
    input.press(Key::a);
    CHECK_FALSE(input.down(Key::a));
    in_tick(
        [&] {
            CHECK(input.pressed(Key::a));
            input.release(Key::a);
            CHECK(input.down(Key::a));
        },
        Phase::early);
    CHECK(watch(Key::a, 2) == "R -");
    input.press(Key::a);
    input.press(Key::a);
    CHECK(watch(Key::a, 3) == "DP D D");
}

TEST_CASE("a tap, the wheel and text arrive exactly once, whether a frame runs no tick or five") {
    for (const double ticks_a_frame : {0.1, 0.7, 1.0, 5.0}) {
        Rig r;
        r.input.define_action("jump", {Key::space});
        r.input.set_text_entry(true);
        int downs = 0, presses = 0, releases = 0;
        Vec2 wheel{};
        std::string text;
        r.layout.on_tick([&](double) {
            downs += r.input.down("jump");
            presses += r.input.pressed("jump");
            releases += r.input.released("jump");
            wheel += r.input.wheel();
            text += r.input.text();
        });
        r.tap(Key::space);
        r.input.scroll({0.5, -2});
        r.input.enter_text("é");
        for (int frame = 0; frame < 30; ++frame) r.engine.advance(ticks_a_frame / 60);
        CHECK(downs == 1);
        CHECK(presses == 1);
        CHECK(releases == 1);
        CHECK(wheel == Vec2{0.5, -2});
        CHECK(text == "é");
    }
}

TEST_CASE_FIXTURE(Rig, "two taps between ticks are seen in two ticks") {
    for (const Control control : {Control{Key::a}, Control{MouseButton::left}, Control{PadButton::south},
                                  Control{PadButton::left_stick_up}}) {
        tap(control);
        tap(control);
        CHECK(watch(control, 3) == "DPR DPR -");
    }
    input.define_action("fire");
    tap("fire");
    tap("fire");
    CHECK(watch("fire", 3) == "DPR DPR -");
}

TEST_CASE_FIXTURE(Rig, "a long stall leaves a short backlog, and the right keys held") {
    for (int count = 0; count < 1000; ++count) tap(Key::a);
    input.press(Key::b);
    tick(detail::InputQueue::max_waiting);
    CHECK(input.pressed(Key::b));
    CHECK(watch(Key::a) == "-");
}

TEST_CASE_FIXTURE(Rig, "random keys and buttons lose no press and no release") {
    const std::array<Control, 4> controls{Key::a, Key::b, MouseButton::left, PadButton::left_trigger};
    std::array<bool, 4> held{};
    std::array<int, 4> presses{}, releases{};
    layout.on_tick([&](double) {
        for (std::size_t index = 0; index < 4; ++index) {
            presses[index] -= input.pressed(controls[index]);
            releases[index] -= input.released(controls[index]);
        }
    });
    test::Dice random{3};
    for (int round = 0; round < 300; ++round) {
        for (std::size_t moves = random.below(9); moves > 0; --moves) {
            const std::size_t index = random.below(4);
            held[index] = !held[index];
            held[index] ? input.press(controls[index]) : input.release(controls[index]);
            ++(held[index] ? presses : releases)[index];
            input.move_pointer(random.vector(100));
        }
        tick(9);
        for (std::size_t index = 0; index < 4; ++index) {
            REQUIRE(presses[index] == 0);
            REQUIRE(releases[index] == 0);
            REQUIRE(input.down(controls[index]) == held[index]);
        }
    }
}

TEST_CASE_FIXTURE(Rig, "each click is seen where it happened") {
    for (const Vec2 place : {Vec2{1, 2}, Vec2{3, 4}}) {
        input.move_pointer(place);
        tap(MouseButton::left);
    }
    input.move_pointer({5, 6});
    for (const Vec2 place : {Vec2{1, 2}, Vec2{3, 4}, Vec2{5, 6}}) {
        tick();
        CHECK(input.pointer() == place);
        CHECK(input.pressed(MouseButton::left) == (place.x < 5));
    }
}

TEST_CASE_FIXTURE(Rig, "a smooth wheel taps once a whole notch") {
    input.scroll({0, 0.6});
    CHECK(watch(MouseButton::wheel_up) == "-");
    input.scroll({0, 0.6});
    input.move_pointer({7, 7});
    CHECK(watch(MouseButton::wheel_up) == "DPR");
    CHECK(input.pointer() == Vec2{7, 7});
    input.scroll({0, -1});
    CHECK(watch(MouseButton::wheel_down, 2) == "DPR -");
}

TEST_CASE_FIXTURE(Rig, "a finger is listed from landing to lifting") {
    input.touch(7, {1, 1});
    input.touch(9, {2, 2});
    input.lift_touch(9);
    input.touch(9, {3, 3});
    tick();
    CHECK(input.snapshot().touches ==
          std::vector<Touch>{{7, {1, 1}, true, true}, {9, {2, 2}, false, true, true}});
    tick();
    CHECK(input.snapshot().touches == std::vector<Touch>{{7, {1, 1}, true}, {9, {3, 3}, true, true}});
    input.lift_touch(7);
    CHECK(watch(Control::any_touch()) == "D");
    input.lift_touch(9);
    CHECK(watch(Control::any_touch(), 2) == "R -");
    CHECK(input.touches().empty());
}

TEST_CASE_FIXTURE(Rig, "a burst of typing and editing keeps its order") {
    input.enter_text("unheard");
    input.set_text_entry(true);
    input.enter_text("cax");
    input.press(Key::backspace);
    input.repeat_key(Key::backspace);
    input.release(Key::backspace);
    input.repeat_key(Key::backspace);
    input.enter_text("ut");
    std::string field;
    for (int count = 0; count < 5; ++count) {
        tick();
        if (input.pressed_or_repeated(Key::backspace) && !field.empty()) field.pop_back();
        field += input.text();
    }
    CHECK(field == "cut");
}

TEST_CASE_FIXTURE(Rig, "a composition stands until it is confirmed or text entry ends") {
    const Composition unfinished{"にほん", 3, 6};
    const auto after_tick = [&] {
        tick();
        return input.composition();
    };
    input.compose_text(unfinished);
    CHECK(after_tick() == Composition{});
    input.set_text_entry(true);
    input.compose_text(unfinished);
    tick();
    CHECK(after_tick() == unfinished);
    input.enter_text("日本");
    CHECK(after_tick() == Composition{});
    input.compose_text(unfinished);
    input.set_text_entry(false);
    CHECK(after_tick() == Composition{});

    CHECK_ERROR(invalid_argument, "not UTF-8 at byte 1", input.compose_text({"a\xFF"}));
    for (const Composition& bad : {Composition{"に", 1}, {"に", 4}, {"に", 0, 2}, {"に", 3, ~std::size_t{0}}})
        CHECK_ERROR(invalid_argument, "whole characters", input.inject({.composition = bad}));
}

TEST_CASE_FIXTURE(Rig, "the text area is given on the screen or in a layer") {
    CHECK_FALSE(input.text_area());
    camera.set_center({1000, 1000});
    camera.set_zoom(2);
    input.set_text_area({{1000, 1000}, {1010, 1005}}, layer);
    CHECK_ERROR(invalid_argument, "the text area", input.set_text_area({{1, 1}, {0, 0}}));
    CHECK(input.text_area() == Rect{{400, 300}, {420, 310}});
}

TEST_CASE_FIXTURE(Rig, "malformed UTF-8 is replaced, and what surrounds it is kept") {
    input.set_text_entry(true);
    const auto typed = [&](std::string_view text) {
        input.enter_text(text);
        tick();
        return std::string{input.text()};
    };
    CHECK(typed("{} é € 😀 \xF4\x8F\xBF\xBF") == "{} é € 😀 \xF4\x8F\xBF\xBF");
    CHECK(typed("x\xFFy") == "x�y");
    CHECK(typed("x\xE2\x82y\xF0\x9F\x98") == "x�y�");
    CHECK(typed("\xC0\xAF") == "��");            // overlong
    CHECK(typed("\xE0\x80\xAF") == "���");       // overlong
    CHECK(typed("\xED\xA0\x80") == "���");       // a surrogate
    CHECK(typed("\xF4\x90\x80\x80") == "����");  // beyond Unicode
    CHECK_ERROR(invalid_argument, "not UTF-8 at byte 2", input.inject({.text = "é\x80"}));
}

TEST_CASE_FIXTURE(Rig, "release_all and unplugging release what was held") {
    input.press(Key::a);
    input.press(MouseButton::right);
    input.touch(1, {});
    input.move_axis(PadAxis::left_x, 1, 0);
    input.move_axis(PadAxis::left_x, 1, 1);
    tick();
    input.disconnect_pad(1);
    CHECK(watch(Control{PadButton::left_stick_right, 1}) == "R");
    CHECK(input.pad_connected(0));
    CHECK_FALSE(input.pad_connected(1));
    input.release_all();
    tick();
    for (const Control control : {Control{Key::a}, Control{MouseButton::right}, Control::any_touch(),
                                  Control{PadButton::left_stick_right}}) {
        CHECK(input.released(control));
    }
    CHECK(input.axis(PadAxis::left_x) == 0);
}

TEST_CASE_FIXTURE(Rig,
                  "an injected snapshot is all that its tick sees, and the next returns to the devices") {
    input.define_action("fire");
    InputSnapshot snapshot{
        .pointer = {4, 5}, .touches = {{.id = 1, .held = true}}, .driven = {{"fire", 1, true}}};
    snapshot.keys.held.insert(Key::a);
    input.inject(snapshot);
    input.press(Key::b);
    tick();
    CHECK(input.snapshot() == snapshot);
    tick();
    CHECK(input.released(Key::a));
    CHECK(input.released("fire"));
    CHECK(input.value("fire") == 0);
    CHECK(input.released(Control::any_touch()));
    CHECK(input.pressed(Key::b));

    snapshot.pads[2].axes[0] = not_a_number;
    CHECK_ERROR(invalid_argument, "a stick must be finite", input.inject(snapshot));
    CHECK(watch(Key::b) == "D");
}

TEST_CASE("recorded snapshots give the same game at any frame rate") {
    struct Game : Rig {
        Game() {
            input.define_vector("move", VectorDef::standard());
            layout.on_tick([this](double dt) {
                camera.move_by(input.vector("move") * 300.0 * dt);
                if (input.pressed(MouseButton::left)) hero.move_by(input.pointer(layer));
                path.push_back(hero.position());
            });
        }
        Instance hero = layer.spawn(red, {});
        std::vector<Vec2> path;
    };
    Game first;
    std::vector<InputSnapshot> tape;
    test::Dice random{5};
    for (int count = 0; count < 100; ++count) {
        first.input.move_axis(PadAxis::left_x, random.real(-1, 1));
        first.input.move_pointer(random.vector(400));
        if (random.one_in(3)) first.tap(MouseButton::left);
        first.tick();
        tape.push_back(first.input.snapshot());
    }
    REQUIRE(first.path.back() != Vec2{});

    for (const double fps : {12.0, 144.0}) {
        Game again;
        again.input.inject(tape[0]);
        again.layout.on_tick([&](double) { again.input.inject(tape[again.path.size() % tape.size()]); },
                             Phase::late);
        while (again.path.size() < tape.size()) {
            again.tap(MouseButton::left);  // a player's meddling
            again.engine.advance(1 / fps);
        }
        CHECK(again.path == first.path);
    }
}
