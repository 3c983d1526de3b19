/// @file
/// The steps that sequences are made of. Write `using namespace strata::steps;` where you define one.
///
/// A step whose actor is null or destroyed does nothing and takes no time. Bad numbers, empty names and null
/// functions throw `invalid_argument` when the step is made.
#pragma once

#include <strata/animation.hpp>
#include <strata/detail/step_action.hpp>
#include <strata/sequence.hpp>
#include <strata/tween.hpp>

namespace strata {

/// A game's function in a step. It takes a StepContext, a Layout or nothing, and then the `Values`. What it
/// captures is not saved, and a load outlasts handles, so it reaches instances through the cast or the
/// layout.
template <class Result, class... Values> class StepFunction {
public:
    /// None.
    StepFunction() = default;
    /// Any of the three forms.
    template <class Fn>
        requires std::is_invocable_r_v<Result, const Fn&, StepContext&, Values...> ||
                 std::is_invocable_r_v<Result, const Fn&, Layout, Values...> ||
                 std::is_invocable_r_v<Result, const Fn&, Values...>
    StepFunction(Fn fn) {
        if constexpr (std::is_pointer_v<Fn> || requires { fn.target_type(); }) {
            if (!fn) return;
        }
        fn_ = [fn = std::move(fn)]([[maybe_unused]] StepContext& step, Values... values) {
            if constexpr (std::is_invocable_v<const Fn&, StepContext&, Values...>) {
                return static_cast<Result>(fn(step, values...));
            } else if constexpr (std::is_invocable_v<const Fn&, Layout, Values...>) {
                return static_cast<Result>(fn(step.layout(), values...));
            } else {
                return static_cast<Result>(fn(values...));
            }
        };
    }

    /// Whether there is one.
    explicit operator bool() const { return fn_ != nullptr; }
    /// Calls it.
    Result operator()(StepContext& step, Values... values) const { return fn_(step, values...); }

private:
    std::function<Result(StepContext&, Values...)> fn_;
};

/// Where a step leads: `{200, 96}`, `"elder"` or `{"elder", {16, 0}}`.
struct StepPlace {
    /// A point of the actor's layer, or for the camera of the world.
    StepPlace(Vec2 point) : offset(point) {}
    StepPlace(double x, double y) : offset(x, y) {}
    /// The position of one of the cast, plus an offset.
    StepPlace(const char* name, Vec2 beside = {}) : role(name), offset(beside) {}
    StepPlace(std::string name, Vec2 beside = {}) : role(std::move(name)), offset(beside) {}

