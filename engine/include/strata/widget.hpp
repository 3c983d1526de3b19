/// @file
/// What all widgets share: their places, the focus, and their events.
///
/// A widget is an instance whose drawable derives from Widget. It is hidden, tweened, saved and destroyed as
/// any other instance is, and its children follow it. Its place and size are right as soon as it has changed.
#pragma once

#include <strata/anchor.hpp>
#include <strata/detail/visibility.hpp>
#include <strata/drawable.hpp>
#include <strata/instance.hpp>
#include <strata/layer.hpp>
#include <strata/layout.hpp>
#include <strata/phrase.hpp>
#include <strata/subscription.hpp>
#include <strata/theme.hpp>

namespace STRATA_ONE_PER_PROGRAM strata {

namespace detail {
struct WidgetAccess;
}

/// Where a widget lies, and what every kind can do. Lengths are in pixels.
struct WidgetDef {
    std::string name{};  ///< For `get_widget`, and for subscribing by name.
    /// Its place in its cell of a box, on the screen, or on the instance that it belongs to. Unset, it is
    /// stretched over its cell, or lies at the top left of the others.
    std::optional<Anchor> anchor{};
    Vec2 offset{};             ///< From that place.
    Vec2 size{};               ///< Zero, on either axis: what its content needs.
    bool fill_x = false;       ///< Takes the width that its parent has to spare.
    bool fill_y = false;       ///< Takes the height that its parent has to spare.
    Phrase tooltip{};          ///< Shown after the mouse, the focus or a finger has rested on it.
    bool enabled = true;       ///< False: it and what it holds are greyed out and take no input.
    bool draggable = false;    ///< Whether the player can pick it up.
    bool drop_target = false;  ///< Whether the player can drop something on it. See `on_dropped`.
};

/// What a widget is added to. A box, a layer, a layout or any other instance converts to it.
struct WidgetParent {
    /// A box, which lays it out, or another instance, on which it is anchored.
    WidgetParent(Instance owner) : layer(owner.layer()), instance(owner) {}
    /// A layer, on whose screen it is anchored.
    WidgetParent(Layer owner) : layer(owner) {}
    /// A layout's layer named "interface", which is added on top if there is none.
    WidgetParent(Layout owner);

    Layer layer;        ///< Where the widget goes.
    Instance instance;  ///< Null for a layer.
};

/// What a widget has been changed to. It converts to what a callback takes, and throws `invalid_argument` if
/// that is text and this a number, or the reverse.
class WidgetValue {
public:
    /// A number, which may stand for a switch or an index.
    explicit WidgetValue(double number = 0) : number_(number) {}
    /// A text.
    explicit WidgetValue(std::string text) : text_(std::move(text)) {}

    /// The number.
    template <class T>
        requires std::is_arithmetic_v<T>
    operator T() const {
        return static_cast<T>(number());
    }
    /// The text.
    operator const std::string&() const;
    /// The text.
    operator std::string_view() const { return static_cast<const std::string&>(*this); }

private:
    double number() const;

    double number_ = 0;
    std::optional<std::string> text_;
};

/// How a widget is to be drawn now.
enum class WidgetState : std::uint8_t { normal, focused, pressed, disabled };

/// The base of every kind of widget. A game's own kind overrides `paint` and `natural_size`, and whatever
/// input it takes, and is added with `add_widget`. Points are in the widget's own pixels.
class Widget : public Drawable {
public:
    /// Setting it throws `invalid_argument` for a negative size, NaN and infinity.
    const WidgetDef& definition() const { return def_; }
    void set_definition(const WidgetDef& def);
    /// Changes that one field.
    void set_enabled(bool enabled);
    /// How it is to be drawn now.
    WidgetState state() const;

    void draw(Canvas& canvas) const final;

protected:
    Widget() = default;

    /// The engine's theme, with its scales and its font filled in.
    const Theme& theme() const;
    /// Call when `natural_size` would answer differently.
    void size_changed();
    /// These fire `on_pressed` and `on_changed`.
    void report_press() const;
    void report_change() const;
    /// Lists what all widgets have. A kind's own `fields` calls it.
    void fields(Archive& archive);

    /// Draws it in a box.
    virtual void paint(Canvas& canvas, const Rect& box) const = 0;
    /// The width that it would like, and its height at `width`, unless that is zero.
    virtual Vec2 natural_size(double width) const = 0;
    /// Whether it can make do with less than that height.
    virtual bool can_shrink() const { return false; }
    /// Its size is new, or one of its children's may be.
    virtual void arrange() {}
    /// What `on_changed` is given.
    virtual WidgetValue reported_value() const { return WidgetValue(); }

