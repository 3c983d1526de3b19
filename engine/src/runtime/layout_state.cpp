#include "runtime/layout_state.hpp"

#include "base/stopwatch.hpp"

namespace strata::detail {

void LayoutState::tick(const Listeners<TickListener>& systems, double step) {
    const double dt = step * time_scale;
    // Kahan's sum, so that a timer is as punctual after a week as after a second.
    const double owed = dt + time_remainder;
    const double before = time;
    if (dt > 0) {
        time += owed;
        time_remainder = owed - (time - before);
    }
    world.begin_tick();
    try {
        run_phases(systems, dt);
    } catch (...) {
        world.end_tick();
        throw;
    }
    world.end_tick();
    events.remove_finished();
    component_hooks.remove_finished();
    tick_listeners.remove_finished();
}

void LayoutState::release_game_objects() {
    tick_listeners.clear();
    events.clear();
    component_hooks.clear();
    world.clear_components();
    states.clear();
}

void LayoutState::run_phases(const Listeners<TickListener>& systems, double dt) {
    Timings& timings = world.timings;
    run_phase(systems, Phase::early, dt, timings.early);
    run_phase(systems, Phase::movement, dt, timings.movement);
    run_phase(systems, Phase::animation, dt, timings.animation);
    {
        const Stopwatch watch(timings.collision);
        events.dispatch_collisions(dt > 0);
    }
    run_phase(systems, Phase::update, dt, timings.update);
    run_phase(systems, Phase::late, dt, timings.late);
    const Stopwatch watch(timings.removal);
    events.remove_dying();
}

void LayoutState::run_phase(const Listeners<TickListener>& systems, Phase phase, double dt, double& seconds) {
    const Stopwatch watch(seconds);
    Scratch<TickListener*> due;
    const auto add_if_due = [&](TickListener& listener) {
        if (listener.phase == phase) due.push_back(&listener);
    };
    systems.each(add_if_due);
    tick_listeners.each(add_if_due);
    const auto rank = [](const TickListener* listener) { return std::pair(listener->order, listener->id()); };
    if (!std::ranges::is_sorted(due, {}, rank)) std::ranges::sort(due, {}, rank);

    for (TickListener* listener : due) {
        if (listener->active()) listener->fn(*this, dt);
    }
}

}  // namespace strata::detail
