#include "api/access.hpp"

#include <strata/detail/input_tap.hpp>

namespace strata::detail {

Subscription tap_ticks(Engine& engine, std::function<void(TickMoment)> fn) {
    Simulation& simulation = Access::simulation(engine);
    return Access::subscription(simulation, simulation.taps().add(simulation.listeners(), std::move(fn)));
}

void each_binding(Engine& engine,
                  FunctionRef<void(const std::string& name, std::span<const Control>, double dead_zone)> fn) {
    for (const Named& named : Access::simulation(engine).actions().all())
        fn(named.name, named.controls, named.dead_zone);
}

std::uint32_t& seeded_layout_count(Engine& engine) {
    return Access::simulation(engine).seeds_used();
}

}  // namespace strata::detail
