#include "behaviors/bullets/airspace.hpp"

#include "behaviors/behavior_events.hpp"

#include <strata/solid.hpp>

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

Move move_in(const Interval& interval, const SweptGroup& group, Instance member, Instance instance) {
    return less_shared_shift(interval.whole_tick ? move_of(member) : group.recent_move(member), instance,
                             interval.shift);
}

}  // namespace strata::detail
