#include "compatibility/v1_0.hpp"

namespace v1_0 {

TEST_CASE("1.0: the controls' numbers and names") {
    {
        using enum Key;
        // clang-format off
        HOLDS(count_up({a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z,
            digit_1, digit_2, digit_3, digit_4, digit_5, digit_6, digit_7, digit_8, digit_9, digit_0,
            enter, escape, backspace, tab, space, minus, equals, left_bracket, right_bracket, backslash,
            iso_hash, semicolon, apostrophe, grave, comma, period, slash, caps_lock,
            f1, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11, f12,
            print_screen, scroll_lock, pause, insert, home, page_up, del, end, page_down, right, left, down, up,
            num_lock, keypad_divide, keypad_multiply, keypad_minus, keypad_plus, keypad_enter,
            keypad_1, keypad_2, keypad_3, keypad_4, keypad_5, keypad_6, keypad_7, keypad_8, keypad_9, keypad_0,
            keypad_period, iso_backslash, menu, power, keypad_equals,
            f13, f14, f15, f16, f17, f18, f19, f20, f21, f22, f23, f24}, 4));
        // clang-format on
        HOLDS(count_up({ro, kana, yen, convert, non_convert}, 135));
        HOLDS(count_up(
            {left_ctrl, left_shift, left_alt, left_meta, right_ctrl, right_shift, right_alt, right_meta},
            224));
    }
    {
        using enum MouseButton;
        HOLDS(count_up({left, middle, right, back, forward, wheel_left, wheel_right, wheel_up, wheel_down}));
    }
    {
        using enum PadButton;
        // clang-format off
        HOLDS(count_up({south, east, west, north, back, guide, start, left_stick, right_stick,
            left_shoulder, right_shoulder, dpad_up, dpad_down, dpad_left, dpad_right,
            misc, paddle_1, paddle_2, paddle_3, paddle_4, touchpad,
            left_stick_left, left_stick_right, left_stick_up, left_stick_down,
            right_stick_left, right_stick_right, right_stick_up, right_stick_down, left_trigger, right_trigger}));
        // clang-format on
    }
    {
        using enum PadAxis;
        HOLDS(count_up({left_x, left_y, right_x, right_y, left_trigger, right_trigger}));
    }
    HOLDS(count_up({Device::keyboard, Device::mouse, Device::pad, Device::touch}));

    const Control jump = Control(PadButton::south, any_pad).on_pad(1);
    HOLDS(jump.device == Device::pad && jump.code == 0 && jump == Control(PadButton::south, 1) &&
          jump.pad == 1 && max_pads >= 8);
    HOLDS(to_string(jump) == "pad1:south" && to_string(PadAxis::left_x) == "axis:left_x");
    HOLDS(parse_control("key:space") == Control(Key::space) &&
          parse_control("touch:any") == Control::any_touch());
    HOLDS(parse_control("mouse:left") == Control(MouseButton::left));
    HOLDS(parse_pad_axis("axis:left_y") == PadAxis::left_y);
}

TEST_CASE_FIXTURE(Game, "1.0: actions") {
    input.define_action("jump", {Key::space});
    input.define_axis("turn",
                      AxisDef{.negative = {Key::q}, .positive = {Key::e}, .dead_zone = default_dead_zone});
    input.define_vector("walk", VectorDef::standard()), input.define_vector("aim", VectorDef::on_pad(1));
    input.define_vector("look", {.left = {}, .right = {}, .up = {}, .down = {}, .dead_zone = 0});
    HOLDS(input.has_action("turn.negative") && input.has_axis("walk.x") && input.has_vector("aim"));
    HOLDS(input && !Input() && input.actions().front() == "jump");

    input.set_bindings("jump", {Key::x}), input.bind("jump", Key::z), input.unbind("jump", Key::x);
    input.set_dead_zone("walk", 0.5);
    HOLDS(input.bindings("jump") == std::vector<Control>{Key::z} && input.dead_zone("walk") == 0.5);

    input.press(Key::z), input.drive("turn", -0.5), input.drive("look", Vec2{0, 1}),
        input.press("walk.right");
    tick();
    HOLDS(input.down(Key::z) && input.pressed(Key::z) && input.pressed_control() == Control(Key::z));
    HOLDS(input.down("jump") && input.pressed("jump") && input.value("jump") == 1);
    HOLDS(input.axis("turn") == -0.5 && input.vector("look") == Vec2{0, 1} && input.axis("walk.x") == 1);
    input.repeat_key(Key::z), tick();
    HOLDS(input.pressed_or_repeated(Key::z) && input.snapshot().repeated.contains(Key::z));
    input.release(Key::z), input.release("walk.right"), tick();
    HOLDS(input.released(Key::z) && input.released("walk.right"));
}

TEST_CASE_FIXTURE(Game, "1.0: devices and snapshots of them") {
    input.set_text_entry(true), input.enter_text("hi"), input.move_pointer({5, 6}), input.scroll({0, 1});
    input.touch(7, {1, 2}), input.connect_pad(2), input.move_axis(PadAxis::left_x, 1, 2);
    tick();
    HOLDS(input.text_entry() && input.text() == "hi" && input.wheel() == Vec2{0, 1});
    HOLDS(input.pointer() == Vec2{5, 6} && input.pointer(layer) == input.pointer(layer, View{}));
    HOLDS(input.touches()[0] ==
          Touch{.id = 7, .position = {1, 2}, .held = true, .pressed = true, .released = false});
    HOLDS(input.pad_connected(2) && input.axis(PadAxis::left_x, 2) == 1);
    const PadState pad = input.snapshot().pads.at(2);
    HOLDS(pad.connected && pad.axes.at(0) == 1 && pad.buttons.pressed.contains(PadButton::left_stick_right));
    input.lift_touch(7), input.disconnect_pad(2), input.release_all(), tick(2);
    HOLDS(input.touches().empty() && input.snapshot().pads.at(2) == PadState{});

    input.define_action("fire");
    InputSnapshot made{.keys = {},
                       .repeated = {},
                       .text = "x",
                       .mouse = {},
                       .pointer = {1, 1},
                       .wheel = {},
                       .touches = {},
                       .pads = {},
                       .driven = {DrivenAction{
                           .name = "fire", .value = 1, .held = true, .pressed = true, .released = false}}};
    made.keys.held.insert(Key::a), made.keys.held.insert(Key::b), made.keys.held.erase(Key::b);
    input.inject(made), tick();
    HOLDS(input.snapshot() == made && input.pressed("fire") && input.snapshot().driven[0] == made.driven[0]);
    HOLDS(input.snapshot().keys == made.keys && made.keys.released.empty() &&
          made.keys.held.bits.count() == 1);
    HOLDS(made.keys.pressed == made.keys.released);
}

}  // namespace v1_0
