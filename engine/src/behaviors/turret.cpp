#include "base/scratch.hpp"
#include "behaviors/behavior_system.hpp"
#include "geometry/vector.hpp"

#include <strata/event.hpp>
#include <strata/sight.hpp>
#include <strata/turret.hpp>

namespace strata {
namespace detail {
namespace {

struct TurretShots {
    explicit TurretShots(Layout layout) : event(layout) {}

    Event<Instance> event;
};

Vec2 position_seen_by(Instance viewer, Instance target) {
    return across_layers(target.position(), target.layer(), viewer.layer());
}

bool turret_can_engage(Instance instance, const Turret& turret, Instance target) {
    if (!target.alive() || target == instance || target.layout() != instance.layout()) return false;
    if (!target.collides() || !target.layer().collides()) return false;
    if (length(position_seen_by(instance, target) - instance.position()) > turret.range) return false;
    return !turret.needs_sight || can_see(instance, target, {.range = turret.range},
                                          Filter::with<Solid>().except(instance.parent()));
}

Instance find_turret_target(Instance instance, const Turret& turret) {
    const Layout layout = instance.layout();
    const Layer layer = instance.layer();
    const Vec2 center = layer.to_world(instance.position());
    // A little wide, since `turret_can_engage` has the last word on the range.
    const double reach = length(layer.to_world({turret.range, 0}) - layer.to_world({})) + 1e-6;
    const Filter filter = turret.targets.filter().except(instance);
    const bool by_distance = turret.choice == TargetChoice::nearest;
    if (by_distance) {
        const Instance nearest = layout.nearest(center, filter, reach);
        if (!nearest || turret_can_engage(instance, turret, nearest)) return nearest;
    }

    Scratch<std::pair<double, Instance>> candidates;
    layout.query_circle(center, reach, filter, [&](Instance target) {
        candidates.emplace_back(
            by_distance ? length(position_seen_by(instance, target) - instance.position()) : 0, target);
    });
    if (by_distance) std::ranges::sort(candidates);
    for (const auto& candidate : candidates) {
        if (turret_can_engage(instance, turret, candidate.second)) return candidate.second;
    }
    return {};
}

void choose_turret_target(Instance instance, Turret& turret) {
    const bool keeps = turret.choice == TargetChoice::first || !turret.targets;
    if (keeps && turret_can_engage(instance, turret, turret.target)) return;
    turret.target = turret.targets ? find_turret_target(instance, turret) : Instance();
}

// Where a shot first meets a target that is at `offset` from the gun; `offset` if none can.
Vec2 interception(Vec2 offset, Vec2 velocity, double shot_speed) {
    // The smaller positive root of |offset + velocity t| = shot_speed t, in a form that also holds when the
    // two speeds are equal.
    const double squared = dot(offset, offset);
    const double receding = dot(offset, velocity);
    const double discriminant =
        receding * receding - squared * (dot(velocity, velocity) - shot_speed * shot_speed);
    const double closing = discriminant >= 0 ? std::sqrt(discriminant) - receding : 0;
    return closing > 0 ? offset + velocity * (squared / closing) : offset;
}

// Returns whether it is on target.
bool aim_turret(Instance instance, Turret& turret, double dt) {
    const Instance target = turret.target;
    const Vec2 position = position_seen_by(instance, target);
    // A whole tick's motion, in whichever phase it was made, is known only from the second tick on.
    const Vec2 before = target == turret.memory.tracked
                            ? turret.memory.tracked_position
                            : across_layers(target.previous_position(), target.layer(), instance.layer());
    turret.memory.tracked_position = position;

    Vec2 aim = position - instance.position();
    if (turret.shot_speed > 0) aim = interception(aim, (position - before) / dt, turret.shot_speed);
    if (aim == Vec2{}) return true;
    const double wanted = angle_of(aim);
    const double off = std::remainder(wanted - instance.angle(), 360.0);
    const double most = turret.turn_speed * dt;
    if (std::abs(off) <= most) {
        instance.set_angle(wanted);
    } else if (most > 0) {
        instance.set_angle(std::remainder(instance.angle() + std::copysign(most, off), 360.0));
    }
    return std::abs(off) <= most + turret.tolerance;
}

void work_turret(Instance instance, Turret& turret, double dt, Event<Instance>& shots) {
    constexpr double rounding = 1e-9;  // so that sixty sixtieths reach a second
    choose_turret_target(instance, turret);
    const bool on_target = turret.target && aim_turret(instance, turret, dt);
    turret.memory.tracked = turret.target;

    // While it keeps shooting, the part of a tick that a reload did not need counts towards the next.
    if (turret.cooldown > 0) turret.cooldown -= dt;
    if (on_target && !turret.hold_fire) {
        for (int shot = 0; shot < Turret::max_shots_per_tick && turret.cooldown <= rounding; ++shot) {
            shots.post(instance, {}, turret.target);
            turret.cooldown += turret.reload_time;
        }
    }
    turret.cooldown = std::max(0.0, turret.cooldown);
}

}  // namespace
}  // namespace detail

using namespace detail;

void Turret::install(Layout layout) {
    constexpr int order = 750;
    auto* shots = &layout.state<TurretShots>().event;
    on_checked_tick<Turret>(layout, Phase::movement, order, [=](double dt) {
        layout.each<Turret>(
            [&](Instance instance, Turret& turret) { work_turret(instance, turret, dt, *shots); });
        shots->deliver();
    });
}

void Turret::validate() const {
    known(choice, TargetChoice::nearest, "Turret::choice");
    not_negative(range, "Turret::range");
    positive(reload_time, "Turret::reload_time");
    not_negative(turn_speed, "Turret::turn_speed");
    not_negative(tolerance, "Turret::tolerance");
    not_negative(shot_speed, "Turret::shot_speed");
    not_negative(cooldown, "Turret::cooldown");
    finite(memory.tracked_position, "Turret::memory.tracked_position");
}

Subscription on_shoot(Instance turret, std::function<void(Instance)> fn) {
    return turret.layout().state<TurretShots>().event.subscribe(turret, {}, ignoring_source(std::move(fn)));
}

Subscription on_shoot(Layout layout, const Filter& turrets, std::function<void(Instance, Instance)> fn) {
    return layout.state<TurretShots>().event.subscribe(turrets, {}, std::move(fn));
}

}  // namespace strata
