/// @file
/// Keys, mouse, touch, text and gamepads, and the actions that they are bound to.
#pragma once

#include <strata/detail/handle.hpp>
#include <strata/fwd.hpp>
#include <strata/input_def.hpp>
#include <strata/input_snapshot.hpp>

#include <span>

namespace strata {

/// A handle to an engine's input. See Engine::input.
///
/// Each tick begins by taking an InputSnapshot, and queries answer from it until the next tick, less what has
/// been consumed. A name that is not defined throws `not_found`. A control, pad or value out of range throws
/// `invalid_argument`.
class STRATA_NO_DANGLING Input : public detail::Handle<Input, detail::EngineState> {
public:
    /// A null handle.
    Input() = default;
    /// False for a null handle.
    explicit operator bool() const;

    /// @name Keys, buttons and actions
    /// A tap between two ticks is down, pressed and released for one tick. An action is pressed when the
    /// first of its controls goes down, and released when the last comes up. See Engine::set_paused about
    /// pauses.
    /// @{

    /// Whether it is held, or was tapped since the tick before.
    bool down(Control control) const;
    bool down(std::string_view action) const;
    /// Whether it has gone down since the tick before.
    bool pressed(Control control) const;
    bool pressed(std::string_view action) const;
    /// Whether it has come up since the tick before.
    bool released(Control control) const;
    bool released(std::string_view action) const;
    /// As `pressed`, and again whenever the system repeats the held key: for editing text.
    bool pressed_or_repeated(Key key) const;
    /// A control that was pressed in this tick, for a rebinding screen. A gamepad's has its pad's number.
    std::optional<Control> pressed_control() const;

    /// How far an action is pressed, from 0 to 1, past its dead zone.
    double value(std::string_view action) const;
    /// A named axis, from -1 to 1. It rises from 0 at the edge of the dead zone.
    double axis(std::string_view name) const;
    /// A gamepad's axis, with no dead zone. For `any_pad`, the one that is pushed furthest.
    double axis(PadAxis axis, int pad = any_pad) const;
    /// A named vector, at most 1 long. It rises from 0 at the edge of a round dead zone.
    Vec2 vector(std::string_view name) const;
    /// Whether a gamepad has this number, or for `any_pad`, whether there is one at all.
    bool pad_connected(int pad = any_pad) const;

    /// @}
    /// @name Pointer, touch and text
    /// @{

    /// The mouse in screen pixels. In a tick in which a button goes down or up, where that happened.
    Vec2 pointer() const;
    /// The mouse in a layer's coordinates, as the main camera shows the layer on the whole screen, or as a
    /// view does.
    Vec2 pointer(Layer layer) const;
    Vec2 pointer(Layer layer, const View& view) const;
    /// Notches turned since the tick before: x to the right, y away from the player. It may be a fraction.
    Vec2 wheel() const;
    /// The fingers, oldest first. Valid until the next tick.
    std::span<const Touch> touches() const;
    /// What was typed since the tick before, as valid UTF-8. Valid until the next tick.
    std::string_view text() const;
    /// The input method's unfinished text, to show at the caret. Valid until the next tick.
    const Composition& composition() const;
    /// Whether typing is gathered into `text`. It starts off. Keys work either way, except while an input
    /// method is using them. Turning it off abandons the composition.
    bool text_entry() const;
    void set_text_entry(bool on) const;
    /// Where the text is being typed, in screen pixels, once that has been set. An input method puts its list
    /// of candidates beside it. Setting it throws `invalid_argument` for an inside-out rectangle.
    std::optional<Rect> text_area() const;
    void set_text_area(Rect area) const;
    /// Sets it to where a part of a layer appears now, under the main camera or in a view.
    void set_text_area(Rect area, Layer layer) const;
    void set_text_area(Rect area, Layer layer, const View& view) const;

    /// All of this tick's input that has not been consumed so far. Valid until the next tick.
    const InputSnapshot& snapshot() const;

    /// @}
    /// @name Using up input
    /// For the rest of the tick, every query answers as if it were not there. Those who saw it held see it
    /// released, once. Until it is let go, only the layout that consumed it and the overlays that were above
    /// that see it again. What `touches`, `text` and `snapshot` have already returned does not change.
    /// @{

    /// One control. `Control::any_touch()` stands for every finger.
    void consume(Control control) const;
    /// An action, axis or vector, with its controls, so that no other action on them fires.
    void consume(std::string_view action) const;
    /// The mouse's buttons and wheel. The pointer keeps its position.
    void consume_pointer() const;
    /// One finger, if it is there.
    void consume_touch(std::int64_t id) const;
    /// Every key, the text and the composition.
    void consume_keyboard() const;
    /// All of those, the gamepads, and driven actions.
    void consume_all() const;

    /// @}
    /// @name Definitions
    /// Actions, axes and vectors share one set of names. One that is empty or taken throws
    /// `invalid_argument`.
    /// @{

