#include "runtime/layout_state.hpp"

#include "base/scope_guard.hpp"
#include "base/stopwatch.hpp"
#include "runtime/engine_state.hpp"
#include "runtime/tick_order.hpp"

namespace strata::detail {

LayoutState::LayoutState(EngineState& engine, SharedWorldData& shared, std::uint32_t serial,
                         const LayoutDef& def)
    : engine_state(engine), world(shared, *this, serial, def), subscriptions(engine.listeners()),
      name(def.name), background(def.background), ambient(def.ambient),
      views{{.target = world.camera_rig.screen()}}, states(engine.undo_log(), StateBag::Holder::layout),
      saved(def.saved) {
    resize_screen(engine.screen_size());
}

void LayoutState::resize_screen(Vec2 size) {
    for (ViewSpec& view : views) {
        if (view.into == none && view.target == world.camera_rig.screen()) view.target.max = size;
    }
    world.camera_rig.resize_screen(size);
}

void LayoutState::tick(const Listeners<TickListener>& systems, double step) {
    if (subscriptions.is_expecting()) restore_subscription_order();
    const auto under_way = set_for_scope(ticking, true);
    const double dt = step * time_scale;
    clock.advance(dt);
    unscaled_clock.advance(step);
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
    states.free_undone();
}

void LayoutState::release_game_objects() {
    tick_listeners.clear();
    events.clear();
    component_hooks.clear();
    world.clear_components();
    states.clear();
    std::exchange(subscriber_tables, {}).clear();
}

std::vector<SubscriptionOrder::Member> LayoutState::system_keys() const {
    std::vector<SubscriptionOrder::Member> keys;
    engine_state.systems().each([&](const TickListener& system) {
        if (system.is_builtin) return;  // they change no layout, and are made whenever they are first needed
        keys.push_back({system.id(), {StateBag::by_game, topic_of("system", system.phase, system.order)}});
    });
    return keys;
}

void LayoutState::restore_subscription_order() {
    subscriptions.restore(system_keys());
    events.sort_by_rank();
    component_hooks.sort_by_rank();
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
    const auto rank = [this](const TickListener* listener) {
        return std::pair(listener->order, subscriptions.rank_of(*listener));
    };
    if (!std::ranges::is_sorted(due, {}, rank)) std::ranges::sort(due, {}, rank);

    for (TickListener* listener : due) {
        progress = {phase, listener->order};
        if (listener->active()) listener->fn(*this, dt);
    }
    progress = {phase, tick_order::last};
}

}  // namespace strata::detail
