#include "sequences/awaited_tween.hpp"

namespace strata::detail {

void AwaitedTween::begin(StepContext& step, const Owner& owner, const TweenStep& target,
                         const TweenOptions& options) {
    const Tween started = start_tween(owner, target, options);
    if (options.times == forever) return;
    tween = started;
    actor = owner.instance;
    seconds = options.delay + (target.delay + target.duration) * options.times * (options.ping_pong ? 2 : 1);
    step.keep_awake(actor);
    if (seconds == 0) skip(step);  // so that the next step finds it done
}

void AwaitedTween::begin_move(StepContext& step, Instance mover, Vec2 point, double duration, Ease ease) {
    // A child's tween is in its parent's pixels.
    if (const Instance parent = mover.parent()) {
        const bool is_flat = parent.scale().x == 0 || parent.scale().y == 0;
        point = mover.local_position() +
                (is_flat ? Vec2{} : parent.from_layer(point) - parent.from_layer(mover.position()));
    }
    begin(step, mover, {.position = point, .duration = duration, .ease = ease}, {});
}

void AwaitedTween::skip(StepContext& /*step*/) const {
    const Vec2 before = actor ? actor.position() : Vec2{};
    tween.finish();
    if (actor && actor.position() != before) actor.teleport(actor.position());
}

void AwaitedTween::fields(Archive& archive) {
    archive("tween", tween, {});
    archive("actor", actor, {});
    archive("seconds", seconds, 0);
}

}  // namespace strata::detail
