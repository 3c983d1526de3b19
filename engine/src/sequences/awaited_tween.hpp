#pragma once

#include <strata/sequence_steps.hpp>

namespace strata::detail {

// The part of a step that waits for a tween.
struct AwaitedTween {
    void begin(StepContext& step, const Owner& owner, const TweenStep& target, const TweenOptions& options);
    // Moves an actor to a point of its layer.
    void begin_move(StepContext& step, Instance mover, Vec2 point, double duration, Ease ease);

    bool update(StepContext& /*step*/) const { return !tween; }
    double time_left(StepContext& step) const { return tween ? seconds - step.elapsed() : 0; }
    void skip(StepContext& step) const;
    void cancel(StepContext& /*step*/) const { tween.cancel(); }
    void set_paused(StepContext& /*step*/, bool paused) const { tween.set_paused(paused); }
    void fields(Archive& archive);

    Tween tween{};
    Instance actor{};
    double seconds = 0;
};

}  // namespace strata::detail
