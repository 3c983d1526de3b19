#include "base/fail.hpp"
#include "behaviors/behavior_events.hpp"
#include "behaviors/behavior_system.hpp"
#include "behaviors/bullet_targets.hpp"
#include "behaviors/movement/character_mover.hpp"
#include "geometry/vector.hpp"
#include "runtime/tick_order.hpp"

#include <strata/bullet.hpp>
#include <strata/event.hpp>
#include <strata/solid.hpp>

namespace strata {
namespace detail {
namespace {

// A bounce leaves this gap, so that rounding cannot make the next sweep start inside the surface.
constexpr double bounce_gap = 1e-7;
// A bullet that gains fewer pixels than this on a solid in a tick is riding on it.
constexpr double outrunning_margin = 1e-3;

void set_bullet_velocity(Bullet& bullet, Vec2 velocity) {
    bullet.speed = length(velocity);
    if (bullet.speed > 0) bullet.direction = velocity / bullet.speed;
}

// The way of a bullet in a time, exact at any tick rate for gravity and for acceleration.
Vec2 bullet_way(const Bullet& bullet, Vec2 gravity, double time) {
    const bool comes_to_rest = bullet.speed + bullet.acceleration * time < 0;
    const double driven = comes_to_rest ? bullet.speed / -bullet.acceleration : time;
    return bullet.direction * ((bullet.speed + bullet.acceleration * driven / 2) * driven) +
           gravity * (time * time / 2);
}

void accelerate_bullet(Bullet& bullet, Vec2 gravity, double time) {
    bullet.speed = std::max(0.0, bullet.speed + bullet.acceleration * time);
    if (gravity != Vec2{}) set_bullet_velocity(bullet, bullet.direction * bullet.speed + gravity * time);
}

// When the curved flight reaches the surface that its chord met. Bouncing at the chord's own share of the
// time would add or lose a little height each time.
double time_of_impact(Vec2 velocity, Vec2 way, double time, const SweepHit& hit) {
    const double initial = dot(velocity, hit.normal);
    const double across = dot(way, hit.normal);
    const double pull = 2 * (across - initial * time) / (time * time);
    const double gap = across * hit.fraction;
    const double last = -std::sqrt(std::max(0.0, initial * initial + 2 * pull * gap));
    if (initial < 0) return std::clamp(2 * gap / (initial + last), 0.0, time);
    return pull < 0 ? std::clamp((last - initial) / pull, 0.0, time) : 0;
}

// So that it is neither drawn nor swept sideways at first.
void face_first_direction(Instance instance, const Bullet& bullet) {
    if (!bullet.memory.started && bullet.face_motion && bullet.direction != Vec2{})
        instance.set_angle(angle_of(bullet.direction));
}

struct BulletSystem : TransientState {
    explicit BulletSystem(Layout home)
        : layout(home), hits(BehaviorEvents::of(home).bullet_hits), targets(home) {}

    void move(double dt);
    bool is_kin(Instance other) const {
        return other == shooter || descends_from(other, flying) || descends_from(other, shooter);
    }
    // The lists of dead bullets are used again, so that steady fire allocates nothing.
    void keep_met(Bullet& bullet) {
        if (!met.empty() && bullet.memory.piercing.capacity() == 0 && !spare_lists.empty()) {
            bullet.memory.piercing.swap(spare_lists.back());
            spare_lists.pop_back();
        }
        bullet.memory.piercing = met;
    }
    void destroy_spent() {
        for (const Instance instance : spent) {
            const Bullet* bullet = instance.alive() ? instance.find<Bullet>() : nullptr;
            if (bullet != nullptr && bullet->memory.spent) instance.destroy();
        }
        spent.clear();
    }

