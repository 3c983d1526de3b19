#include "behaviors/bullets/bullet_system.hpp"

#include "runtime/tick_order.hpp"

#include <strata/solid.hpp>

namespace strata::detail {

BulletSystem::BulletSystem(Layout layout)
    : airspace(layout), layout_(layout), sweeps_(airspace), hosts_(layout, Filter::with<Solid>()) {
    layout.on_added<Bullet>([this](Instance instance, const Bullet&) { ++count_of(instance.type()); });
    layout.on_removed<Bullet>([this](Instance instance, const Bullet&) { --count_of(instance.type()); });
    layout.on_tick([this](double) { drifts_.clear(); }, Phase::movement, tick_order::velocity - 1);
    note_drift_between(tick_order::velocity - 1, tick_order::stop_tweened);
    note_drift_between(tick_order::sine - 1, tick_order::stop_waved);
    layout.on_tick([this](double dt) { fly_all(dt); }, Phase::movement, tick_order::bullets);
    layout.on_tick([this](double) { destroy_spent(); }, Phase::update, tick_order::destroy_spent_bullets);

    const auto make_up = [this](double dt) {
        validated_ = false;
        catch_up(dt);
        deliver();
    };
    layout.on_tick(make_up, Phase::animation, tick_order::bullets_before_events);
    layout.on_tick(make_up, Phase::late, tick_order::late_bullets);
    layout.on_tick(make_up, Phase::late, tick_order::last_bullets);
}

int& BulletSystem::count_of(ObjectType type) {
    const auto known = std::ranges::find(counts_, type, &std::pair<ObjectType, int>::first);
    return known != counts_.end() ? known->second : counts_.emplace_back(type, 0).second;
}

void BulletSystem::note_drift_between(int from_order, int to_order) {
    layout_.on_tick([this](double) { drift_since_ = mark_motion(layout_); }, Phase::movement, from_order);
    const auto note = [this](double) {
        each_move(layout_, Filter::with<Bullet>(), drift_since_, [&](const Move& move) {
            if (move.from != move.to && !move.instance.parent())
                drifts_.emplace_back(move.instance, move.step());
        });
        std::ranges::sort(drifts_, {}, [](const auto& each) { return each.first; });
    };
    layout_.on_tick(note, Phase::movement, to_order);
}

void BulletSystem::fly_all(double dt) {
    airspace.begin_tick();
    sweeps_.clear();
    trails_.clear();
    any_lodged_ = !hosts_.empty();
    hosts_.wake_disturbed();
    spent_.clear();
    survey(dt);

    // Those that other bullets can meet go first, so that the rest know their whole ways.
    const bool any_go_first = dt > 0 && (!target_types_.empty() || airspace.minds_solids());
    if (any_go_first) {
        layout_.each_busy<Bullet>([&](Instance instance, Bullet& bullet) {
            if (!can_be_met(instance)) return;
            launch(instance, bullet, dt);
            note_move_of_obstacle();
        });
        if (!trails_.empty()) catch_up(dt);
    }
    carried_others_ = false;
    const auto step = [&](Instance instance, Bullet& bullet) {
        if (!any_go_first || !can_be_met(instance)) launch(instance, bullet, dt);
        return idle_if(bullet.stopped && !bullet.memory.spent && dt > 0);
    };
    step_busy<Bullet>(layout_, step, [this](Instance it, const Bullet& bullet) { return admit(it, bullet); });
    if (carried_others_) catch_up(dt);
    skip_own_moves();

    sweeps_.find_subscriptions(types_, trails_.size(),
                               [this](std::size_t nth) { return trails_[nth].instance; });
    if (dt == 0) {  // nothing has flown, so every move of this tick is still to be made up for
        for (SweptGroup* group : airspace.groups()) group->skip_to({});
        catch_up(dt);
    } else if (!sweeps_.empty()) {
        airspace.forget_empty_space();
        for (const Trail& trail : trails_) {
            sweeps_.sweep(trail.instance, trail.instance.get<const Bullet>(),
                          {legs_from(trail.first_leg, trail.leg_count),
                           {true, trail.shift},
                           trail.touched,
                           trail.first_tick});
        }
    }
    deliver();
}

void BulletSystem::survey(double dt) {
    const auto note = [&](Instance, const Bullet& bullet) {
        if (bullet.stopped) return;
        if (bullet.targets) airspace.targets_of(bullet);
        if (bullet.at_solid != AtSolid::pass) airspace.solids();
    };
    validated_ = dt > 0;
    if (validated_) {
        validate_every<Bullet>(layout_, note);
    } else {
        layout_.each_busy<Bullet>(note);
    }

    target_types_.clear();
    types_.clear();
    for (const auto& [type, count] : counts_) {
        if (count > 0) types_.push_back(type);
    }
    for (const ObjectType type : types_) {
        const auto is_target = [&](const SweptGroup* group) {
            return group->members().goes_by_type && is_in_group(type, group->members());
        };
        if (std::ranges::any_of(airspace.groups(), is_target)) target_types_.push_back(type);
    }
}

bool BulletSystem::can_be_met(Instance instance) const {
    return (!target_types_.empty() && std::ranges::count(target_types_, instance.type()) > 0) ||
           (airspace.minds_solids() && instance.has<Solid>());
}

Vec2 BulletSystem::drift_of(Instance instance) const {
    Vec2 sum{};
    for (const auto& each :
         std::ranges::equal_range(drifts_, instance, {}, &std::pair<Instance, Vec2>::first))
        sum += each.second;
    return sum;
}

void BulletSystem::launch(Instance instance, Bullet& bullet, double dt) {
    if (bullet.memory.lodged) follow_host(instance, bullet);
    if (bullet.stopped || bullet.memory.spent) return note_outcome(instance, bullet);
    Trail& trail = trails_.emplace_back();
    trail.instance = instance;
    if (dt == 0) {
        trail.end = instance.previous_position();
        return;
    }

    trail.first_tick = !bullet.memory.started;
    if (trail.first_tick) face_first_direction(instance, bullet);
    take_direction(instance, bullet);
    Footprint footprint = footprint_of(instance);
    if (footprint.position != footprint.previous_position) {
        trail.drift = drift_of(instance);
        trail.shift = footprint.position - footprint.previous_position - trail.drift;
        instance.move_by(-trail.drift);
        footprint = footprint_of(instance);
    }
    trail.before = {bullet.speed, bullet.direction};
    trail.distance_before = bullet.distance;
    fly_trail(trail, bullet, footprint, {{true, trail.shift}, dt, dt, trail.drift});
    note_outcome(instance, bullet);
    if (!footprint.has_children) return;
    carried_others_ = true;  // which may be solids or targets
    note_move_of_obstacle();
}

void BulletSystem::fly_trail(Trail& trail, Bullet& bullet, const Footprint& footprint,
                             const FlightPlan& plan) {
    trail.first_leg = airspace.legs.size();
    trail.touched = fly(airspace, trail.instance, bullet, footprint, plan);
    trail.leg_count = airspace.legs.size() - trail.first_leg;
    trail.straight = !trail.touched && trail.leg_count == 1;
    trail.end = trail.instance.position();
    trail.after = {bullet.speed, bullet.direction};
}

void BulletSystem::note_outcome(Instance instance, const Bullet& bullet) {
    if (bullet.memory.spent) spent_.push_back(instance);
    any_lodged_ = any_lodged_ || bullet.memory.lodged;
}

void BulletSystem::note_move_of_obstacle() {
    airspace.forget_empty_space();
    for (SweptGroup* group : airspace.groups()) group->widen();
}

void BulletSystem::skip_own_moves() {
    const MotionMark now = mark_motion(layout_);
    for (SweptGroup* group : airspace.groups()) group->skip_to(now);
}

// A lodged one rests for as long as a watch on the solids would tell of its host's next move.
bool BulletSystem::admit(Instance instance, const Bullet& bullet) {
    if (!bullet.memory.lodged) return true;
    const Lodging& lodged = *bullet.memory.lodged;
    const Instance host = lodged.host;
    if (!host || !host.has<Solid>() || !host.collides() || !host.layer().collides() || was_placed(host))
        return false;
    for (Instance carrier = host; carrier; carrier = carrier.parent()) {
        if (carrier.has<Bullet>()) return false;  // it could move in the middle of a loop
    }
    hosts_.set(instance, grown(reaching(instance.shape_bounds(), instance, host), Vec2(zone_margin)));
    return true;
}

void BulletSystem::catch_up(double dt) {
    if (any_lodged_) {
        hosts_.wake_disturbed();
        layout_.each_busy<Bullet>(follow_host);
    }
    bool any_recent = false;
    for (SweptGroup* group : airspace.groups())
        any_recent = group->find_recent(airspace.is_solids(group)) || any_recent;
    if (!any_recent) return;
    airspace.forget_empty_space();
    for (Trail& trail : trails_) catch_up(trail, dt);
    skip_own_moves();
}

// Whether a recent move brings a solid or a target onto a leg.
bool BulletSystem::is_reached(Instance instance, const Bullet& bullet, const Rect& box, const Leg& leg,
                              const Interval& interval) {
    bool reached = false;
    const auto look_at = [&](const SweptGroup& group, bool are_solid) {
        group.recent().each_near(box, [&](const Move& move) {
            const Instance other = move.instance;
            if (reached || is_kin(other, instance, bullet)) return;
            reached = meet(instance, leg, move_in(interval, group, other, instance)) ||
                      (are_solid && instance.overlaps(other));
        });
    };
    if (bullet.at_solid != AtSolid::pass) look_at(airspace.solids(), true);
    if (bullet.targets) look_at(airspace.targets_of(bullet), false);
    return reached;
}

// One that has met nothing yet is flown again, now that the others' whole ways are known. Any other stays
// where it is while the recent moves run into it.
void BulletSystem::catch_up(Trail& trail, double dt) {
    const Instance instance = trail.instance;
    Bullet* const bullet = instance.alive() ? instance.find<Bullet>() : nullptr;
    if (bullet == nullptr || bullet->stopped || bullet->memory.spent || bullet->crushed) return;
    const Footprint footprint = footprint_of(instance);
    const Vec2 shift = footprint.position - std::exchange(trail.end, footprint.position);
    trail.straight = trail.straight && shift == Vec2{} && bullet->memory.started &&
                     trail.after == Velocity{bullet->speed, bullet->direction};
    const Leg leg = trail.straight ? airspace.legs[trail.first_leg] : Leg{trail.end};
    const Interval interval{trail.straight, trail.straight ? trail.shift : shift};
    if (!is_reached(instance, *bullet, airspace.box_of(footprint, leg), leg, interval)) {
        if (!sweeps_.empty())
            sweeps_.sweep(instance, *bullet, {{&leg, 1}, interval, false, false, true, true});
        return;
    }

    if (!std::exchange(validated_, true)) validate_every<Bullet>(layout_);
    const std::size_t first_leg = airspace.legs.size();
    if (trail.straight) {
        instance.set_position(leg.start);
        bullet->speed = trail.before.speed;
        bullet->direction = trail.before.direction;
        bullet->distance = trail.distance_before;
        fly_trail(trail, *bullet, footprint_of(instance), {interval, dt, dt, trail.drift, true});
    } else {
        // Its direction may be any vector that the game has set.
        if (bullet->direction == Vec2{}) take_direction(instance, *bullet);
        bullet->direction = unit(bullet->direction);
        fly(airspace, instance, *bullet, footprint, {interval, dt, 0, {}, true});
        trail.end = instance.position();
    }
    note_outcome(instance, *bullet);
    if (can_be_met(instance) || footprint.has_children) note_move_of_obstacle();
    if (!sweeps_.empty())
        sweeps_.sweep(instance, *bullet,
                      {legs_from(first_leg, airspace.legs.size() - first_leg), interval, true, false, true});
}

void BulletSystem::deliver() {
    airspace.hits.deliver();
    airspace.crushes.deliver();
}

void BulletSystem::destroy_spent() {
    for (const Instance instance : spent_) {
        const Bullet* bullet = instance.alive() ? instance.find<const Bullet>() : nullptr;
        if (bullet != nullptr && bullet->memory.spent) instance.destroy();
    }
    spent_.clear();
}

}  // namespace strata::detail
