#include "behaviors/bullets/airspace.hpp"

#include "behaviors/behavior_events.hpp"
#include "geometry/compound.hpp"

#include <strata/solid.hpp>
#include <strata/tilemap.hpp>

namespace strata::detail {

Airspace::Airspace(Layout home)
    : layout(home), hits(BehaviorEvents::of(home).bullet_hits), crushes(BehaviorEvents::of(home).crushes),
      solids_(Filter::with<Solid>()), empty_space_(home, patch_side) {}

void Airspace::begin_tick() {
    surveyed_.clear();
    solids_group_ = nullptr;
    last_targets_ = {};
    legs.clear();
    forget_empty_space();
}

void Airspace::forget_empty_space() {
    empty_space_.forget();
    boxes_ = {};
}

SweptGroup& Airspace::group(const Filter& members) {
    CollisionGroup wanted = collision_group(layout, members);
    for (SweptGroup* surveyed : surveyed_) {
        if (surveyed->members().id == wanted.id) return *surveyed;
    }
    const auto known =
        std::ranges::find(all_groups_, wanted.id, [](const SweptGroup& each) { return each.members().id; });
    SweptGroup& group = known != all_groups_.end()
                            ? *known
                            : all_groups_.emplace_back(layout, std::move(wanted), empty_space_);
    group.survey();
    surveyed_.push_back(&group);
    return group;
}

void Airspace::find_targets(TypeOrFamily targets) {
    last_targets_group_ = &group(targets.filter());
    last_targets_ = targets;
}

bool is_kin(Instance other, Instance instance, const Bullet& bullet) {
    for (; other; other = other.parent()) {
        if (other == instance || other == bullet.shooter) return true;
    }
    return false;
}

std::optional<Meeting> Airspace::first_solid(std::span<const Instance> near, Instance instance,
                                             const Leg& leg, const Interval& interval) {
    const auto move = [&](Instance solid) { return move_in(interval, solids(), solid, instance); };
    const auto is_still_map = [&](Instance solid) { return solid.has<Tilemap>() && move(solid).is_still(); };
    adjoining_maps_.clear();
    std::optional<Meeting> first;
    const auto offer = [&](const std::optional<Meeting>& meeting) {
        if (meeting && (!first || *meeting < *first)) first = meeting;
    };
    for (const Instance solid : near) {
        const auto adjoins = [&](Instance other) {
            return other != solid && is_still_map(other) &&
                   lie_side_by_side(solid.shape_bounds(), other.shape_bounds());
        };
        if (near.size() > 1 && is_still_map(solid) && std::ranges::any_of(near, adjoins)) {
            adjoining_maps_.push_back(solid);
        } else {
            offer(meet(instance, leg, move(solid)));
        }
    }
    if (adjoining_maps_.empty()) return first;
    if (const auto hit =
            instance.sweep(leg.motion, among_adjoining_maps_, {.offset = leg.start - instance.position()}))
        offer(Meeting{move(hit->instance), hit->fraction, hit->normal});
    return first;
}

Move move_in(const Interval& interval, const SweptGroup& group, Instance member, Instance instance) {
    return less_shared_shift(interval.whole_tick ? move_of(member) : group.recent_move(member), instance,
                             interval.shift);
}

}  // namespace strata::detail
