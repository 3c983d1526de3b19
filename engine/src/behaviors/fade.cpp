#include "animation/modifiers.hpp"
#include "api/waits.hpp"
#include "behaviors/behavior_events.hpp"
#include "behaviors/behavior_system.hpp"
#include "runtime/tick_order.hpp"

#include <strata/event.hpp>
#include <strata/fade.hpp>

namespace strata {
namespace detail {
namespace {

class FadeSystem : TransientState {
public:
    explicit FadeSystem(Layout layout) : ended(BehaviorEvents::of(layout).fades), layout_(layout) {}

    void advance(double dt) {
        done_.clear();
        waiting_.clear();
        wake_due(layout_, component_type<Fade>(), dt);
        const auto step = [&](Instance instance, Fade& fade) {
            if (fade.stage != FadeStage::done) advance(instance, fade, dt);
            if (fade.stage == FadeStage::done) done_.push_back(instance);
            return idle_if(fade.stage == FadeStage::wait);
        };
        step_busy<Fade>(layout_, step, [this](Instance instance, const Fade& fade) {
            waiting_.emplace_back(instance, fade.wait);
            return true;
        });
        count_step(layout_, component_type<Fade>(), dt);
        for (const auto& [instance, seconds] : waiting_)
            wait_until(instance, component_type<Fade>(), seconds);
        ended.deliver();
        for (const Instance instance : done_) finish(instance);
    }

    // A frame may be drawn before its first tick.
    void start(Instance instance, Fade& fade) {
        if (fade.in == 0 || fade.stage != FadeStage::in || fade.elapsed > 0 || layout_.restoring()) return;
        take_peak(instance, fade);
        show(instance, fade, 0);
    }

    Event<FadeStage>& ended;

private:
    static double base_opacity(Instance instance) { return base_value(instance, Animated::opacity).x; }

    // In place of a fade under way, a fade in heads for that one's peak. Any other goes on from what shows.
    static void take_peak(Instance instance, Fade& fade) {
        if (fade.peak) return;
        if (fade.in == 0) end_fade(instance);
        fade.peak = fade.in > 0 && base_opacity(instance) == 0 ? 1 : base_opacity(instance);
    }

    static void show(Instance instance, Fade& fade, double share) {
        fade.peak = fade_opacity(instance, *fade.peak, share);
    }

    static double duration(const Fade& fade) {
        if (fade.stage == FadeStage::in) return fade.in;
        return fade.stage == FadeStage::wait ? fade.wait : fade.out.value_or(0);
    }

    void advance(Instance instance, Fade& fade, double dt) {
        take_peak(instance, fade);
        fade.elapsed += dt;
        while (fade.stage != FadeStage::done && fade.elapsed + time_rounding >= duration(fade))
            end_stage(instance, fade);
        if (fade.stage == FadeStage::in) {
            show(instance, fade, fade.elapsed / fade.in);
        } else if (fade.stage == FadeStage::out) {
            show(instance, fade, 1 - fade.elapsed / *fade.out);
        } else {
            end_fade(instance);
        }
    }

    void end_stage(Instance instance, Fade& fade) {
        fade.elapsed = std::max(0.0, fade.elapsed - duration(fade));
        ended.post(instance, {}, fade.stage);
        if (fade.stage == FadeStage::in) {
            if (fade.in > 0) show(instance, fade, 1);
            end_fade(instance);
            set_base_value(instance, Animated::opacity, {*fade.peak, 0});
            fade.stage = FadeStage::wait;
        } else if (fade.stage == FadeStage::wait) {
            fade.peak = base_opacity(instance);  // others have had it meanwhile
            fade.stage = fade.out ? FadeStage::out : FadeStage::done;
        } else {
            show(instance, fade, 0);
            fade.stage = FadeStage::done;
        }
    }

    static void finish(Instance instance) {
        const Fade* fade = instance.find<const Fade>();
        if (fade == nullptr || fade->stage != FadeStage::done) return;  // a callback has stepped in
        if (fade->destroy && fade->out) {
            instance.destroy();
        } else {
            instance.remove<Fade>();
        }
    }

    Layout layout_;
    // Of this tick.
    std::vector<Instance> done_;
    std::vector<std::pair<Instance, double>> waiting_;  // those that go to rest, with their `wait`
};

}  // namespace
}  // namespace detail

using namespace detail;

void Fade::install(Layout layout) {
    auto* system = &layout.state<FadeSystem>();
    on_checked_tick<Fade>(layout, Phase::animation, tick_order::fade,
                          [system](double dt) { system->advance(dt); });
    layout.on_added<Fade>([system](Instance instance, Fade& fade) { system->start(instance, fade); });
    layout.on_removed<Fade>([](Instance instance, Fade&) {
        if (!instance.has<Fade>()) end_fade(instance);  // one that replaces it takes over
    });
}

void Fade::validate() const {
    not_negative(in, "Fade::in");
    not_negative(wait, "Fade::wait");
    if (out) not_negative(*out, "Fade::out");
    if (peak) between_0_and_1(*peak, "Fade::peak");
    known(stage, FadeStage::done, "Fade::stage");
    not_negative(elapsed, "Fade::elapsed");
}

Subscription on_fade_stage(Instance instance, std::function<void(FadeStage)> fn) {
    const ApiCall call;
    return instance.layout().state<FadeSystem>().ended.subscribe(instance, {},
                                                                 ignoring_source(std::move(fn)));
}

Subscription on_fade_stage(Layout layout, const Filter& filter, std::function<void(Instance, FadeStage)> fn) {
    const ApiCall call;
    return layout.state<FadeSystem>().ended.subscribe(filter, {}, std::move(fn));
}

}  // namespace strata
