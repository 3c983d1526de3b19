#include "base/fail.hpp"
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
        layout_.each<Fade>([&](Instance instance, Fade& fade) {
            if (fade.stage != FadeStage::done) advance(instance, fade, dt);
            if (fade.stage == FadeStage::done) done_.push_back(instance);
        });
        ended.deliver();
        for (const Instance instance : done_) finish(instance);
    }

    // A frame may be drawn before its first tick.
    void start(Instance instance, Fade& fade) {
        const std::optional<double> replaced_peak = std::exchange(replaced_peak_, std::nullopt);
        if (fade.in == 0 || fade.stage != FadeStage::in || fade.elapsed > 0 || layout_.restoring()) return;
        if (!fade.peak) fade.peak = replaced_peak;
        take_peak(instance, fade);
        instance.set_opacity(0);
    }

    // A fade in that replaces one under way must not take the opacity of the moment for the full one.
    void note_removal(Instance instance, const Fade& fade) {
        const bool is_replaced = instance.alive() && instance.has<Fade>();
        if (is_replaced && (fade.stage == FadeStage::in || fade.stage == FadeStage::out))
            replaced_peak_ = fade.peak;
    }

    Event<FadeStage>& ended;

private:
    static void take_peak(Instance instance, Fade& fade) {
        if (!fade.peak) fade.peak = fade.in > 0 && instance.opacity() == 0 ? 1 : instance.opacity();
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
        if (fade.stage == FadeStage::in) instance.set_opacity(*fade.peak * fade.elapsed / fade.in);
        if (fade.stage == FadeStage::out) instance.set_opacity(*fade.peak * (1 - fade.elapsed / *fade.out));
    }

    void end_stage(Instance instance, Fade& fade) {
        fade.elapsed = std::max(0.0, fade.elapsed - duration(fade));
        ended.post(instance, {}, fade.stage);
        if (fade.stage == FadeStage::in) {
            instance.set_opacity(*fade.peak);
            fade.stage = FadeStage::wait;
        } else if (fade.stage == FadeStage::wait) {
            fade.stage = fade.out ? FadeStage::out : FadeStage::done;
        } else {
            instance.set_opacity(0);
            fade.stage = FadeStage::done;
        }
    }

    static void finish(Instance instance) {
        const Fade* fade = instance.find<Fade>();
        if (fade == nullptr || fade->stage != FadeStage::done) return;  // a callback has stepped in
        if (fade->destroy && fade->out) {
            instance.destroy();
        } else {
            instance.remove<Fade>();
        }
    }

    Layout layout_;
    std::vector<Instance> done_;           // in this tick
    std::optional<double> replaced_peak_;  // from the first half of a replacement to the second
};

}  // namespace
}  // namespace detail

using namespace detail;

void Fade::install(Layout layout) {
    auto* system = &layout.state<FadeSystem>();
    on_checked_tick<Fade>(layout, Phase::animation, tick_order::fade,
                          [system](double dt) { system->advance(dt); });
    layout.on_added<Fade>([system](Instance instance, Fade& fade) { system->start(instance, fade); });
    layout.on_removed<Fade>(
        [system](Instance instance, Fade& fade) { system->note_removal(instance, fade); });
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
