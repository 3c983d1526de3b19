#include "behaviors/following/arrived_groups.hpp"

#include "geometry/vector.hpp"
#include "navigation/travellers.hpp"

#include <strata/crowd.hpp>
#include <strata/solid.hpp>

#include <numbers>

namespace strata::detail {
namespace {

// The width that a body takes up among others.
double elbow_room(Instance body) {
    const Crowd* const crowd = body.find<const Crowd>();
    if (crowd != nullptr && crowd->radius > 0) return 2 * crowd->radius;
    const Vec2 size = magnitudes(body.size() * body.scale());
    return crowd != nullptr ? std::min(size.x, size.y) : longer_side(size);
}

std::pair<double, double> goal_order(Vec2 goal) {
    return {goal.x, goal.y};
}

}  // namespace

ArrivedGroups::ArrivedGroups(Layout layout)
    : layout_(layout),
      walls_(Filter::with<Solid>().where([&travellers = layout.state<Travellers>()](Instance solid) {
          return !travellers.include(solid);
      })) {
    layout.on_removed<PathFollower>([this](Instance body, const PathFollower&) { strike_off(body); });
}

bool ArrivedGroups::touches(Instance body, Vec2 goal) const {
    const Vec2 here = body.position();
    bool found = false;
    layout_.query_circle(here, elbow_room(body), Filter::with<PathFollower>(), [&](Instance other) {
        const PathFollower& theirs = other.get<const PathFollower>();
        found = theirs.status == FollowStatus::arrived && theirs.goal == goal &&
                no_wall_between(here, other.position());
        return found ? Visit::stop : Visit::next;
    });
    return found;
}

void ArrivedGroups::note(Instance body, const PathFollower& follower) {
    if (follower.status != FollowStatus::arrived) return;
    const Goal goal = goal_order(follower.goal);
    if (const auto known = goals_.find(body); known != goals_.end() && known->second == goal) return;
    strike_off(body);
    goals_.emplace(body, goal);
    arrivals_.emplace(goal, body);
}

void ArrivedGroups::strike_off(Instance body) {
    if (const auto entry = goals_.extract(body)) arrivals_.erase({entry.mapped(), body});
}

ArrivedGroups::Tally ArrivedGroups::count(Vec2 goal) const {
    Tally all;
    for (auto entry = arrivals_.lower_bound({goal_order(goal), {}});
         entry != arrivals_.end() && entry->first == goal_order(goal); ++entry) {
        const Instance body = entry->second;
        const PathFollower* const follower =
            body && !body.asleep() ? body.find<const PathFollower>() : nullptr;
        if (follower == nullptr || follower->status != FollowStatus::arrived || follower->goal != goal)
            continue;
        const double room = elbow_room(body);
        all.area += room * room;
        all.moment += body.position() * (room * room);
    }
    return all;
}

std::optional<ArrivedGroup> ArrivedGroups::at(Vec2 goal, Instance body) {
    // The game or a save may have set the status of any that is awake.
    if (tallies_.empty())
        layout_.each_busy<PathFollower>(
            [this](Instance each, const PathFollower& follower) { note(each, follower); });
    const auto [tally, is_new] = tallies_.try_emplace(goal_order(goal));
    if (is_new) tally->second = count(goal);
    const Tally& all = tally->second;
    if (all.area == 0) return std::nullopt;
    return ArrivedGroup{all.moment / all.area, std::sqrt(all.area / std::numbers::pi) + elbow_room(body)};
}

}  // namespace strata::detail