    /// Adds an action, which any of its controls presses.
    void define_action(std::string_view name, const std::vector<Control>& controls = {}) const;
    /// Adds an axis, made of the actions `<name>.negative` and `<name>.positive`.
    void define_axis(std::string_view name, const AxisDef& def = {}) const;
    /// Adds a vector, made of the actions `<name>.left`, `.right`, `.up` and `.down`, and the axes
    /// `<name>.x` and `<name>.y`.
    void define_vector(std::string_view name, const VectorDef& def = {}) const;

    /// Whether a name is defined as that.
    bool has_action(std::string_view name) const;
    bool has_axis(std::string_view name) const;
    bool has_vector(std::string_view name) const;
    /// Every action's name, oldest first, with the actions that axes and vectors are made of.
    std::vector<std::string> actions() const;

    /// @}
    /// @name Rebinding
    /// It takes effect at once.
    /// @{

    /// An action's controls, each once, in the order given.
    std::vector<Control> bindings(std::string_view action) const;
    /// Replaces an action's controls. An empty list clears them.
    void set_bindings(std::string_view action, const std::vector<Control>& controls) const;
    /// Puts a control in place of an action's controls of the same device. Keyboard and mouse count as one. A
    /// gamepad's button goes on the pad of those that it replaces. Returns the other actions that have it
    /// too.
    std::vector<std::string> rebind(std::string_view action, Control control) const;
    /// A control's name for players: "Space", "Left Shift", or "Z" for Key::w on a French keyboard. The
    /// layout comes with each tick's input, so replays have it too. Before the first tick it is the US one.
    std::string display_name(Control control) const;
    /// The controls that an action was defined with, to go back to.
    std::vector<Control> default_bindings(std::string_view action) const;
    /// Adds a control to an action, unless it has it.
    void bind(std::string_view action, Control control) const;
    /// Takes a control from an action, if it has it.
    void unbind(std::string_view action, Control control) const;
    /// Of an action, axis or vector: at least 0, and below 1. Setting it sets that of its parts too.
    double dead_zone(std::string_view name) const;
    void set_dead_zone(std::string_view name, double dead_zone) const;

    /// @}
    /// @name Feeding input
    /// For devices, tests, and games that play themselves. The next tick sees it, except that what would
    /// hide something earlier, such as a key's second tap, waits a tick with all that follows it.
    /// Here `any_pad` means pad 0, and using a pad connects it.
    /// @{

    /// Holds a key or button until it is released. For a finger, see `touch`.
    void press(Control control) const;
    void release(Control control) const;
    /// Holds an action until it is released, whatever it is bound to.
    void press(std::string_view action) const;
    void release(std::string_view action) const;
    /// Holds an action (0 to 1; down from 0.5) or an axis (-1 to 1) at a value, with no dead zone.
    void drive(std::string_view name, double value) const;
    /// Holds a vector at a value, shortened to 1 if it is longer, with no dead zone.
    void drive(std::string_view name, Vec2 value) const;

    /// Repeats a key, if it is held.
    void repeat_key(Key key) const;
    /// Adds to `text` and ends the composition, if text entry is on. Each malformed UTF-8 sequence becomes
    /// U+FFFD.
    void enter_text(std::string_view text) const;
    /// Replaces the composition, if text entry is on. Throws `invalid_argument` unless its text is UTF-8, and
    /// its cursor and selection lie between whole characters of it.
    void compose_text(const Composition& composition) const;
    /// In screen pixels.
    void move_pointer(Vec2 position) const;
    /// In the units of `wheel`.
    void scroll(Vec2 notches) const;
    /// Puts a finger down, or moves it, in screen pixels.
    void touch(std::int64_t id, Vec2 position) const;
    /// Lifts a finger, if it is down.
    void lift_touch(std::int64_t id) const;
    /// Moves a stick or trigger, which may press or release its buttons.
    void move_axis(PadAxis axis, double value, int pad = any_pad) const;
    /// Gives a gamepad a number, with nothing held.
    void connect_pad(int pad) const;
    /// Releases what the pad held, too.
    void disconnect_pad(int pad) const;
    /// Changes Engine::screen_size. It is from 1 to 1,000,000 each way.
    void resize_screen(Vec2 size) const;
    /// Sets a key's `display_name`. An empty name stands for the US layout's. Throws `invalid_argument`
    /// unless it is UTF-8.
    void name_key(Key key, std::string_view name) const;
    /// Releases every key, button and finger, and centres the sticks. Driven actions stay.
    void release_all() const;

    /// Makes the next tick see exactly this, in place of all that is fed for it. The tick after returns to
    /// what is fed. Throws `invalid_argument` for a value out of range or text that is not UTF-8.
    void inject(const InputSnapshot& snapshot) const;
    /// @}
};

}  // namespace strata

template <> struct std::hash<strata::Input> : strata::detail::HandleHash {};
