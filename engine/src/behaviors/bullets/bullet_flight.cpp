#include "behaviors/bullets/bullet_flight.hpp"

#include "base/scratch.hpp"
#include "behaviors/movement/body.hpp"

namespace strata::detail {
namespace {

// A bounce leaves this gap, so that rounding cannot make the next sweep start inside the surface.
constexpr double bounce_gap = 1e-7;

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
double time_of_impact(Vec2 velocity, Vec2 way, double time, const Meeting& hit) {
    const double initial = dot(velocity, hit.normal);
    const double across = dot(way, hit.normal);
    const double pull = 2 * (across - initial * time) / (time * time);
    const double gap = across * hit.fraction;
    const double last = -std::sqrt(std::max(0.0, initial * initial + 2 * pull * gap));
    if (initial < 0) return std::clamp(2 * gap / (initial + last), 0.0, time);
    return pull < 0 ? std::clamp((last - initial) / pull, 0.0, time) : 0;
}

bool is_among(const std::vector<Instance>& list, Instance instance) {
    return std::ranges::find(list, instance) != list.end();
}

class BulletFlight {
public:
    BulletFlight(Airspace& airspace, Instance instance, Bullet& bullet, const Footprint& footprint,
                 const FlightPlan& plan)
        : airspace_(airspace), instance_(instance), bullet_(bullet), footprint_(footprint), plan_(plan),
          solids_(bullet.at_solid != AtSolid::pass && airspace.solids().any() ? &airspace.solids() : nullptr),
          time_left_(plan.seconds), gravity_(bullet.gravity), owed_(plan.drift), met_(airspace.met) {
        met_.clear();
    }

    bool run() {
        const bool first_tick = plan_.seconds > 0 && !std::exchange(bullet_.memory.started, true);
        if (solids_ == nullptr) bullet_.crushed = false;
        if (solids_ != nullptr && (first_tick || bullet_.crushed)) leave_solids_at_start(first_tick);
        for (int leg = 0; leg < Bullet::max_bounces_per_tick && flying(); ++leg) fly_leg();
        if (flying() && solids_ != nullptr) yield_to_solids();
        if (is_free() && near_solids_) leave_solids_at_end();
        if (bullet_.memory.spent) return touched_;
        keep_met();
        const bool has_turned = plan_.seconds > 0 || touched_;
        if (has_turned && bullet_.face_motion && bullet_.direction != bullet_.memory.faced_direction)
            face_way();
        if (bullet_.memory.lodged) bullet_.memory.lodged->position = instance_.position();
        return touched_;
    }

private:
    bool is_free() const { return !bullet_.stopped && !bullet_.memory.spent && !bullet_.crushed; }
    bool flying() const { return share_ < 1 && is_free(); }
    Vec2 velocity() const { return bullet_.direction * bullet_.speed; }

    // The solid of lowest id that it is in, by more than rounding unless `by_any_depth`.
    std::optional<std::pair<Instance, Penetration>> solid_around(bool by_any_depth, bool only_still = false) {
        const Footprint now = footprint_of(instance_);
        for (const Instance solid : airspace_.gather(*solids_, instance_, bullet_, now, {now.position})) {
            if (only_still && !move_in(plan_.interval, *solids_, solid, instance_).is_still()) continue;
            const std::optional<Penetration> way = instance_.penetration(solid);
            if (way && (by_any_depth || way->depth > skin_at(instance_.position())))
                return std::pair(solid, *way);
        }
        return std::nullopt;
    }

    // A long bullet that turned into a thin wall could find the far side the nearer way out.
    void face_way() {
        const double before = instance_.angle();
        instance_.set_angle(angle_of(bullet_.direction));
        if (solids_ != nullptr && solid_around(true)) {
            instance_.set_angle(before);
            return;
        }
        bullet_.memory.faced_direction = bullet_.direction;
        bullet_.memory.faced_angle = instance_.angle();
    }

    bool escape(Instance solid, const Penetration& way, bool through_walls) {
        constexpr double longest_squirt = 64;
        const auto kin = [&](Instance other) { return is_kin(other, instance_, bullet_); };
        const CharacterMover::Ignored ignored(kin);
        const CharacterMover character(instance_, {}, 0, &ignored);
        const Vec2 across = solid.shape_bounds().size();
        const double reach = length(instance_.shape_bounds().size()) +
                             std::max(way.depth, std::min({across.x, across.y, longest_squirt}));
        return leave_on_own_side(character, Vec2(reach)) || (through_walls && leave_solids(character, reach));
    }