    Layout layout;
    Event<BulletHit>& hits;
    BulletTargets targets;
    Instance flying;   // the bullet in flight,
    Instance shooter;  // and its shooter
    // Kept, since making a predicate allocates.
    Filter strange_solids = Filter::with<Solid>().where([this](Instance solid) { return !is_kin(solid); });
    bool any_solids = false;
    double farthest_solid_step = 0;  // along either axis, in this tick
    std::vector<Instance> spent;     // in this tick
    std::vector<Instance> met;       // the targets of the bullet in flight
    std::vector<std::vector<Instance>> spare_lists;
};

// One bullet's tick.
class BulletFlight {
public:
    BulletFlight(BulletSystem& system, Instance instance, Bullet& bullet, double dt)
        : system_(system), instance_(instance), bullet_(bullet), dt_(dt), time_left_(dt),
          gravity_(bullet.gravity), minds_solids_(system.any_solids && bullet.at_solid != AtSolid::pass),
          has_kin_(minds_solids_ &&
                   (has_children(instance) || (bullet.shooter && has_children(bullet.shooter)))) {
        system.flying = instance;
        system.shooter = bullet.shooter;
    }

    void run() {
        face_first_direction(instance_, bullet_);
        take_direction();
        const bool first_tick = !std::exchange(bullet_.memory.started, true);
        if (minds_solids_ && first_tick) leave_solids();
        if (minds_solids_ && !first_tick && system_.farthest_solid_step > 0) meet_oncoming_solid();
        system_.met.clear();
        for (int leg = 0; leg < Bullet::max_bounces_per_tick && flying(); ++leg) fly_leg();
        if (bullet_.memory.spent) return;
        system_.keep_met(bullet_);
        if (bullet_.face_motion && bullet_.direction != bullet_.memory.faced_direction) face_way();
    }

private:
    bool flying() const { return time_left_ > 0 && !bullet_.stopped && !bullet_.memory.spent; }
    Filter solids() const {
        if (has_kin_) return system_.strange_solids;
        return Filter::with<Solid>().except(bullet_.shooter);
    }

    void take_direction() {
        const bool turned = bullet_.face_motion && bullet_.memory.faced_direction != Vec2{} &&
                            instance_.angle() != bullet_.memory.faced_angle;
        if (turned || bullet_.direction == Vec2{}) {
            bullet_.memory.faced_angle = instance_.angle();
            bullet_.memory.faced_direction = bullet_.direction = heading(bullet_.memory.faced_angle);
        } else if (std::abs(dot(bullet_.direction, bullet_.direction) - 1) > 1e-12) {
            bullet_.direction = direction({}, bullet_.direction);
        }
    }

    // A long bullet that turned into a thin wall could find the far side the nearer way out.
    void face_way() {
        const double before = instance_.angle();
        instance_.set_angle(angle_of(bullet_.direction));
        if (minds_solids_ && instance_.first_overlap(solids())) {
            instance_.set_angle(before);
            return;
        }
        bullet_.memory.faced_direction = bullet_.direction;
        bullet_.memory.faced_angle = instance_.angle();
    }

    void leave_solids() {
        constexpr int most_pushes = 4;
        for (int pushes = 0; flying(); ++pushes) {
            const Instance solid = instance_.first_overlap(solids());
            if (!solid) return;
            const Penetration out = instance_.penetration(solid).value_or(Penetration{-bullet_.direction});
            if (pushes == 0) report(solid, instance_.position(), out.normal);
            if (bullet_.at_solid != AtSolid::bounce || pushes == most_pushes) {
                end_at_solid();
            } else {
                instance_.move_by(out.normal * out.depth);
                rebound(out.normal);
            }
        }
    }

    // Solids have made their step already, and one may have run into the bullet or right over it.
    void meet_oncoming_solid() {
        const Layer layer = instance_.layer();
        const Rect body = box_in_world(instance_.shape_bounds(), layer);
        std::optional<SweepHit> first;
        Vec2 step{};
        system_.layout.query_rect(
            grown(body, Vec2(system_.farthest_solid_step)), solids(), [&](Instance solid) {
                const Vec2 its_step = swept_step(solid, layer);
                if (solid == instance_ || its_step == Vec2{}) return;
                const auto hit = instance_.sweep(-its_step, solid, {.offset = its_step});
                if (!hit || (first && first->fraction <= hit->fraction)) return;
                first = hit;
                step = its_step;
            });
        if (!first) return;

        const Vec2 normal = first->normal;
        const double advance = dot(step, normal);
        const double depth = advance * (1 - first->fraction);
        const Vec2 velocity = bullet_.direction * bullet_.speed;

        // It goes before the solid, as far as others let it.
        Vec2 shove = normal * depth;
        const auto behind = instance_.sweep(shove, solids().except(first->instance));
        if (behind) shove *= behind->fraction;
        instance_.move_by(shove);
        if (dot(velocity, normal) * dt_ > depth + outrunning_margin) {  // that was only part of its own way
            owed_ = -shove;
            bullet_.distance += length(velocity * dt_) - length(velocity * dt_ - shove);
        } else {
            meet_solid(*first, advance / dt_);
            owed_ = normal * -advance;
        }
    }

