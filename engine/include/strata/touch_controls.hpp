/// @file
/// An on-screen stick and buttons, with which fingers drive actions.
///
/// Each is a drawable that fills its instance's box. It takes a finger that lands on it, and consumes that
/// until it lifts. Its layout and those below see the action in the same tick, together with the action's
/// keys. One whose instance or layer is hidden takes no fingers. A name that is not defined throws
/// `not_found` from the next tick, but for "move" and "jump", which the built-in behaviours know by
/// themselves.
#pragma once

#include <strata/color.hpp>
#include <strata/detail/component_type.hpp>
#include <strata/detail/visibility.hpp>
#include <strata/drawable.hpp>
#include <strata/text.hpp>

#include <optional>
#include <string>
#include <vector>

namespace strata::detail {
class TouchSystem;
}

namespace STRATA_ONE_PER_PROGRAM strata {

/// What a TouchStick does.
struct TouchStickDef {
    std::string vector = "move";  ///< The vector that it drives, or an axis, which it drives sideways.
    double dead_zone = 0.15;      ///< A share of the knob's travel: at least 0, and below 1.
    Color color{};                ///< Of its ring and knob.
    bool always_shown = false;    ///< False: it is drawn only once the screen has been touched.
};
template <> inline constexpr bool detail::only_describes_a_component<TouchStickDef> = true;

/// A thumb stick. An instance that has no size gets one of 112 pixels.
class TouchStick : public Drawable {
public:
    /// Throws `invalid_argument` for an empty name and a dead zone out of range.
    explicit TouchStick(TouchStickDef def = {});

    /// What it was made with. To change it, add another.
    const TouchStickDef& definition() const { return def_; }
    /// Whether a finger is on it.
    bool held() const { return finger_.has_value(); }

    void draw(Canvas& canvas) const override;
    /// The engine's hook: see component.hpp.
    static void install(Layout layout);
    /// A control answers wherever the cameras are.
    static constexpr bool never_sleeps = true;

private:
    friend class Archive;
    friend class detail::TouchSystem;

    void fields(Archive& archive);

    TouchStickDef def_;
    std::optional<std::int64_t> finger_;
    Vec2 knob_{};  // at most 1 long
};

/// What a TouchButton does.
struct TouchButtonDef {
    std::string action = "jump";  ///< What it holds down.
    std::string label{};          ///< Written on it, unless the instance has an image to show instead.
    Color color{};                ///< Of its ring and label.
    bool always_shown = false;    ///< False: it is drawn only once the screen has been touched.
};
template <> inline constexpr bool detail::only_describes_a_component<TouchButtonDef> = true;

/// A round button. An instance that has no size gets one of 64 pixels.
class TouchButton : public Drawable {
public:
    /// Throws `invalid_argument` for an empty name.
    explicit TouchButton(TouchButtonDef def = {});

    /// What it was made with. To change it, add another.
    const TouchButtonDef& definition() const { return def_; }
    /// Whether a finger is on it.
    bool held() const { return !fingers_.empty(); }

    void draw(Canvas& canvas) const override;
    /// The engine's hook: see component.hpp.
    static void install(Layout layout);
    /// A control answers wherever the cameras are.
    static constexpr bool never_sleeps = true;

private:
    friend class Archive;
    friend class detail::TouchSystem;

    void fields(Archive& archive);

    TouchButtonDef def_;
    std::vector<std::int64_t> fingers_;
    mutable Text label_;  // kept for its layout
    mutable Vec2 label_size_{};
};

}  // namespace STRATA_ONE_PER_PROGRAM strata