    // A solid that moves in this tick is not yet where it stands.
    void leave_solids_at_start(bool first_tick) {
        const auto inside = solid_around(first_tick, first_tick);
        if (!first_tick) {
            bullet_.crushed = inside && !escape(inside->first, inside->second, false);
        } else if (inside) {
            const auto& [solid, way] = *inside;
            report(solid, instance_.position(), way.normal);
            if (bullet_.at_solid == AtSolid::bounce && escape(solid, way, true)) {
                rebound(way.normal);
            } else {
                end_at(solid);
            }
        }
    }

    // For what no sweep explains: a solid that has appeared or grown, a turn, and a squeeze.
    void leave_solids_at_end() {
        if (const auto inside = solid_around(false)) {
            const auto& [solid, way] = *inside;
            const bool bounces = bullet_.at_solid == AtSolid::bounce;
            touch(solid, way.normal, !bounces || -dot(velocity(), way.normal) > settling_speed(way.normal));
            if (!bounces) return end_at(solid);
            const Vec2 from = instance_.position();
            if (!escape(solid, way, false)) return crush(solid);
            if (squeeze_ && dot(instance_.position() - from, squeeze_->normal) < -seam_height) {
                instance_.set_position(from);  // that way out leads through what has squeezed it
                return crush(squeeze_->other.instance);
            }
            rebound(unit(instance_.position() - from));
        } else if (squeeze_) {
            crush(squeeze_->other.instance);
        }
    }

    void crush(Instance solid) {
        bullet_.crushed = true;
        airspace_.crushes.post(instance_, {}, solid);
    }

    std::optional<Meeting> first_solid(const Leg& leg) {
        const std::span<const Instance> near =
            airspace_.gather(*solids_, instance_, bullet_, footprint_, leg);
        near_solids_ = near_solids_ || !near.empty();
        if (near.empty()) return std::nullopt;
        return airspace_.first_solid(near, instance_, leg, plan_.interval);
    }

    // Flies to the end of the tick, the range, a solid or the last target, whichever comes first.
    void fly_leg() {
        const Vec2 own_way = bullet_way(bullet_, gravity_, time_left_);
        const Leg leg{touched_ || was_crushed_ ? instance_.position() : footprint_.position, own_way + owed_,
                      share_, 1};
        const double way_length = std::sqrt(dot(own_way, own_way));
        const double range_left = bullet_.range ? std::max(0.0, *bullet_.range - bullet_.distance) : 0;
        // Sums of steps fall a little short of the range that they add up to.
        const bool reaches_range = bullet_.range && range_left <= way_length + 1e-9 && time_left_ > 0;
        double part = reaches_range && range_left < way_length ? range_left / way_length : 1;

        std::optional<Meeting> wall = solids_ != nullptr ? first_solid(leg) : std::nullopt;
        if (wall && wall->fraction >= part) wall.reset();
        if (wall) part = wall->fraction;
        if (bullet_.targets)
            part *= strike_targets({leg.start, leg.motion * part, share_, leg.share_at(part)});
        if (bullet_.memory.spent) wall.reset();

        if (leg.motion != Vec2{}) instance_.set_position(leg.start + leg.motion * part);
        bullet_.distance += way_length * part;
        airspace_.legs.push_back({leg.start, leg.motion * part, share_, leg.share_at(part)});
        if (wall) return meet_solid(*wall, leg);
        accelerate_bullet(bullet_, gravity_, time_left_ * part);
        share_ = 1;
        if (reaches_range) bullet_.memory.spent = true;
    }

    // Returns the share of the leg that the bullet lives to fly.
    double strike_targets(const Leg& leg) {
        SweptGroup& targets = airspace_.targets_of(bullet_);
        const std::span<const Instance> near = airspace_.gather(targets, instance_, bullet_, footprint_, leg);
        return near.empty() ? 1 : strike(targets, near, leg);
    }

    double strike(const SweptGroup& targets, std::span<const Instance> near, const Leg& leg) {
        Scratch<Meeting> meetings;
        for (const Instance target : near) {
            const Move move = move_in(plan_.interval, targets, target, instance_);
            if (const std::optional<Meeting> meeting = meet(instance_, leg, move)) {
                meetings.push_back(*meeting);
            } else if (const std::optional<Vec2> normal = starts_inside(instance_, leg, move)) {
                meetings.push_back({move, 0, *normal});
            }
        }
        std::sort(meetings.begin(), meetings.end());
        for (const auto& [move, fraction, normal] : meetings) {
            const Instance target = move.instance;
            if (is_among(met_, target)) continue;
            met_.push_back(target);
            if (is_among(bullet_.memory.piercing, target)) {
                instance_.report_contact(target);
                continue;
            }
            report(target, leg.start + leg.motion * fraction, normal);
            if (bullet_.pierce == 0) {
                bullet_.memory.spent = true;
                return fraction;
            }
            if (bullet_.pierce != forever) --bullet_.pierce;
        }
        return 1;
    }

