#include "input/rig.hpp"
#include "support/dice.hpp"

using namespace strata;
using namespace strata::test;

using Controls = std::vector<Control>;

TEST_CASE_FIXTURE(Rig, "an action is pressed by its first control and released by its last") {
    input.define_action("jump", {Key::space, PadButton::south});
    input.press(Key::space);
    CHECK(watch("jump") == "DP");
    input.press({PadButton::south, 3});
    CHECK(watch("jump") == "D");
    input.release(Key::space);
    CHECK(watch("jump") == "D");
    input.release({PadButton::south, 3});
    CHECK(watch("jump", 2) == "R -");
}

TEST_CASE_FIXTURE(Rig, "changing between an action's controls is a press only if none was down in between") {
    input.define_action("fire", {Key::a, MouseButton::left, PadButton::south, Control::any_touch()});
    const std::array<Control, 4> buttons{Key::a, MouseButton::left, Control{PadButton::south, 0},
                                         Control{PadButton::south, 5}};
    std::bitset<7> held;
    const auto toggle = [&](std::size_t which) {
        const bool down = held.flip(which)[which];
        const auto finger = static_cast<std::int64_t>(which);
        if (which < 4) return down ? input.press(buttons[which]) : input.release(buttons[which]);
        if (which < 6) return down ? input.touch(finger, {}) : input.lift_touch(finger);
        input.drive("fire", down ? 1 : 0);
    };
    Dice dice{7};
    int handovers = 0;
    for (int round = 0; round < 2000; ++round) {
        const std::bitset<7> before = held;
        std::bitset<7> moved;
        bool pressed = false, released = false;
        for (int count = 0; count < 9; ++count) {
            const std::size_t which = dice.below(7);
            if (moved[which] || (!held[which] && !dice.one_in(4))) continue;
            moved.set(which);
            pressed |= held.none();
            toggle(which);
            released |= held.none();
        }
        handovers += before.any() && !released && (before & held).none();
        tick();
        REQUIRE(input.pressed("fire") == pressed);
        REQUIRE(input.released("fire") == released);
        REQUIRE(input.down("fire") == (held.any() || pressed));
        REQUIRE(input.released(Key::a) == (before[0] && !held[0]));
    }
    CHECK(handovers > 50);
}

TEST_CASE_FIXTURE(Rig, "a trigger presses an action once, however it trembles") {
    input.define_action("fire", {PadButton::right_trigger});
    std::string seen;
    for (const double travel : {0.49, 0.51, 0.45, 0.6, 0.39}) {
        input.move_axis(PadAxis::right_trigger, travel);
        seen += watch("fire") + " ";
        CHECK(near(input.value("fire"), (travel - 0.2) / 0.8));
    }
    CHECK(seen == "- DP D D R ");
}

TEST_CASE_FIXTURE(Rig, "an axis rises from its dead zone's edge, and opposite keys cancel") {
    input.define_axis("turn", {.negative = {Key::a, PadButton::left_stick_left},
                               .positive = {Key::d, PadButton::left_stick_right},
                               .dead_zone = 0.25});
    for (const Vec2 pair : {Vec2{0.25, 0}, Vec2{-0.1, 0}, Vec2{0.625, 0.5}, Vec2{-1, -1}}) {
        input.move_axis(PadAxis::left_x, pair.x);
        tick();
        CHECK(input.axis("turn") == pair.y);
    }
    input.press(Key::a);
    tick();
    CHECK(input.axis("turn") == -1);
    input.move_axis(PadAxis::left_x, 0);
    input.press(Key::d);
    tick();
    CHECK(input.axis("turn") == 0);
}

TEST_CASE_FIXTURE(Rig, "a vector has a round dead zone, keeps its direction and is at most 1 long") {
    input.define_vector("move", VectorDef::standard());
    input.move_axis(PadAxis::left_y, 0.15, 1);  // an idle pad's drift
    const auto at = [&](Vec2 stick) {
        input.move_axis(PadAxis::left_x, stick.x);
        input.move_axis(PadAxis::left_y, stick.y);
        tick();
        return input.vector("move");
    };
    for (int degrees = 0; degrees < 360; degrees += 15) {
        CHECK(at(heading(degrees) * 0.19) == Vec2{});
        CHECK(near(at(heading(degrees) * 0.6), heading(degrees) * 0.5));
    }
    CHECK(near(at({1, 1}), heading(45)));
    input.press(Key::w);
    input.press(Key::left);
    CHECK(near(at({}), heading(225)));
    CHECK(input.axis("move.x") == -1);
    CHECK(input.pressed("move.up"));
}

TEST_CASE_FIXTURE(Rig, "each player's bindings hear one pad") {
    input.define_vector("one", VectorDef::on_pad(0));
    input.define_vector("two", VectorDef::on_pad(1));
    input.move_axis(PadAxis::left_x, -1, 0);
    input.press({PadButton::dpad_down, 1});
    tick();
    CHECK(input.vector("one") == Vec2{-1, 0});
    CHECK(input.vector("two") == Vec2{0, 1});
}

