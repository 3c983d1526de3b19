// Which numbers are controls, and how a pad's axes double as buttons.
#pragma once

#include <strata/controls.hpp>

#include <array>

namespace strata::detail {

// Whether its numbers name something.
bool exists(Control control);

// These throw `invalid_argument`. A pad's number may be `any_pad`.
Control checked(Control control);
int checked_pad(int pad);
double checked_travel(PadAxis axis, double value);

// Whether one button can press both.
inline bool overlap(Control a, Control b) {
    return a == b || a == b.on_pad(any_pad) || a.on_pad(any_pad) == b;
}

// A control's name for players who have a US keyboard.
std::string standard_name(Control control);

// The travel at which a stick, trigger or driven action goes down, and below which the first two come up.
// The gap keeps a trembling thumb from pressing again and again.
constexpr double press_travel = 0.5;
constexpr double release_travel = 0.4;

inline bool is_down_at(double travel, bool was_down) {
    return travel >= (was_down ? release_travel : press_travel);
}

// The keys whose order among each other and among the letters decides what a text field holds.
inline constexpr std::array editing_keys{Key::backspace, Key::del,  Key::enter, Key::keypad_enter,
                                         Key::tab,       Key::left, Key::right, Key::up,
                                         Key::down,      Key::home, Key::end};

// One direction of an axis.
struct HalfAxis {
    PadButton button;
    PadAxis axis;
    double sign;

    double travel(const std::array<double, 6>& axes) const {
        const double along = axes[static_cast<std::size_t>(axis)] * sign;
        return along > 0 ? along : 0;
    }
};

// In the order of their buttons.
constexpr std::array<HalfAxis, 10> half_axes{{
    {PadButton::left_stick_left, PadAxis::left_x, -1},
    {PadButton::left_stick_right, PadAxis::left_x, 1},
    {PadButton::left_stick_up, PadAxis::left_y, -1},
    {PadButton::left_stick_down, PadAxis::left_y, 1},
    {PadButton::right_stick_left, PadAxis::right_x, -1},
    {PadButton::right_stick_right, PadAxis::right_x, 1},
    {PadButton::right_stick_up, PadAxis::right_y, -1},
    {PadButton::right_stick_down, PadAxis::right_y, 1},
    {PadButton::left_trigger, PadAxis::left_trigger, 1},
    {PadButton::right_trigger, PadAxis::right_trigger, 1},
}};

// Null for a control that is only ever up or down.
inline const HalfAxis* half_axis(Control control) {
    constexpr auto first = static_cast<std::size_t>(half_axes[0].button);
    return control.device == Device::pad && control.code >= first ? &half_axes[control.code - first]
                                                                  : nullptr;
}

}  // namespace strata::detail
