/// @file
/// How widgets look and sound, and the controls that work them.
#pragma once

#include <strata/controls.hpp>
#include <strata/detail/state_bag.hpp>
#include <strata/image.hpp>
#include <strata/nine_patch.hpp>

#include <functional>
#include <vector>

namespace strata {

/// The background of a part of a widget: a plain plate, or a nine-patch.
struct Skin {
    Color fill{0, 0, 0, 0};  ///< Inside the edge.
    Color edge{0, 0, 0, 0};  ///< One unit wide, with cut corners.
    Image image{};           ///< Unless it is null, this is drawn instead.
    Borders borders{};       ///< Of that image, each of whose pixels is a unit.

    /// Draws it over a box, with units of `scale` pixels.
    void draw(Canvas& canvas, const Rect& box, double scale) const;
};

/// What widgets do to be heard, such as `[&] { audio.play(click); }`. Any may be empty.
struct ThemeSounds {
    std::function<void()> move{};    ///< The player has moved the focus.
    std::function<void()> press{};   ///< The player has pressed a button or dropped something.
    std::function<void()> change{};  ///< The player has changed a value.
    std::function<void()> back{};    ///< The player has gone back.
};

/// The look of all of an engine's widgets. Its lengths are in units. No save holds it.
struct Theme {
    const Font* font = nullptr;  ///< Null: the built-in font.
    double scale = 0;            ///< Pixels in a unit. Zero: one for each 240 of the viewport's shorter side.
    double text_scale = 0;       ///< Zero: `scale` for the built-in font, and 1 for another.

    Color text{232, 234, 244};      ///< Of most text.
    Color faint{134, 140, 168};     ///< Of placeholders, and of what is disabled.
    Color accent{255, 200, 90};     ///< Of values, and of the text that has the focus.
    Color warning{255, 122, 112};   ///< Of a binding that is in conflict.
    Color backdrop{8, 9, 16, 170};  ///< Over what lies behind a modal box.

    Skin panel{{26, 28, 44, 244}, {78, 85, 126}};  ///< Of a box that has one, and of a tooltip.
    Skin button{{48, 54, 86}, {70, 78, 120}};      ///< Of whatever can be pressed.
    Skin focused{{62, 72, 120}, {255, 200, 90}};  ///< The same, while it has the focus or is under the mouse.
    Skin pressed{{36, 41, 68}, {255, 200, 90}};   ///< The same, while it is held.
    Skin disabled{{34, 37, 56}, {48, 52, 78}};    ///< The same, while it is disabled.
    Skin well{{15, 16, 27}, {62, 68, 104}};       ///< Of a track, a text field and a list.

    Vec2 padding{6, 2};        ///< Between a widget's edge and its text.
    double panel_padding = 8;  ///< Between a panel's edge and what it holds.
    double gap = 3;            ///< Between the widgets of a box.
    double value_width = 96;   ///< Of the part of a slider, a choice or the like that shows its value.
    double text_width = 240;   ///< At which a label wraps, unless it is given more room.

    ThemeSounds sounds{};  ///< None at first.
};

/// The engine's theme, as it was set.
STRATA_NO_DANGLING const Theme& current_theme(Engine& engine);
/// Changes it, and lays out every widget again. Throws `invalid_argument` for a length that is negative or
/// not finite.
void set_theme(Engine& engine, const Theme& theme);

/// The keys and buttons that work widgets. Change them in `engine.state<MenuControls>()`.
struct MenuControls : detail::TransientState {
    /// Moves the focus, or changes a value.
    std::vector<Control> left{Key::left, PadButton::dpad_left, PadButton::left_stick_left};
    /// The same.
    std::vector<Control> right{Key::right, PadButton::dpad_right, PadButton::left_stick_right};
    /// Moves the focus.
    std::vector<Control> up{Key::up, PadButton::dpad_up, PadButton::left_stick_up};
    /// The same.
    std::vector<Control> down{Key::down, PadButton::dpad_down, PadButton::left_stick_down};
    /// Turns a page of a list or of a long text.
    std::vector<Control> page_up{Key::page_up, PadButton::left_shoulder};
    /// The same.
    std::vector<Control> page_down{Key::page_down, PadButton::right_shoulder};
    /// Presses the widget that has the focus.
    std::vector<Control> accept{Key::enter, Key::keypad_enter, Key::space, PadButton::south};
    /// Closes a dialog, or fires `on_back`.
    std::vector<Control> back{Key::escape, PadButton::east, MouseButton::back};
};

}  // namespace strata
