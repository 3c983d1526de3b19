// The steps that play clips and tween.
#include "animation/due_queue.hpp"
#include "sequences/awaited_tween.hpp"
#include "sequences/step_node.hpp"
#include "sequences/step_place.hpp"

#include <strata/portable_math.hpp>

namespace strata {

using namespace detail;

namespace {

struct PlayClip {
    void start(StepContext& step) {
        const Instance player = step.actor(role);
        if (!player) return;
        const bool loops = animation_of(player).clips().clip(clip).passes == forever;
        play_clip(player, clip, {.restart = !loops || options.restart, .reverse = options.reverse});
        if (loops) return;
        actor = player;
        step.keep_awake(actor);
    }
    bool update(StepContext& /*step*/) const { return !is_playing(); }
    // Near enough for a ping-pong, whose passes share their turning frames.
    double time_left(StepContext& step) const {
        if (!is_playing() || animation_of(actor).speed() == 0) return 0;
        const Animation animation = animation_of(actor);
        double pass = 0;
        for (const Frame& frame : animation.clip().frames) pass += frame.duration;
        return pass * animation.clip().passes / animation.speed() - step.elapsed();
    }
    void skip(StepContext& /*step*/) const {
        if (is_playing()) animation_of(actor).finish();
    }
    void set_paused(StepContext& /*step*/, bool paused) const {
        if (is_playing()) animation_of(actor).set_paused(paused);
    }
    void fields(Archive& archive) { archive("actor", actor); }

    bool is_playing() const {
        if (!actor || !actor.has<Animator>()) return false;
        const Animation animation = animation_of(actor);
        return animation.clip().name == clip && animation.clip().passes != forever && !animation.finished();
    }

    std::string role, clip;
    ClipOptions options;
    Instance actor{};
};

struct MoveTo : AwaitedTween {
    void start(StepContext& step) {
        const Instance mover = step.actor(role);
        if (const std::optional<Vec2> point = mover ? point_of(place, step, mover.layer()) : std::nullopt)
            begin_move(step, mover, *point, duration, ease);
    }

    std::string role;
    StepPlace place;
    double duration;
    Ease ease;
};

// Of a role, or else of the layout, for a layer's effects or the views'.
struct TweenTo : AwaitedTween {
    void start(StepContext& step) {
        if (!layer.empty()) options.layer = step.layout().layer(layer);
        if (role.empty()) return begin(step, step.layout(), target, options);
        if (const Instance owner = step.actor(role)) begin(step, owner, target, options);
    }

    std::string role, layer;
    TweenStep target;
    TweenOptions options;
};

SequenceStep tween_step(const std::string& role, const std::string& layer, TweenStep target,
                        TweenOptions options) {
    not_negative(target.duration, "a tween's duration");
    not_negative(target.delay, "a tween's delay");
    not_negative(options.delay, "a tween's delay");
    if (options.layer != Layer())
        fail(ErrorCode::invalid_argument, "a definition outlasts a layer's handle; name it with tween_layer");
    return builtin_step("tween", role.empty() ? std::vector<std::string>() : std::vector{role},
                        TweenTo{{}, role, layer, std::move(target), std::move(options)});
}

struct TweenValue {
    bool update(StepContext& step) const {
        const bool has_ended = reached(seconds, step.elapsed());
        set(step, has_ended ? to : portable::lerp(from, to, eased(ease, step.elapsed() / seconds)));
        return has_ended;
    }
    double time_left(StepContext& step) const { return seconds - step.elapsed(); }
    void skip(StepContext& step) const { set(step, to); }

    double from, to, seconds;
    StepFunction<void, double> set;
    Ease ease;
};

}  // namespace

SequenceStep steps::play(std::string_view role, std::string_view clip, ClipOptions options) {
    const ApiCall call;
    const std::string who = checked_name(role, "a role"), name = checked_name(clip, "a clip");
    return builtin_step("play", {who}, PlayClip{who, name, options});
}

SequenceStep steps::move_to(std::string_view role, StepPlace place, double seconds, Ease ease) {
    const ApiCall call;
    const std::string who = checked_name(role, "a role");
    not_negative(seconds, "the duration");
    known(ease, Ease::bounce_in_out, "the easing");
    std::vector<std::string> roles = roles_with({who}, place);
    return builtin_step("move_to", std::move(roles), MoveTo{{}, who, std::move(place), seconds, ease});
}

SequenceStep steps::tween(std::string_view role, TweenStep step, TweenOptions options) {
    const ApiCall call;
    return tween_step(checked_name(role, "a role"), {}, std::move(step), std::move(options));
}

SequenceStep steps::tween_views(TweenStep step, TweenOptions options) {
    const ApiCall call;
    return tween_step({}, {}, std::move(step), std::move(options));
}

SequenceStep steps::tween_layer(std::string_view layer, TweenStep step, TweenOptions options) {
    const ApiCall call;
    return tween_step({}, checked_name(layer, "a layer"), std::move(step), std::move(options));
}

SequenceStep steps::tween_value(double from, double to, double seconds, StepFunction<void, double> set,
                                Ease ease) {
    const ApiCall call;
    finite(from, "the first value");
    finite(to, "the last value");
    not_negative(seconds, "the duration");
    known(ease, Ease::bounce_in_out, "the easing");
    return builtin_step("tween_value", {},
                        TweenValue{from, to, seconds, checked_function(std::move(set)), ease});
}

}  // namespace strata