    // A flight that only makes up for later moves adds to what the tick's first has met.
    void keep_met() {
        std::vector<Instance>& piercing = bullet_.memory.piercing;
        if (!met_.empty() && piercing.capacity() == 0 && !airspace_.spare_lists.empty()) {
            piercing.swap(airspace_.spare_lists.back());
            airspace_.spare_lists.pop_back();
        }
        if (!plan_.catches_up) piercing.clear();
        for (const Instance target : met_) {
            if (!is_among(piercing, target)) piercing.push_back(target);
        }
    }

    // The bullet has come up to the surface, on a leg that would have lasted to the end of the tick.
    void meet_solid(const Meeting& wall, const Leg& leg) {
        const Vec2 normal = wall.normal;
        share_ = leg.share_at(wall.fraction);
        const Vec2 middle = instance_.shape_bounds().center();
        const double advance = dot(surface_motion(wall.other, instance_, middle, share_), normal);
        const double surface_speed = plan_.dt > 0 ? advance / plan_.dt : 0;

        // Its own clock goes to the moment at which its curve meets the surface.
        double lead = 0;  // that the surface has then over where the chord met it
        double time = 0;
        if (time_left_ > 0) {
            const double surface_way = advance * (1 - leg.from);
            time = time_of_impact(velocity() - normal * (surface_way / time_left_),
                                  leg.motion - normal * surface_way, time_left_, wall);
            lead = surface_way * (time / time_left_ - wall.fraction);
        }
        owed_ += bullet_way(bullet_, gravity_, time) - leg.motion * wall.fraction;
        owed_ += normal * (lead - dot(owed_, normal));
        accelerate_bullet(bullet_, gravity_, time);
        time_left_ -= time;

        const bool bounces = bullet_.at_solid == AtSolid::bounce;
        // One that flees as fast as it may is only pushed.
        const double away = dot(velocity(), normal);
        const bool flees =
            away > 0 && bullet_.max_bounce_speed && bullet_.speed > *bullet_.max_bounce_speed - 1e-6;
        touch(wall.other.instance, normal,
              !bounces || (!flees && surface_speed - away > settling_speed(normal) + 1e-9));
        if (!bounces) {
            ride(wall.other);
            // Clear of the rounding that going along with it brings.
            if (bullet_.at_solid == AtSolid::stop)
                instance_.move_by(rotated(normal, wall.other.turn * (1 - share_)) * skin_at(middle));
            return end_at(wall.other.instance);
        }
        rebound(normal, surface_speed);
        if (wall.other.is_still()) return;
        // Whatever its own speed, it ends ahead of the surface.
        const Vec2 last_normal = rotated(normal, wall.other.turn * (1 - share_));
        const Vec2 own_way = bullet_way(bullet_, gravity_, time_left_) + owed_;
        owed_ += last_normal *
                 std::max(0.0, dot(carried_by(wall.other, instance_, middle, share_) - own_way, last_normal));
    }

    // Goes with a solid for the rest of its move, as far as the others let it. Returns whether that was all
    // the way.
    bool ride(const Move& solid) {
        const Vec2 rest = carried_by(solid, instance_, instance_.shape_bounds().center(), share_);
        if (rest == Vec2{}) return true;
        const auto is_ignored = [&](Instance other) {
            return other == solid.instance || is_kin(other, instance_, bullet_);
        };
        const CharacterMover::Ignored ignored(is_ignored);
        return !CharacterMover(instance_, {}, 0, &ignored).advance(rest);
    }

    // It has used up its bounces, but the solids go on.
    void yield_to_solids() {
        const std::optional<Meeting> wall = first_solid({instance_.position(), {}, share_, 1});
        if (!wall) return;
        share_ += (1 - share_) * wall->fraction;
        if (!ride(wall->other)) squeeze_ = wall;
    }

