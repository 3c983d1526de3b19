/// @file
/// The keys, buttons and axes of every device.
///
/// Their numbers and names never change, so files may hold either.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace strata {

// clang-format off

/// A place on the keyboard, named for what a US layout has there and numbered by its USB usage.
enum class Key : std::uint8_t {
    a = 4, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z,
    digit_1 = 30, digit_2, digit_3, digit_4, digit_5, digit_6, digit_7, digit_8, digit_9, digit_0,
    enter = 40, escape, backspace, tab, space, minus, equals, left_bracket, right_bracket, backslash,
    iso_hash = 50, semicolon, apostrophe, grave, comma, period, slash, caps_lock,
    f1 = 58, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11, f12,
    print_screen = 70, scroll_lock, pause, insert, home, page_up, del, end, page_down, right, left, down, up,
    num_lock = 83, keypad_divide, keypad_multiply, keypad_minus, keypad_plus, keypad_enter,
    keypad_1 = 89, keypad_2, keypad_3, keypad_4, keypad_5, keypad_6, keypad_7, keypad_8, keypad_9, keypad_0,
    keypad_period = 99, iso_backslash, menu, power, keypad_equals,
    f13 = 104, f14, f15, f16, f17, f18, f19, f20, f21, f22, f23, f24,
    ro = 135, kana, yen, convert, non_convert,
    left_ctrl = 224, left_shift, left_alt, left_meta, right_ctrl, right_shift, right_alt, right_meta,
};

/// A mouse button. Each notch of the wheel is a tap of one of the last four.
enum class MouseButton : std::uint8_t {
    left, middle, right, back, forward,
    wheel_left, wheel_right, wheel_up, wheel_down,
};

/// A gamepad button, named for its place: `south` is A on an Xbox pad and the cross on a PlayStation pad.
///
/// The triggers and the sticks' directions are buttons too. They go down at 0.5 of their travel and come up
/// below 0.4, and give their exact travel to Input::value, Input::axis and Input::vector.
enum class PadButton : std::uint8_t {
    south, east, west, north, back, guide, start, left_stick, right_stick, left_shoulder, right_shoulder,
    dpad_up, dpad_down, dpad_left, dpad_right, misc, paddle_1, paddle_2, paddle_3, paddle_4, touchpad,
    left_stick_left, left_stick_right, left_stick_up, left_stick_down,
    right_stick_left, right_stick_right, right_stick_up, right_stick_down,
    left_trigger, right_trigger,
};

// clang-format on

/// A gamepad axis. Sticks run from -1 to 1 with y pointing down, and triggers from 0 to 1.
enum class PadAxis : std::uint8_t { left_x, left_y, right_x, right_y, left_trigger, right_trigger };

/// Gamepads are numbered from 0 to one less than this.
inline constexpr int max_pads = 8;
/// In place of a gamepad's number: whichever is used.
inline constexpr int any_pad = -1;

/// What a Control is part of.
enum class Device : std::uint8_t { keyboard, mouse, pad, touch };

/// Anything that can be pressed. Keys and buttons convert to it.
struct Control {
    Device device = Device::keyboard;  ///< What it is part of.
    std::uint8_t code = 0;             ///< The number of the Key, MouseButton or PadButton.
    int pad = any_pad;                 ///< Which gamepad, for a PadButton.

    /// That key.
    constexpr Control(Key key) : code(static_cast<std::uint8_t>(key)) {}
    /// That button of the mouse.
    constexpr Control(MouseButton button) : device(Device::mouse), code(static_cast<std::uint8_t>(button)) {}
    /// That button of one gamepad, or of any.
    constexpr Control(PadButton button, int pad_number = any_pad)
        : device(Device::pad), code(static_cast<std::uint8_t>(button)), pad(pad_number) {}

    /// Down while any finger is.
    static constexpr Control any_touch() { return Control(Device::touch); }

    /// The same gamepad button on another pad, or on `any_pad`. Other controls stay as they are.
    constexpr Control on_pad(int number) const {
        return device == Device::pad ? Control(static_cast<PadButton>(code), number) : *this;
    }

    bool operator==(const Control&) const = default;

private:
    constexpr explicit Control(Device whole) : device(whole) {}
};

/// "key:space", "mouse:left", "pad:south" (any pad), "pad1:south" or "touch:any".
/// Throws `invalid_argument` for a number that names nothing.
std::string to_string(Control control);
/// "axis:left_x". Throws `invalid_argument` for a number that names nothing.
std::string to_string(PadAxis axis);

/// The reverse of `to_string`, ignoring case and surrounding blanks; nothing for any other text.
std::optional<Control> parse_control(std::string_view text);
/// The reverse of `to_string`, ignoring case and surrounding blanks; nothing for any other text.
std::optional<PadAxis> parse_pad_axis(std::string_view text);

}  // namespace strata