TEST_CASE_FIXTURE(Rig, "code drives actions, axes and vectors, with no dead zone") {
    input.define_action("jump");
    input.define_axis("turn");
    input.define_vector("move");
    input.press("jump");
    input.drive("turn", -0.1);
    input.drive("move", Vec2{30, -40});
    CHECK(watch("jump", 2) == "DP D");
    CHECK(input.axis("turn") == -0.1);
    CHECK(near(input.vector("move"), {0.6, -0.8}));
    input.release("jump");
    input.drive("turn", 0);
    input.drive("move", Vec2{});
    CHECK(watch("jump", 2) == "R -");
    CHECK(input.snapshot() == InputSnapshot{});
}

TEST_CASE_FIXTURE(Rig, "a rebinding screen catches a control and binds it") {
    input.define_axis("turn", {.negative = {Key::a, Key::a}});
    CHECK(input.actions() == std::vector<std::string>{"turn.negative", "turn.positive"});
    CHECK(input.bindings("turn.negative") == Controls{Key::a});
    input.move_axis(PadAxis::right_y, -0.3, 2);
    tick();
    CHECK_FALSE(input.pressed_control());
    input.move_axis(PadAxis::right_y, -1, 2);
    tick();
    const Control caught = input.pressed_control().value();
    CHECK(to_string(caught) == "pad2:right_stick_up");

    input.bind("turn.negative", caught.on_pad(any_pad));
    input.unbind("turn.negative", Key::a);
    CHECK(input.bindings("turn.negative") == Controls{PadButton::right_stick_up});
    CHECK(input.axis("turn") == -1);
    input.set_bindings("turn.negative", {});
    CHECK(input.axis("turn") == 0);
    input.set_dead_zone("turn", 0.5);
    CHECK(input.dead_zone("turn.positive") == 0.5);
}

TEST_CASE_FIXTURE(Rig, "the pointer is given in any layer's coordinates, also through a view") {
    const Layer hud = layout.add_layer({.name = "hud", .parallax = {0, 0}, .zoom_rate = 0});
    camera.set_center({1000, 1000});
    camera.set_zoom(2);
    input.move_pointer({600, 300});
    tick();
    CHECK(input.pointer(layer) == Vec2{1100, 1000});
    CHECK(input.pointer(hud) == Vec2{600, 300});
    CHECK(input.pointer(layer, {.target = Rect{{400, 0}, {800, 600}}}) == Vec2{1000, 1000});
    CHECK_ERROR(invalid_argument, "engine", input.pointer(Scene{}.layer));
}

TEST_CASE_FIXTURE(Rig, "an unknown name is not found, and the error gives it") {
    input.define_vector("move");
    CHECK_ERROR(not_found, "no action named \"jmup\"", input.down("jmup"));
    CHECK_ERROR(not_found, "no action named \"{}\"", input.press("{}"));
    CHECK_ERROR(not_found, "no action named \"move\", only the vector", input.bindings("move"));
    CHECK_ERROR(not_found, "no axis named \"turn\"", input.axis("turn"));
    CHECK_ERROR(not_found, "no vector named \"move.x\"", input.vector("move.x"));
    CHECK_ERROR(not_found, "named \"turn\"", input.drive("turn", 1));
    CHECK_ERROR(not_found, "named \"turn\"", input.dead_zone("turn"));
    CHECK(input.has_vector("move"));
    CHECK(input.has_axis("move.y"));
    CHECK(input.has_action("move.left"));
    CHECK_FALSE(input.has_action("move"));
}

TEST_CASE_FIXTURE(Rig, "a refused call changes nothing") {
    input.define_action("move.down", {Key::s});
    CHECK_ERROR(invalid_argument, "already an input action named \"move.down\"", input.define_vector("move"));
    CHECK_ERROR(invalid_argument, "needs a name", input.define_axis(""));
    CHECK_ERROR(invalid_argument, "dead zone must be below 1", input.define_axis("turn", {.dead_zone = 1}));
    CHECK_ERROR(invalid_argument, "named values",
                input.set_bindings("move.down", {Key::a, static_cast<Key>(0)}));
    CHECK(input.actions() == std::vector<std::string>{"move.down"});
    CHECK(input.bindings("move.down") == Controls{Key::s});

    CHECK_ERROR(invalid_argument, "from 0 to 7", input.press({PadButton::south, 8}));
    CHECK_ERROR(invalid_argument, "use touch", input.press(Control::any_touch()));
    CHECK_ERROR(invalid_argument, "a trigger", input.move_axis(PadAxis::left_trigger, -0.5));
    CHECK_ERROR(invalid_argument, "the pointer", input.move_pointer({not_a_number, 0}));
    CHECK_ERROR(invalid_argument, "between 0 and 1", input.drive("move.down", 2));
    CHECK_ERROR(stale_handle, "input", Input{}.down(Key::a));
    tick();
    CHECK(input.snapshot() == InputSnapshot{});
}
