#include "behaviors/behavior_system.hpp"
#include "runtime/tick_order.hpp"

#include <strata/velocity.hpp>

namespace strata {
namespace detail {
namespace {

// A part that is zero is left alone: setting a child's position to what it is would round its local one.
Activity apply_velocity(Instance instance, const Velocity& velocity, double dt) {
    const bool moves = velocity.linear != Vec2{};
    const bool turns = velocity.angular != 0;
    if (moves) instance.move_by(velocity.linear * dt);
    if (turns) instance.set_angle(instance.angle() + velocity.angular * dt);
    return idle_if(!moves && !turns);
}

void apply_velocities(Layout layout, double dt) {
    validate_every<Velocity>(layout, [dt](Instance instance, const Velocity& velocity) {
        finite(instance.position() + velocity.linear * dt, "the position that Velocity::linear leads to");
        finite(instance.angle() + velocity.angular * dt, "the angle that Velocity::angular leads to");
    });
    step_awake<const Velocity>(layout, [dt](Instance instance, const Velocity& velocity) {
        return apply_velocity(instance, velocity, dt);
    });
}

}  // namespace
}  // namespace detail

using namespace detail;

void Velocity::install(Layout layout) {
    const auto tick = [layout](double dt) {
        if (dt > 0) apply_velocities(layout, dt);
    };
    layout.on_tick(tick, Phase::movement, tick_order::velocity);
}

void Velocity::validate() const {
    finite(linear, "Velocity::linear");
    finite(angular, "Velocity::angular");
}

}  // namespace strata
