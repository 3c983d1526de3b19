#pragma once

#include "runtime/events.hpp"

#include <strata/detail/state_bag.hpp>
#include <strata/phase.hpp>
#include <strata/random.hpp>

namespace strata::detail {

class EngineState;

// An `on_tick` callback or a system.
struct TickListener : Listener {
    using Callback = std::function<void(LayoutState&, double dt)>;

    TickListener(ListenerDirectory& directory, Callback callback, Phase when, int rank)
        : Listener(directory), fn(std::move(callback)), phase(when), order(rank) {}

    Callback fn;
    Phase phase;
    int order;
};

// One layout: its world and the callbacks that run on it.
//
// Handles point here, so this memory lasts as long as its engine. Removing the layout leaves an empty
// state with serial number 0 in its place, for a later layout to reuse.
class LayoutState {
public:
    LayoutState(EngineState& engine, SharedWorldData& shared, std::uint32_t serial, const LayoutDef& def)
        : engine_state(engine), world(shared, *this, serial, def), name(def.name), background(def.background),
          views{{.target = world.camera_rig.screen()}} {}
    LayoutState(const LayoutState&) = delete;
    LayoutState& operator=(const LayoutState&) = delete;

    // One fixed step, of `step` seconds before the time scale. An exception ends it early.
    void tick(const Listeners<TickListener>& systems, double step);
    // Frees callbacks, components and states, while their destructors can still use the layout.
    void release_game_objects();

    EngineState& engine_state;
    World world;
    ComponentHooks component_hooks{world};
    Events events{world, component_hooks};
    Listeners<TickListener> tick_listeners;

    std::string name;
    Color background;
    std::vector<ViewSpec> views;
    StateBag states;
    Random random;
    double time_scale = 1;
    double time = 0;
    double time_remainder = 0;  // what rounding has kept out of `time`
    bool restoring = false;

private:
    void run_phases(const Listeners<TickListener>& systems, double dt);
    void run_phase(const Listeners<TickListener>& systems, Phase phase, double dt, double& seconds);
};

}  // namespace strata::detail