    std::string role;  ///< Empty for a point.
    Vec2 offset;       ///< From that role's position, or else the point itself.
};

/// Options for steps::walk_to.
struct WalkOptions {
    /// Pixels a second, and at most a behaviour's `max_speed`. Unset: that, or 100 without a behaviour.
    std::optional<double> speed{};
    /// It stops this many pixels short. Unset: 0, but for a role with no offset, where their shapes' boxes
    /// meet.
    std::optional<double> within{};
};

/// Options for steps::move_camera, besides where it goes.
struct CameraMove {
    double duration = 1;            ///< Seconds. At 0 it is a cut.
    Ease ease = Ease::sine_in_out;  ///< How it starts and stops.
    std::optional<double> zoom{};   ///< Positive. Unset: it stays.
    std::optional<double> angle{};  ///< Degrees. Unset: it stays.
};

/// The steps of sequences. They have a namespace of their own, since their names are short and common.
namespace steps {

/// @name Waiting
/// @{

/// Waits for so many seconds.
SequenceStep wait(double seconds);
/// The same. It keeps `wait(0)` from meaning POSIX's function.
SequenceStep wait(int seconds);
/// Waits for `send_signal`. If it is skipped or cancelled before that, it calls `instead`: to close a
/// dialogue, say.
SequenceStep wait_for(std::string_view signal, StepFunction<void> instead = {});
/// Waits until a condition holds, which is asked at once and then in each tick.
SequenceStep wait_until(StepFunction<bool> condition);
/// Waits until the player presses an action in a later tick. An unknown action throws `not_found` then.
SequenceStep wait_for_action(std::string_view action);

/// @}
/// @name Acting
/// @{

/// Walks an actor to a place by its PathFollower, TopDown or Platformer, and else by a tween. The player's
/// input does not move it meanwhile. One that finds no way, or is stuck for two seconds, is put there.
SequenceStep walk_to(std::string_view role, StepPlace place, const WalkOptions& options = {});
/// Tweens an actor to where a place is when the step begins, through whatever is in the way.
SequenceStep move_to(std::string_view role, StepPlace place, double seconds, Ease ease = Ease::linear);
/// Plays a clip from its start, and waits until it finishes or is replaced. One that loops is not waited for,
/// and not restarted. Of the options, only `reverse` counts for the others.
SequenceStep play(std::string_view role, std::string_view clip, ClipOptions options = {});
/// Tweens an actor, and waits until that ends, unless it repeats forever. `options.layer` must be null.
SequenceStep tween(std::string_view role, TweenStep step, TweenOptions options = {});
/// The same for the parameters of the effects of the layout's views.
SequenceStep tween_views(TweenStep step, TweenOptions options = {});
/// The same for those of the layer of a name.
SequenceStep tween_layer(std::string_view layer, TweenStep step, TweenOptions options = {});
/// Tweens anything else: calls `set` with a number in each tick, and with exactly `to` at the end.
SequenceStep tween_value(double from, double to, double seconds, StepFunction<void, double> set,
                         Ease ease = Ease::linear);
/// Moves the main camera. CameraFollow leaves that alone until `return_camera` or the sequence's end.
SequenceStep move_camera(StepPlace place, const CameraMove& move = {});
/// Takes it back to what it follows, or else to where it was, with the zoom and the angle that it had.
SequenceStep return_camera(double seconds = 1, Ease ease = Ease::sine_in_out);
/// Calls a function, also in a skip.
SequenceStep run(StepFunction<void> fn);
/// Calls a function, but not in a skip: for a sound, say.
SequenceStep run_unless_skipping(StepFunction<void> fn);

/// A game's own step. Each time that it begins, `step` is copied, and those of these members that it has are
/// called with a `StepContext&`:
///
/// | Member | When |
/// |---|---|
/// | `void start` | As it begins, also in a skip. |
/// | `bool update` | After that, and in each tick in which time passes and it does not wait. True ends it. |
/// | `void skip` | To end it at once as it would have ended. A step that has `update` needs this. |
/// | `double time_left` | In a skip, to find its turn among steps that run side by side. |
/// | `void cancel` | When it is ended early in any other way. |
/// | `void set_paused` | With a `bool` too, when its sequence is paused or resumed. |
///
/// `void fields(Archive&)` lists the members that change. `name` tells it from other steps in a save.
template <class Step> SequenceStep custom(std::string_view name, Step step) {
    return detail::action_step(name, {}, std::make_shared<detail::StepActionOf<Step>>(std::move(step)));
}

/// @}
/// @name Combining
/// @{

/// One after another, as one step.
SequenceStep in_order(std::vector<SequenceStep> steps);
/// Side by side, until all have ended.
SequenceStep together(std::vector<SequenceStep> steps);
/// Side by side, until one has ended. The others are cancelled.
SequenceStep first_of(std::vector<SequenceStep> steps);
/// So many times, or `forever`. An endless round that takes no time is done once a tick.
SequenceStep repeat(int times, std::vector<SequenceStep> steps);
/// One list or the other, by a condition that is asked when the step begins.
SequenceStep when(StepFunction<bool> condition, std::vector<SequenceStep> steps,
                  std::vector<SequenceStep> otherwise = {});
/// The steps of another definition, with the same cast. `roles` maps its roles to the caller's, where they
/// differ: `call("bow", {{"who", "elder"}})`.
SequenceStep call(std::string_view name, std::map<std::string, std::string, std::less<>> roles = {});
/// One after another, while the player's input does not move an actor. See StepContext::take_input.
SequenceStep without_input(std::string_view role, std::vector<SequenceStep> steps);

/// @}

}  // namespace steps

}  // namespace strata