    /// Whether it can have the focus, and be pressed.
    virtual bool is_interactive() const { return false; }
    /// Whether clicks and touches on it are kept from the game.
    virtual bool blocks_pointer() const { return is_interactive(); }
    /// The focus has come or gone. `device` is the one that the player used last.
    virtual void focus_changed(bool /*has_it*/, Device /*device*/) {}
    /// The player has pressed it with a key or a gamepad.
    virtual void accept(Device /*device*/) {}
    /// The player has clicked or tapped it.
    virtual void click(Vec2 /*point*/, Device device) { accept(device); }
    /// A direction has been pressed. False moves the focus instead.
    virtual bool steer(glm::ivec2 /*way*/) { return false; }
    /// The player turns so many pages down, or up if it is negative. False leaves the key to the game.
    virtual bool turn_pages(int /*pages*/) { return false; }
    /// The player wants to go back. False leaves that to its parent.
    virtual bool go_back() { return false; }
    /// Whether a pointer that went down at `start` and has moved by `way` is for `drag`.
    virtual bool takes_drag(Vec2 /*start*/, Vec2 /*way*/) const { return false; }
    /// That pointer is now at `point`.
    virtual void drag(Vec2 /*start*/, Vec2 /*point*/) {}
    /// Moves its content up by some pixels. False if it can go no further.
    virtual bool scroll_by(double /*pixels*/) { return false; }
    /// Whether it wants `step` called in each tick while it has the focus. The mouse then leaves it the
    /// focus.
    virtual bool is_busy() const { return false; }
    /// Reads the input before the other widgets do, and consumes what it uses.
    virtual void step(const Input& /*input*/) {}
    /// A widget inside it has been pressed.
    virtual void child_pressed(Instance /*child*/) {}

private:
    friend class Archive;
    friend struct detail::WidgetAccess;

    WidgetDef def_;
    std::optional<Rect> placed_;  // by its parent, and a game may have moved it since
    bool is_arranged_ = false;
    mutable std::optional<double> natural_width_;
    mutable std::optional<Vec2> natural_at_width_;
};

namespace detail {
Instance spawn_widget(const WidgetParent& parent, const WidgetDef& def, FunctionRef<Widget&(Instance)> add);
}

/// Adds a widget of any kind. Throws as Widget::set_definition does.
template <std::derived_from<Widget> Kind>
Instance add_widget(const WidgetParent& parent, Kind widget, const WidgetDef& def = {}) {
    const detail::ApiCall call;
    return detail::spawn_widget(parent, def,
                                [&](Instance made) -> Widget& { return made.add(std::move(widget)); });
}
/// An instance's widget, of whatever kind. Throws `invalid_argument` if it is none.
STRATA_NO_DANGLING Widget& widget_of(Instance instance);
/// The oldest widget of a name. Throws `not_found`.
Instance get_widget(Layout layout, std::string_view name);
/// The oldest widget of a name; null if there is none.
Instance find_widget(Layout layout, std::string_view name);
/// Puts a widget at the end of another parent. Throws as Instance::set_parent does.
void move_widget(Instance widget, const WidgetParent& parent);

/// The widget that keys and gamepads work; null if there is none. While a menu shows, one of its widgets has
/// it.
Instance focused_widget(Layout layout);
/// Gives a widget the focus, if it can have it, and scrolls it into view.
void focus_widget(Instance widget);

/// @name Events
/// They fire for what the player does, and not for a game's own changes. Those that go by a widget's name
/// also hear later widgets of that name, and so suit a layout that has been loaded.
/// @{

/// A button or a list's row has been pressed, or a text field confirmed.
Subscription on_pressed(Instance widget, std::function<void()> fn);
Subscription on_pressed(Layout layout, std::string_view name, std::function<void()> fn);
/// A value has changed. `fn` takes a `bool`, a `double`, an `int` or a string, as suits the widget.
Subscription on_changed(Instance widget, std::function<void(const WidgetValue&)> fn);
Subscription on_changed(Layout layout, std::string_view name, std::function<void(const WidgetValue&)> fn);
/// The player has gone back, while the widget shows. The innermost around the focus hears it, or else the
/// topmost.
Subscription on_back(Instance widget, std::function<void()> fn);
Subscription on_back(Layout layout, std::string_view name, std::function<void()> fn);
/// A draggable widget has been dropped on a target. It stays where it was, unless `fn` moves it.
Subscription on_dropped(Instance target, std::function<void(Instance dropped)> fn);
Subscription on_dropped(Layout layout, std::function<void(Instance target, Instance dropped)> fn);

/// @}

}  // namespace STRATA_ONE_PER_PROGRAM strata