    // Flies to the end of the tick, the range, a solid or the last target, whichever comes first.
    void fly_leg() {
        const Vec2 way = bullet_way(bullet_, gravity_, time_left_) + owed_;
        const double way_length = std::sqrt(dot(way, way));
        const double range_left = bullet_.range ? std::max(0.0, *bullet_.range - bullet_.distance) : 0;
        // Sums of steps fall a little short of the range that they add up to.
        const bool reaches_range = bullet_.range && range_left <= way_length + 1e-9;
        double share = reaches_range && range_left < way_length ? range_left / way_length : 1;

        std::optional<SweepHit> wall = minds_solids_ ? instance_.sweep(way, solids()) : std::nullopt;
        if (wall && wall->fraction >= share) wall.reset();
        if (wall) share = wall->fraction;
        if (bullet_.targets) share *= strike_targets(way * share, time_left_ * share);
        if (bullet_.memory.spent) wall.reset();

        const double time = wall ? time_of_impact(bullet_.direction * bullet_.speed, way, time_left_, *wall)
                                 : time_left_ * share;
        instance_.move_by(way * share);
        bullet_.distance += way_length * share;
        if (wall) {
            owed_ += bullet_way(bullet_, gravity_, time) - way * share;
            owed_ -= wall->normal * dot(owed_, wall->normal);
        }
        accelerate_bullet(bullet_, gravity_, time);
        time_left_ -= time;
        if (wall) {
            meet_solid(*wall);
        } else if (reaches_range) {
            bullet_.memory.spent = true;
        }
    }

    // Returns the share of the motion that the bullet lives to fly.
    double strike_targets(Vec2 motion, double time) {
        const double from = 1 - time_left_ / dt_;
        const auto among = [](const std::vector<Instance>& list, Instance target) {
            return std::ranges::find(list, target) != list.end();
        };
        for (const auto& [fraction, target, normal] :
             system_.targets.crossings(instance_, bullet_, {motion, from, from + time / dt_})) {
            if (among(system_.met, target) || system_.is_kin(target)) continue;
            system_.met.push_back(target);
            if (among(bullet_.memory.piercing, target)) {
                instance_.report_contact(target);
                continue;
            }
            report(target, instance_.position() + motion * fraction, normal);
            if (bullet_.pierce == 0) {
                bullet_.memory.spent = true;
                return fraction;
            }
            if (bullet_.pierce != forever) --bullet_.pierce;
        }
        return 1;
    }

    // `surface_speed` is the solid's own, along the normal.
    void meet_solid(const SweepHit& wall, double surface_speed = 0) {
        const bool bounces = bullet_.at_solid == AtSolid::bounce;
        const double approach = surface_speed - dot(bullet_.direction, wall.normal) * bullet_.speed;
        if (bounces && approach <= settling_speed(wall.normal) + 1e-9) {
            instance_.report_contact(wall.instance);
        } else if (std::ranges::find(system_.met, wall.instance) == system_.met.end()) {
            report(wall.instance, instance_.position(), wall.normal);
        }
        if (bounces) {
            rebound(wall.normal, surface_speed);
        } else {
            end_at_solid();
        }
    }

    // A bullet that leaves a surface slower than this would be back before it could be drawn away from it.
    double settling_speed(Vec2 normal) const {
        const Vec2 pull = bullet_.gravity + bullet_.direction * std::max(0.0, bullet_.acceleration);
        return std::max(0.0, -dot(pull, normal)) * dt_;
    }

