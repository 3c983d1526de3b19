/// @file
/// Properties that ease towards a target.
///
/// Tweens follow their layout's time scale unless they are `unscaled`, move early in Phase::movement, end
/// exactly on their targets and cost nothing while they wait. When a step begins, the instance's older tweens
/// lose its properties for good, and one that is left with none is cancelled.
#pragma once

#include <strata/ease.hpp>
#include <strata/effect.hpp>
#include <strata/layer.hpp>
#include <strata/owner.hpp>

#include <string>

namespace strata {

namespace detail {
class TweenSystem;
}

/// Targets that are reached together, from wherever the properties are when the step first begins.
/// A child's position, angle and scale are local, and a change of parent keeps their path in the layer. A
/// wave swings on about them. A step with no target just takes its time.
struct TweenStep {
    std::optional<Vec2> position{};   ///< In pixels.
    std::optional<double> x{};        ///< The position's x alone. Not together with `position`.
    std::optional<double> y{};        ///< The position's y alone. Not together with `position`.
    std::optional<Vec2> size{};       ///< In pixels.
    std::optional<Vec2> scale{};      ///< See Instance::scale.
    std::optional<double> angle{};    ///< Degrees, never wrapped: 720 is two turns.
    std::optional<double> opacity{};  ///< From 0 to 1.
    std::optional<Color> tint{};      ///< See Instance::tint.
    std::optional<Color> flash{};     ///< See Instance::flash.
    std::optional<double> value{};  ///< The tween's own number. A layout's tween has only this and `params`.

    bool relative = false;     ///< Whether the targets, colours apart, are added to where the step begins.
    double duration = 1;       ///< Seconds that the motion takes.
    Ease ease = Ease::linear;  ///< How it starts and stops.
    double delay = 0;          ///< Seconds to wait before it, each time and in both directions.

    /// Parameters of the instance's Effect, or for a layout's tween of its views' effects, named as for
    /// Layer::param. See also TweenOptions::layer.
    std::vector<Param> params{};
};

/// How a tween's steps are played.
struct TweenOptions {
    std::string tag{};       ///< Unless it is empty, the tween replaces its owner's tween of this tag.
    int times = 1;           ///< Positive or `forever`. Each repeat retraces the first.
    bool ping_pong = false;  ///< Whether each time goes there and back. Clip::passes counts that as two.
    double delay = 0;        ///< Seconds to wait, once, before it all.
    double start_value = 0;  ///< Where the tween's own number starts.
    Layer layer{};           ///< Unless it is null, the steps' `params` are those of this layer's effects.
    bool unscaled = false;   ///< Whether it ignores the layout's time scale, and so moves even at 0.
};

/// A handle to a tween. Every method is harmless on a null handle and once the tween has ended.
class Tween {
public:
    /// A null handle.
    Tween() = default;
    /// Whether it has yet to end.
    explicit operator bool() const;

    /// Makes it destroy its instance when it finishes, after its callbacks. Unlike a callback, this is saved.
    /// Returns this handle. Throws `invalid_argument` if it is a layout's or repeats forever.
    Tween then_destroy() const;
    /// Calls `fn` when this tween finishes, and not if it is cancelled. The subscription ends with the tween,
    /// and is null if that has ended already. See CallbackOptions about saving.
    Subscription then(std::function<void()> fn, CallbackOptions options = {}) const;
    /// Calls `fn` with its number in each tick that moves it. The subscription ends with the tween.
    Subscription on_value(std::function<void(double)> fn, CallbackOptions options = {}) const;
    /// Ends it where it is.
    void cancel() const;
    /// Ends it on its targets at once. Its callbacks follow in the tweens' next turn. Throws
    /// `invalid_argument` if it repeats forever.
    void finish() const;

    /// A paused tween keeps its place.
    bool paused() const;
    void set_paused(bool paused) const;

    /// Its own number. Once it has ended, the number that it was to end on.
    double value() const;

    bool operator==(const Tween&) const = default;

private:
    friend class Archive;
    friend class detail::TweenSystem;

    void fields(Archive& archive);

    Layout layout_;
    std::uint64_t serial_ = 0;
    double final_value_ = 0;
};

/// Starts a tween of one step. A destroyed owner gives a null handle. Throws `invalid_argument` for a
/// negative time or absolute size, a layout's tween of anything but a value or parameters, and endless
/// repeats that take no time. For a parameter it throws as Effect::set does.
Tween start_tween(const Owner& owner, const TweenStep& step, const TweenOptions& options = {});
/// The same for one or more steps, one after another.
Tween start_tween_sequence(const Owner& owner, const std::vector<TweenStep>& steps,
                           const TweenOptions& options = {});
/// The owner's tween of a tag; null if there is none.
Tween find_tween(const Owner& owner, std::string_view tag);
/// Cancels all of an owner's tweens.
void cancel_tweens(const Owner& owner);

/// Fires when any tween of an owner with a tag finishes, now or later. An empty tag stands for any.
Subscription on_tween_finished(const Owner& owner, std::string_view tag, std::function<void()> fn);
/// The same for every instance that passes a filter.
Subscription on_tween_finished(Layout layout, const Filter& filter, std::string_view tag,
                               std::function<void(Instance)> fn);

}  // namespace strata
