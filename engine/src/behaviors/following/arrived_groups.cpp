#include "behaviors/following/arrived_groups.hpp"

#include "geometry/vector.hpp"
#include "navigation/travellers.hpp"

#include <strata/crowd.hpp>
#include <strata/path_follower.hpp>
#include <strata/solid.hpp>

#include <iterator>
#include <numbers>

namespace strata::detail {
namespace {

// The width that a body takes up among others.
double elbow_room(Instance body) {
    const Crowd* const crowd = body.find<Crowd>();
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
      })) {}

bool ArrivedGroups::touches(Instance body, Vec2 goal) const {
    const Vec2 here = body.position();
    bool found = false;
    layout_.query_circle(here, elbow_room(body), Filter::with<PathFollower>(), [&](Instance other) {
        const PathFollower& theirs = other.get<PathFollower>();
        found = theirs.status == FollowStatus::arrived && theirs.goal == goal &&
                no_wall_between(here, other.position());
        return found ? Visit::stop : Visit::next;
    });
    return found;
}

void ArrivedGroups::count() {
    tallies_.clear();
    layout_.each<PathFollower>([&](Instance body, const PathFollower& follower) {
        if (follower.status != FollowStatus::arrived) return;
        const double room = elbow_room(body);
        if (room > 0) tallies_.push_back({follower.goal, body, room * room, body.position() * (room * room)});
    });
    std::ranges::sort(tallies_, {}, [](const Tally& it) { return std::pair(goal_order(it.goal), it.body); });
    for (std::size_t at = 1; at < tallies_.size(); ++at) {
        if (tallies_[at].goal != tallies_[at - 1].goal) continue;
        tallies_[at].area += tallies_[at - 1].area;
        tallies_[at].moment += tallies_[at - 1].moment;
    }
}

std::optional<ArrivedGroup> ArrivedGroups::at(Vec2 goal, Instance body) {
    if (!std::exchange(counted_, true)) count();
    const auto after = std::ranges::upper_bound(tallies_, goal_order(goal), {},
                                                [](const Tally& it) { return goal_order(it.goal); });
    if (after == tallies_.begin() || std::prev(after)->goal != goal) return std::nullopt;
    const Tally& all = *std::prev(after);
    return ArrivedGroup{all.moment / all.area, std::sqrt(all.area / std::numbers::pi) + elbow_room(body)};
}

}  // namespace strata::detail