    // A moving surface adds only the speed that keeps the bullet ahead of it, or a paddle would pump up a
    // ball.
    void rebound(Vec2 normal, double surface_speed = 0) {
        const Vec2 velocity = bullet_.direction * bullet_.speed;
        const double incoming = -dot(velocity, normal);
        double parting = (incoming > 0 ? incoming * bullet_.restitution : -incoming) - surface_speed;
        if (parting <= settling_speed(normal)) {
            parting = 0;
            gravity_ -= normal * std::min(0.0, dot(gravity_, normal));
        }
        set_bullet_velocity(bullet_, velocity + normal * (incoming + surface_speed + parting));
        instance_.move_by(normal * bounce_gap);
    }

    void end_at_solid() {
        if (bullet_.at_solid == AtSolid::destroy) {
            bullet_.memory.spent = true;
        } else {
            bullet_.stopped = true;
            bullet_.speed = 0;
        }
    }

    void report(Instance other, Vec2 position, Vec2 normal) {
        instance_.report_contact(other);
        system_.hits.post(instance_, {}, {other, position, normal});
    }

    BulletSystem& system_;
    const Instance instance_;
    Bullet& bullet_;
    const double dt_;
    double time_left_;
    Vec2 gravity_;  // less what a surface bears
    Vec2 owed_{};   // added to the way: what a curve has over its chord, less what a solid has pushed it
    const bool minds_solids_;
    const bool has_kin_;  // whether it or its shooter has children
};

void BulletSystem::move(double dt) {
    if (dt == 0) return;
    targets.begin_tick();
    validate_every<Bullet>(layout, [&](const Bullet& bullet) { targets.obstacles(bullet.targets); });
    any_solids = layout.count<Solid>() > 0;
    farthest_solid_step = any_solids ? farthest_step(layout, Filter::with<Solid>()) : 0;
    spent.clear();
    layout.each<Bullet>([&](Instance instance, Bullet& bullet) {
        if (!bullet.stopped && !bullet.memory.spent) {
            BulletFlight(*this, instance, bullet, dt).run();
            targets.note_flight(instance);
        }
        if (bullet.memory.spent) spent.push_back(instance);
    });
    hits.deliver();
}

}  // namespace
}  // namespace detail

using namespace detail;

void Bullet::install(Layout layout) {
    auto* system = &layout.state<BulletSystem>();
    layout.on_tick([system](double dt) { system->move(dt); }, Phase::movement, tick_order::bullets);
    layout.on_tick([system](double) { system->destroy_spent(); }, Phase::update,
                   tick_order::destroy_spent_bullets);
    layout.on_added<Bullet>([layout](Instance instance, const Bullet& bullet) {
        if (!layout.restoring()) face_first_direction(instance, bullet);
    });
    layout.on_removed<Bullet>([system](Instance, Bullet& bullet) {
        if (bullet.memory.piercing.capacity() > 0)
            system->spare_lists.push_back(std::exchange(bullet.memory.piercing, {}));
    });
}

void Bullet::validate() const {
    not_negative(speed, "Bullet::speed");
    finite(direction, "Bullet::direction");
    finite(acceleration, "Bullet::acceleration");
    finite(gravity, "Bullet::gravity");
    if (range) not_negative(*range, "Bullet::range");
    known(at_solid, AtSolid::pass, "Bullet::at_solid");
    between_0_and_1(restitution, "Bullet::restitution");
    if (pierce < 0 && pierce != forever) reject("Bullet::pierce", "zero or more, or `forever`", pierce);
    finite(distance, "Bullet::distance");
}

Subscription on_bullet_hit(Instance bullet, std::function<void(BulletHit)> fn) {
    const ApiCall call;
    return bullet.layout().state<BulletSystem>().hits.subscribe(bullet, {}, ignoring_source(std::move(fn)));
}

Subscription on_bullet_hit(Layout layout, const Filter& bullets,
                           std::function<void(Instance, BulletHit)> fn) {
    const ApiCall call;
    return layout.state<BulletSystem>().hits.subscribe(bullets, {}, std::move(fn));
}

}  // namespace strata
