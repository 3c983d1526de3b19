#include "input/controls.hpp"

#include "base/check.hpp"
#include "base/utf8.hpp"

#include <strata/input_def.hpp>

#include <span>

namespace strata {

using namespace detail;

namespace {

// clang-format off
constexpr std::string_view main_keys[] = {
    "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m", "n", "o", "p", "q", "r", "s", "t", "u",
    "v", "w", "x", "y", "z", "digit_1", "digit_2", "digit_3", "digit_4", "digit_5", "digit_6", "digit_7",
    "digit_8", "digit_9", "digit_0", "enter", "escape", "backspace", "tab", "space", "minus", "equals",
    "left_bracket", "right_bracket", "backslash", "iso_hash", "semicolon", "apostrophe", "grave", "comma",
    "period", "slash", "caps_lock", "f1", "f2", "f3", "f4", "f5", "f6", "f7", "f8", "f9", "f10", "f11",
    "f12", "print_screen", "scroll_lock", "pause", "insert", "home", "page_up", "del", "end", "page_down",
    "right", "left", "down", "up", "num_lock", "keypad_divide", "keypad_multiply", "keypad_minus",
    "keypad_plus", "keypad_enter", "keypad_1", "keypad_2", "keypad_3", "keypad_4", "keypad_5", "keypad_6",
    "keypad_7", "keypad_8", "keypad_9", "keypad_0", "keypad_period", "iso_backslash", "menu", "power",
    "keypad_equals", "f13", "f14", "f15", "f16", "f17", "f18", "f19", "f20", "f21", "f22", "f23", "f24",
};
constexpr std::string_view japanese_keys[] = {
    "ro", "kana", "yen", "convert", "non_convert",
};
constexpr std::string_view modifier_keys[] = {
    "left_ctrl", "left_shift", "left_alt", "left_meta", "right_ctrl", "right_shift", "right_alt",
    "right_meta",
};
constexpr std::string_view mouse_buttons[] = {
    "left", "middle", "right", "back", "forward", "wheel_left", "wheel_right", "wheel_up", "wheel_down",
};
constexpr std::string_view pad_buttons[] = {
    "south", "east", "west", "north", "back", "guide", "start", "left_stick", "right_stick",
    "left_shoulder", "right_shoulder", "dpad_up", "dpad_down", "dpad_left", "dpad_right", "misc",
    "paddle_1", "paddle_2", "paddle_3", "paddle_4", "touchpad", "left_stick_left", "left_stick_right",
    "left_stick_up", "left_stick_down", "right_stick_left", "right_stick_right", "right_stick_up",
    "right_stick_down", "left_trigger", "right_trigger",
};
constexpr std::string_view pad_axes[] = {
    "left_x", "left_y", "right_x", "right_y", "left_trigger", "right_trigger",
};
constexpr std::string_view fingers[] = {"any"};
// clang-format on

// Controls with consecutive numbers.
struct Run {
    std::string_view prefix;
    Control first;
    std::span<const std::string_view> names;
};

constexpr Run runs[] = {
    {"key", Key::a, main_keys},
    {"key", Key::ro, japanese_keys},
    {"key", Key::left_ctrl, modifier_keys},
    {"mouse", MouseButton::left, mouse_buttons},
    {"pad", PadButton::south, pad_buttons},
    {"touch", Control::any_touch(), fingers},
};

const Run* run_of(Control control) {
    for (const Run& run : runs) {
        const int place = control.code - run.first.code;
        if (run.first.device == control.device && place >= 0 && place < std::ssize(run.names)) return &run;
    }
    return nullptr;
}

}  // namespace

bool detail::exists(Control control) {
    const int pads = control.device == Device::pad ? max_pads : 0;
    return control.pad >= any_pad && control.pad < pads && run_of(control) != nullptr;
}

Control detail::checked(Control control) {
    if (exists(control)) return control;
    known(control.device, Device::touch, "a control's device");
    if (run_of(control) == nullptr) reject("a key or button", "one of its named values", control.code);
    checked_pad(control.pad);
    reject("the pad of a control that is not a gamepad's", "any_pad", control.pad);
}

int detail::checked_pad(int pad) {
    if (pad < any_pad || pad >= max_pads) {
        reject("a gamepad's number", "from 0 to " + std::to_string(max_pads - 1), pad);
    }
    return pad;
}

double detail::checked_travel(PadAxis axis, double value) {
    if (known(axis, PadAxis::right_trigger, "a gamepad's axis") >= PadAxis::left_trigger) {
        return between_0_and_1(value, "a trigger");
    }
    if (std::abs(finite(value, "a stick")) > 1) reject("a stick", "between -1 and 1", value);
    return value;
}

std::string to_string(Control control) {
    const Run& run = *run_of(checked(control));
    std::string text{run.prefix};
    if (control.pad != any_pad) text += std::to_string(control.pad);
    return text.append(":").append(run.names[std::size_t{control.code} - run.first.code]);
}

std::string to_string(PadAxis axis) {
    known(axis, PadAxis::right_trigger, "a gamepad's axis");
    return std::string{"axis:"}.append(pad_axes[static_cast<std::size_t>(axis)]);
}

std::optional<Control> parse_control(std::string_view text) {
    const ApiCall call;
    const std::string wanted = ascii_lower(trimmed(text));
    const std::string_view name = std::string_view{wanted}.substr(wanted.find(':') + 1);
    for (const Run& run : runs) {
        Control control = run.first;
        for (const std::string_view candidate : run.names) {
            for (int pad = any_pad; candidate == name && pad < max_pads; ++pad) {
                if (to_string(control.on_pad(pad)) == wanted) return control.on_pad(pad);
            }
            ++control.code;
        }
    }
    return std::nullopt;
}

std::optional<PadAxis> parse_pad_axis(std::string_view text) {
    const ApiCall call;
    const std::string wanted = ascii_lower(trimmed(text));
    for (const HalfAxis& half : half_axes) {
        if (to_string(half.axis) == wanted) return half.axis;
    }
    return std::nullopt;
}

VectorDef VectorDef::on_pad(int pad) {
    return {.left = {{PadButton::left_stick_left, pad}, {PadButton::dpad_left, pad}},
            .right = {{PadButton::left_stick_right, pad}, {PadButton::dpad_right, pad}},
            .up = {{PadButton::left_stick_up, pad}, {PadButton::dpad_up, pad}},
            .down = {{PadButton::left_stick_down, pad}, {PadButton::dpad_down, pad}}};
}

VectorDef VectorDef::standard() {
    return {.left = {Key::left, Key::a, PadButton::left_stick_left, PadButton::dpad_left},
            .right = {Key::right, Key::d, PadButton::left_stick_right, PadButton::dpad_right},
            .up = {Key::up, Key::w, PadButton::left_stick_up, PadButton::dpad_up},
            .down = {Key::down, Key::s, PadButton::left_stick_down, PadButton::dpad_down}};
}

}  // namespace strata
