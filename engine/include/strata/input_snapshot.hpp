/// @file
/// All that one tick sees of the devices, as a plain value.
#pragma once

#include <strata/controls.hpp>
#include <strata/error.hpp>
#include <strata/math.hpp>

#include <array>
#include <bitset>
#include <optional>
#include <string>
#include <vector>

namespace strata {

/// A set of keys or buttons. `count` may grow, so a game should not spell it.
template <class Button, std::size_t count> struct ButtonSet {
    std::bitset<count> bits{};  ///< By the buttons' numbers.

    /// Whether it has a button.
    bool contains(Button button) const {
        return static_cast<std::size_t>(button) < count && bits[static_cast<std::size_t>(button)];
    }
    /// Adds a button. Throws `invalid_argument` for a number of `count` or more.
    void insert(Button button) {
        if (static_cast<std::size_t>(button) >= count)
            throw Error(ErrorCode::invalid_argument, "a button's number is out of range");
        bits[static_cast<std::size_t>(button)] = true;
    }
    /// Removes a button, if it has it.
    void erase(Button button) {
        if (contains(button)) bits[static_cast<std::size_t>(button)] = false;
    }
    /// Whether it has none.
    bool empty() const { return bits.none(); }

    bool operator==(const ButtonSet&) const = default;
};

/// One device's buttons. A tap between two ticks is both pressed and released, and not held.
template <class Button, std::size_t count> struct Buttons {
    ButtonSet<Button, count> held{};      ///< Down as the tick began. Input::down also counts a tap.
    ButtonSet<Button, count> pressed{};   ///< Gone down since the tick before.
    ButtonSet<Button, count> released{};  ///< Come up since the tick before.

    bool operator==(const Buttons&) const = default;
};

/// One gamepad.
struct PadState {
    bool connected = false;            ///< Whether a pad has this number now.
    Buttons<PadButton, 32> buttons{};  ///< With the triggers and the sticks' directions.
    std::array<double, 6> axes{};      ///< By PadAxis, with no dead zone.

    bool operator==(const PadState&) const = default;
};

/// One finger. It is listed from the tick in which it lands to the one in which it lifts.
struct Touch {
    std::int64_t id = 0;    ///< The same for as long as it is listed.
    Vec2 position{};        ///< In screen pixels; Layer::from_screen gives it in a layer's coordinates.
    bool held = false;      ///< Whether it is still down.
    bool pressed = false;   ///< Whether it has just landed.
    bool released = false;  ///< Whether it has just lifted.

    bool operator==(const Touch&) const = default;
};

/// An action that code works by name. See Input::drive.
struct DrivenAction {
    std::string name{};     ///< One that no action has is ignored.
    double value = 0;       ///< From 0 to 1.
    bool held = false;      ///< Whether it is down.
    bool pressed = false;   ///< Whether it has just gone down.
    bool released = false;  ///< Whether it has just come up.

    bool operator==(const DrivenAction&) const = default;
};

/// What an input method has so far: text that the player has yet to confirm.
struct Composition {
    std::string text{};         ///< As valid UTF-8. Empty while nothing is being composed.
    std::size_t cursor = 0;     ///< How many bytes of it lie before the input method's cursor.
    std::size_t selection = 0;  ///< How many bytes from there on are selected, or being converted.

    bool operator==(const Composition&) const = default;
};

/// One button going down or coming up.
struct ButtonChange {
    std::optional<Control> control{};  ///< With its pad's number. Nothing for a driven action.
    std::size_t driven = 0;            ///< For a driven action, its place in InputSnapshot::driven.
    bool down = false;                 ///< Which way it went.

    bool operator==(const ButtonChange&) const = default;
};

/// What the player's keyboard layout has on a key.
struct KeyName {
    Key key = Key::a;    ///< The place.
    std::string name{};  ///< As valid UTF-8.

    bool operator==(const KeyName&) const = default;
};

/// The input of one tick. With the same bindings, equal snapshots give equal answers to every query.
struct InputSnapshot {
    Buttons<Key, 256> keys{};               ///< The keyboard.
    ButtonSet<Key, 256> repeated{};         ///< Held keys that the system has just repeated.
    std::string text{};                     ///< What was typed during text entry, as valid UTF-8.
    Buttons<MouseButton, 16> mouse{};       ///< The mouse's buttons.
    Vec2 pointer{};                         ///< The mouse, in screen pixels.
    Vec2 wheel{};                           ///< Notches turned: x to the right, y away from the player.
    std::vector<Touch> touches{};           ///< Oldest first.
    std::array<PadState, max_pads> pads{};  ///< By number.
    std::vector<DrivenAction> driven{};     ///< Oldest first.
    Composition composition{};              ///< What follows `text`, and may still change.
    /// The presses and releases in the order in which they came. Empty if no release followed a press.
    std::vector<ButtonChange> changes{};
    Vec2 screen{};                     ///< The size of the screen. Zero: the viewport.
    std::vector<KeyName> key_names{};  ///< Of the keys that differ from a US layout.

    bool operator==(const InputSnapshot&) const = default;
};

}  // namespace strata
