#include "api/velocity_pass.hpp"
#include "behaviors/behavior_system.hpp"
#include "runtime/tick_order.hpp"

#include <strata/velocity.hpp>

namespace strata {
namespace detail {
namespace {

void step_velocities(Layout layout, double dt) {
    const ComponentType& type = component_type<Velocity>();
    if (!velocities_are_safe(layout, type, dt)) {
        validate_every<Velocity>(layout, [dt](Instance instance, const Velocity& velocity) {
            finite(instance.position() + velocity.linear * dt, "the position that Velocity::linear leads to");
            finite(instance.angle() + velocity.angular * dt, "the angle that Velocity::angular leads to");
        });
    }
    if (!apply_velocities(layout, type, dt)) return;
    step_busy<const Velocity>(layout, [](Instance, const Velocity& velocity) {
        return idle_if(velocity.linear == Vec2{} && velocity.angular == 0);
    });
}

}  // namespace
}  // namespace detail

using namespace detail;

void Velocity::install(Layout layout) {
    const auto tick = [layout](double dt) {
        if (dt > 0) step_velocities(layout, dt);
    };
    layout.on_tick(tick, Phase::movement, tick_order::velocity);
}

void Velocity::validate() const {
    finite(linear, "Velocity::linear");
    finite(angular, "Velocity::angular");
}

}  // namespace strata