    // A solid that keeps up with the bullet hits it once in a tick, however often the two touch.
    void touch(Instance solid, Vec2 normal, bool is_hit) {
        touched_ = true;
        const bool again = std::exchange(last_solid_, solid) == solid && !move_of(solid).is_still();
        if (is_hit && !again && !is_among(met_, solid)) {
            report(solid, instance_.position(), normal);
        } else {
            instance_.report_contact(solid);
        }
    }

    // A bullet that leaves a surface slower than this would be back before it could be drawn away from it.
    double settling_speed(Vec2 normal) const {
        const Vec2 pull = bullet_.gravity + bullet_.direction * std::max(0.0, bullet_.acceleration);
        return std::max(0.0, -dot(pull, normal)) * plan_.dt;
    }

    // A moving surface adds only the speed that keeps the bullet ahead of it, or a paddle would pump up a
    // ball.
    void rebound(Vec2 normal, double surface_speed = 0) {
        const double incoming = -dot(velocity(), normal);
        double parting = (incoming > 0 ? incoming * bullet_.restitution : -incoming) - surface_speed;
        if (parting <= settling_speed(normal)) {
            parting = 0;
            gravity_ -= normal * std::min(0.0, dot(gravity_, normal));
        }
        set_bullet_velocity(bullet_, velocity() + normal * (incoming + surface_speed + parting));
        bullet_.speed = std::min(bullet_.speed, bullet_.max_bounce_speed.value_or(bullet_.speed));
        instance_.move_by(normal * bounce_gap);
    }

    void end_at(Instance solid) {
        if (bullet_.at_solid == AtSolid::destroy) {
            bullet_.memory.spent = true;
        } else {
            bullet_.stopped = true;
            bullet_.speed = 0;
            bullet_.memory.lodged = Lodging{solid, solid.position(), solid.angle()};
        }
    }

    void report(Instance other, Vec2 position, Vec2 normal) {
        touched_ = true;
        instance_.report_contact(other);
        airspace_.hits.post(instance_, {}, {other, position, normal});
    }

    Airspace& airspace_;
    const Instance instance_;
    Bullet& bullet_;
    const Footprint& footprint_;  // as the flight began
    const FlightPlan& plan_;
    SweptGroup* const solids_;  // null if it minds none
    // The bullet's own clock can differ a little from the others' after a bounce.
    double time_left_;
    double share_ = 0;  // of the others' moves
    Vec2 gravity_;      // less what a surface bears
    Vec2 owed_;         // added to the way: a drift, what a curve has over its chord, and a solid's push
    std::vector<Instance>& met_;  // targets
    Instance last_solid_;
    std::optional<Meeting> squeeze_;  // with a solid to which it could not yield
    const bool was_crushed_ = bullet_.crushed;
    bool near_solids_ = false;
    bool touched_ = false;
};

}  // namespace

void face_first_direction(Instance instance, const Bullet& bullet) {
    if (!bullet.memory.started && bullet.face_motion && bullet.direction != Vec2{})
        instance.set_angle(angle_of(bullet.direction));
}

void take_direction(Instance instance, Bullet& bullet) {
    BulletMemory& memory = bullet.memory;
    const bool turned =
        bullet.face_motion && memory.faced_direction != Vec2{} && instance.angle() != memory.faced_angle;
    if (turned || bullet.direction == Vec2{}) {
        memory.faced_angle = instance.angle();
        memory.faced_direction = bullet.direction = heading(memory.faced_angle);
    } else if (std::abs(dot(bullet.direction, bullet.direction) - 1) > 1e-12) {
        bullet.direction = direction({}, bullet.direction);
    }
}

bool fly(Airspace& airspace, Instance instance, Bullet& bullet, const Footprint& footprint,
         const FlightPlan& plan) {
    return BulletFlight(airspace, instance, bullet, footprint, plan).run();
}

void follow_host(Instance instance, Bullet& bullet) {
    std::optional<Lodging>& lodged = bullet.memory.lodged;
    if (!lodged) return;
    const Instance host = lodged->host;
    // The game may have moved it, or given it a parent to follow.
    if (!bullet.stopped || !host || host.layout() != instance.layout() ||
        instance.position() != lodged->position || instance.parent())
        return lodged.reset();
    const Move move{host, lodged->host_position, host.position(), host.angle() - lodged->host_angle};
    if (move.is_still()) return;

    const Vec2 place = lodged->position + carried_by(move, instance, lodged->position);
    if (move_of(host).is_still()) instance.teleport(place);
    instance.set_position(place);
    instance.set_angle(instance.angle() + move.turn);
    *lodged = {host, host.position(), host.angle(), instance.position()};
}

}  // namespace strata::detail
