// Sleep, as games and the features reach it.
#include "api/checked_instance.hpp"
#include "api/sleep_hooks.hpp"
#include "api/sleep_system.hpp"
#include "base/check.hpp"

#include <strata/sleep.hpp>

namespace strata {

using namespace detail;

bool Instance::asleep() const {
    return CheckedInstance(*this).data().asleep;
}

void Instance::set_asleep(bool asleep) const {
    const ApiCall call;
    if (!asleep) {
        remove<Sleeping>();
    } else if (auto* const sleeping = find<Sleeping>()) {
        sleeping->by_hand = true;
        const CheckedInstance self(*this);
        self.world.sleep.stir(self.slot);
    } else {
        add(Sleeping{.by_hand = true});
    }
}

void SleepWhenFar::install(Layout layout) {
    SleepSystem::of(layout);
}

void SleepWhenFar::validate() const {
    not_negative(distance, "SleepWhenFar::distance");
}

void KeepAwake::validate() const {
    not_negative(distance, "KeepAwake::distance");
}

Subscription on_wake(Instance instance, std::function<void()> fn) {
    const ApiCall call;
    return SleepSystem::of(instance.layout())
        .events.subscribe(instance, SleepSystem::wake_tag, ignoring_source(std::move(fn)));
}

Subscription on_wake(Layout layout, const Filter& filter, std::function<void(Instance)> fn) {
    const ApiCall call;
    return SleepSystem::of(layout).events.subscribe(filter, SleepSystem::wake_tag, std::move(fn));
}

Subscription on_sleep(Instance instance, std::function<void()> fn) {
    const ApiCall call;
    return SleepSystem::of(instance.layout())
        .events.subscribe(instance, SleepSystem::sleep_tag, ignoring_source(std::move(fn)));
}

Subscription on_sleep(Layout layout, const Filter& filter, std::function<void(Instance)> fn) {
    const ApiCall call;
    return SleepSystem::of(layout).events.subscribe(filter, SleepSystem::sleep_tag, std::move(fn));
}

void detail::hook_sleep(Layout layout, void (*fn)(Instance, bool)) {
    auto& hooks = Access::layout_state(layout).sleep_hooks;
    if (std::ranges::count(hooks, fn) == 0) hooks.push_back(fn);
}

double detail::time_reached(Layout layout, Phase phase, int order, bool unscaled) {
    const LayoutState& state = Access::layout_state(layout);
    const LayoutClock& clock = unscaled ? state.unscaled_clock : state.clock;
    return state.ticking && state.progress < std::pair(phase, order) ? clock.before_tick : clock.time;
}

bool detail::far_things_sleep(Layout layout) {
    return layout.count<SleepWhenFar>() > 0 || Access::layout_state(layout).world.has_stream();
}

void detail::keep_awake_by(Layout layout, const ComponentType& component) {
    Access::layout_state(layout).keeps_awake_by = &component;
}

}  // namespace strata
