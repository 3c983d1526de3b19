#include "base/scratch.hpp"
#include "behaviors/behavior_events.hpp"
#include "behaviors/behavior_system.hpp"
#include "geometry/vector.hpp"
#include "runtime/tick_order.hpp"

#include <strata/event.hpp>
#include <strata/sight.hpp>
#include <strata/turret.hpp>
#include <strata/wake_zones.hpp>

#include <limits>
#include <vector>

namespace strata {
namespace detail {
namespace {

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

// Turns towards an offset, and returns whether it is on target.
bool turn_turret(Instance instance, const Turret& turret, Vec2 aim, double dt) {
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

// Wakes a turret without a target when one may have come into its range or its sight.
class TurretWatch {
public:
    explicit TurretWatch(Layout layout) : layout_(layout), solids_(layout, Filter::with<Solid>()) {}

    bool admit(Instance gun, const Turret& turret) {
        constexpr double longest_range = 1e15;
        if (!turret.targets) return true;
        if (turret.range > longest_range) return false;
        const Rect zone = Rect::around(gun.position(), Vec2(2 * (turret.range + zone_margin)));
        auto kind = std::ranges::find(targets_, turret.targets, &Kind::first);
        if (kind == targets_.end()) {
            WakeZones zones(layout_, turret.targets.filter(), WakeZones::Extent::shape_and_position);
            kind = targets_.emplace(kind, turret.targets, std::move(zones));
        }
        kind->second.set(gun, zone);
        if (turret.needs_sight) solids_.set(gun, zone);
        return true;
    }

    void wake_disturbed() {
        for (Kind& kind : targets_) kind.second.wake_disturbed();
        solids_.wake_disturbed();
    }

private:
    using Kind = std::pair<TypeOrFamily, WakeZones>;

    Layout layout_;
    std::vector<Kind> targets_;
    WakeZones solids_;
};

// A target may move before the turrets or after them. So its velocity is taken from two steps: the one that
// it has made so far in this tick, and the one that it made in the rest of the last. Neither includes a
// teleport.
class TurretSystem : TransientState {
public:
    explicit TurretSystem(Layout layout)
        : shots(BehaviorEvents::of(layout).shots), layout_(layout), watch_(layout) {}

    void tick(double dt) {
        sightings_.clear();
        watch_.wake_disturbed();
        const auto step = [&](Instance instance, Turret& turret) {
            const double angle = instance.angle();
            choose_turret_target(instance, turret);
            const bool on_target =
                turret.target && turn_turret(instance, turret, aim(instance, turret, dt), dt);
            turret.memory.tracked = turret.target;
            turret.memory.tracked_step = {};
            fire(instance, turret, on_target, dt);
            if (instance.angle() != angle)
                watch_.wake_disturbed();  // it may be a later one's target, or hide that
            return idle_if(!turret.target && turret.cooldown == 0);
        };
        step_busy<Turret>(layout_, step,
                          [this](Instance gun, const Turret& turret) { return watch_.admit(gun, turret); });
        shots.deliver();
    }

    // Call once nothing more will move in the tick.
    void track() {
        for (const auto& [gun, target, start] : sightings_) {
            Turret* const turret = gun.alive() ? gun.find<Turret>() : nullptr;
            if (turret == nullptr || turret->memory.tracked != target || !target.alive()) continue;
            const bool teleported = target.previous_position() != start;
            if (!teleported)
                turret->memory.tracked_step = position_seen_by(gun, target) - turret->memory.tracked_position;
        }
        sightings_.clear();
    }

    Event<Instance>& shots;

private:
    struct Sighting {
        Instance gun;
        Instance target;
        Vec2 start;  // the target's previous position, which only a teleport changes within a tick
    };

    // The offset to shoot at.
    Vec2 aim(Instance gun, Turret& turret, double dt) {
        const Instance target = turret.target;
        turret.memory.tracked_position = position_seen_by(gun, target);
        const Vec2 offset = turret.memory.tracked_position - gun.position();
        if (turret.shot_speed == 0) return offset;

        const Vec2 start = target.previous_position();
        sightings_.push_back({gun, target, start});
        Vec2 step = turret.memory.tracked_position - across_layers(start, target.layer(), gun.layer());
        if (target == turret.memory.tracked) step += turret.memory.tracked_step;
        return interception(offset, step / dt, turret.shot_speed);
    }

    // While it keeps shooting, the part of a tick that a reload did not need counts towards the next.
    void fire(Instance gun, Turret& turret, bool on_target, double dt) {
        if (turret.cooldown > 0) turret.cooldown -= dt;
        if (on_target && !turret.hold_fire) {
            for (int shot = 0; shot < Turret::max_shots_per_tick && turret.cooldown <= time_rounding;
                 ++shot) {
                shots.post(gun, {}, turret.target);
                turret.cooldown += turret.reload_time;
            }
        }
        turret.cooldown = std::max(0.0, turret.cooldown);
    }

    Layout layout_;
    TurretWatch watch_;
    std::vector<Sighting> sightings_;  // of the turrets that lead, in this tick
};

}  // namespace
}  // namespace detail

using namespace detail;

void Turret::install(Layout layout) {
    auto* system = &layout.state<TurretSystem>();
    on_checked_tick<Turret>(layout, Phase::movement, tick_order::turrets,
                            [system](double dt) { system->tick(dt); });
    layout.on_tick([system](double) { system->track(); }, Phase::late, tick_order::turret_tracking);
    layout.on_added<Turret>([layout](Instance, Turret& added) {
        forget_if_elsewhere(added.target, layout);
        forget_if_elsewhere(added.memory.tracked, layout);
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
    finite(memory.tracked_step, "Turret::memory.tracked_step");
}

Subscription on_shoot(Instance turret, std::function<void(Instance)> fn) {
    const ApiCall call;
    return turret.layout().state<TurretSystem>().shots.subscribe(turret, {}, ignoring_source(std::move(fn)));
}

Subscription on_shoot(Layout layout, const Filter& turrets, std::function<void(Instance, Instance)> fn) {
    const ApiCall call;
    return layout.state<TurretSystem>().shots.subscribe(turrets, {}, std::move(fn));
}

}  // namespace strata
