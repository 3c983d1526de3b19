#pragma once

#include "input/input_router.hpp"
#include "runtime/events.hpp"
#include "runtime/layout_clock.hpp"
#include "runtime/subscription_order.hpp"

#include <strata/detail/state_bag.hpp>
#include <strata/fwd.hpp>
#include <strata/phase.hpp>
#include <strata/random.hpp>

namespace strata::detail {

class EngineState;
class HashCache;
struct Rebase;
struct SubscriberTable;

// What makes the Events of two layouts the same: the type of the state that has it, that of its details, and
// its place among those that share both.
using EventKind = std::array<std::uint32_t, 3>;

// An `on_tick` callback or a system.
struct TickListener : Listener {
    using Callback = std::function<void(LayoutState&, double dt)>;

    TickListener(ListenerDirectory& directory, Callback callback, Phase when, int rank)
        : Listener(directory), fn(std::move(callback)), phase(when), order(rank) {}

    Callback fn;
    Phase phase;
    int order;
    bool is_builtin = false;
};

// One layout: its world and the callbacks that run on it.
//
// Handles point here, so this memory lasts as long as its engine. Removing the layout leaves an empty
// state with serial number 0 in its place, for a later layout to reuse.
class LayoutState {
public:
    LayoutState(EngineState& engine, SharedWorldData& shared, std::uint32_t serial, const LayoutDef& def);
    LayoutState(const LayoutState&) = delete;
    LayoutState& operator=(const LayoutState&) = delete;

    // One fixed step, of `step` seconds before the time scale. An exception ends it early.
    void tick(const Listeners<TickListener>& systems, double step);
    // Gives a new size to the cameras and views that have all of the screen.
    void resize_screen(Vec2 size);
    // Frees callbacks, components and states, while their destructors can still use the layout.
    void release_game_objects();

    // The engine's systems, as `subscriptions` takes them.
    std::vector<SubscriptionOrder::Member> system_keys() const;

    EngineState& engine_state;
    World world;
    ComponentHooks component_hooks{world};
    Events events{world, component_hooks};
    Listeners<TickListener> tick_listeners;
    SubscriptionOrder subscriptions;
    std::map<EventKind, std::shared_ptr<SubscriberTable>> subscriber_tables;  // of the Events in its states
    // See api/pose_hooks.hpp. Each may be null.
    void (*reparented)(Instance, const Rebase&) = nullptr;
    void (*jumped)(Instance) = nullptr;
    void (*restacked)(Instance) = nullptr;  // by the game
    void (*view_changed)(Layout) = nullptr;
    void (*rearranged)(Instance, Instance former_parent) = nullptr;
    void (*end_timing)(Instance) = nullptr;  // see api/timed_images.hpp
    // See api/sleep_hooks.hpp.
    std::vector<void (*)(Instance, bool)> sleep_hooks;
    const ComponentType* keeps_awake_by = nullptr;
    // Hears of each new instance before it has a handle. It may be null.
    const FunctionRef<void(InstanceKey)>* spawned = nullptr;

    std::string name;
    Color background;
    Color ambient;
    std::vector<ViewSpec> views;
    StateBag states;
    std::shared_ptr<HashCache> hash_cache;  // from its first hash on
    Random random;
    double time_scale = 1;
    LayoutClock clock;
    LayoutClock unscaled_clock;
    std::pair<Phase, int> progress{};  // the phase and the order that the tick has come to
    bool saved;                        // with the whole game
    bool restoring = false;
    bool ticking = false;
    bool interpolated = false;      // it had the latest tick, and has been shown ever since
    int events_half_delivered = 0;  // the Events with an occurrence that only some subscribers have heard
    HeldInput held_input;

private:
    void restore_subscription_order();
    void run_phases(const Listeners<TickListener>& systems, double dt);
    void run_phase(const Listeners<TickListener>& systems, Phase phase, double dt, double& seconds);
};

}  // namespace strata::detail
