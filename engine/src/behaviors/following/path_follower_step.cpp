#include "behaviors/following/path_follower_step.hpp"

#include "behaviors/following/detour.hpp"
#include "geometry/vector.hpp"

#include <strata/layout.hpp>
#include <strata/movement.hpp>

namespace strata::detail {
namespace {

// A follower is held up if, over this many seconds, it gets less than this share as far as it drives.
constexpr double hold_up_seconds = 0.25;
constexpr double hold_up_share = 0.6;

// It walks round an arrived group at this angle to its way, within so many of the group's radii.
constexpr double veer_degrees = 70;
constexpr double veering_range = 3;
// It settles for the rim once it has been held up for so long, or has walked round for so many radii.
constexpr double patience_seconds = 2;
constexpr double max_veering = 8;

constexpr double step_slack = 1e-6;  // pixels that count as none
constexpr int max_legs_per_tick = 16;

// Of the circle that a shape sweeps as it turns about the position.
double turning_diameter(Instance body) {
    const Shape shape = body.shape();
    const auto reach = [&](Vec2 point) { return length(point - body.position()); };
    if (shape.kind() == Shape::Kind::circle) {
        const Rect bounds = body.shape_bounds();
        return 2 * reach(bounds.center()) + bounds.size().x;
    }
    double radius = 0;
    for (const Vec2 corner : shape.points()) radius = std::max(radius, reach(body.point_at(corner)));
    return 2 * radius;
}

}  // namespace

PathFollowerStep::PathFollowerStep(Instance body, PathFollower& follower, ArrivedGroups& arrived_groups,
                                   EmptySpaceCache& empty_space)
    : body_(body), follower_(follower), memory_(follower.memory), arrived_groups_(arrived_groups),
      empty_space_(empty_space) {
    if (follower.turn_speed > 0) {
        width_ = follower.width ? *follower.width : turning_diameter(body);
    } else {
        const Rect bounds = body.shape_bounds();
        offset_ = bounds.center() - body.position();
        width_ = follower.width.value_or(longer_side(bounds.size()));
    }
}

bool PathFollowerStep::is_free(Vec2 from, Vec2 to, double width) const {
    return grid_->highest_cost(from, to, width) != NavGrid::impassable;
}

FollowStatus PathFollowerStep::advance(NavGrid& grid, double dt) {
    grid_ = &grid;
    if (follower_.by_flow) return drive(grid.flow(here(), follower_.goal, options()), dt);
    check_path();
    plan();
    const double displaced = length(here() - memory_.expected.value_or(here()));
    if (!follower_.path.empty() && displaced > step_slack) {
        rejoin_path();
        // Impassable ground holds nobody up, so one that was thrown beyond some would never learn of it.
        const Vec2 next = follower_.path[std::min(follower_.next, follower_.path.size() - 1)];
        if (displaced > grid.definition().cell_size && is_free(here(), here(), 0) &&
            !is_free(here(), next, 0))
            memory_.path_goal.reset();
    }
    return drive(path_step(), dt);
}

// Asks for a new path if the grid has changed under the rest of this one, or the goal has come within reach.
// A grid that has moved may also reach nearer to it.
void PathFollowerStep::check_path() {
    const std::vector<Vec2>& path = follower_.path;
    if (path.empty() || !memory_.path_goal) return;
    const std::uint64_t fingerprint = grid_->fingerprint();
    if (std::exchange(memory_.checked, fingerprint) == fingerprint) return;

    bool sound = !(follower_.falls_short && (grid_->move_count() != memory_.grid_moves ||
                                             grid_->reachable(here(), follower_.goal, width_)));
    for (std::size_t to = std::max<std::size_t>(follower_.next, 1); sound && to < path.size(); ++to) {
        Vec2 from = path[to - 1];
        if (to == follower_.next) {
            const Vec2 along = direction(from, path[to]);
            from += along * std::clamp(dot(here() - from, along), 0.0, length(path[to] - from));
        }
        // The first leg may rightly lead out of a blocked cell.
        if (to == 1 && !is_free(from, from, width_)) from = path[to];
        sound = is_free(from, path[to], width_);
    }
    if (!sound) memory_.path_goal.reset();
}

// A goal that only drifts keeps the old path and the old request, or a chaser would never get going.
void PathFollowerStep::plan() {
    const Vec2 goal = follower_.goal;
    const auto is_far = [&](Vec2 old_goal) {
        return old_goal != goal &&
               length(old_goal - goal) > length(here() - goal) / 4 + grid_->definition().cell_size;
    };
    if (memory_.path_goal && is_far(*memory_.path_goal)) {
        follower_.path.clear();
        memory_.path_goal.reset();
    }
    if (memory_.path_goal == goal && !follower_.path.empty()) return;
    if (memory_.asked_goal && !is_far(*memory_.asked_goal) && grid_->path_pending(body_, follower_tag))
        return;
    grid_->request_path(body_, here(), goal, options(), follower_tag);
    memory_.asked_goal = goal;
    memory_.grid_moves = grid_->move_count();
}

// One that has been pushed aside need not fight its way back to a corner that others want too.
void PathFollowerStep::rejoin_path() {
    const std::vector<Vec2>& path = follower_.path;
    for (std::size_t& next = follower_.next; next + 1 < path.size(); ++next) {
        const double direct = grid_->highest_cost(here(), path[next + 1], width_);
        if (direct == NavGrid::impassable) {
            const bool beside = length(path[next] - here()) < width_ / 2;
            if (!beside || !is_free(here(), path[next + 1], width_ * 0.5)) return;
        } else if (direct > grid_->highest_cost(path[next], path[next + 1], width_)) {
            return;
        }
    }
}

FlowStep PathFollowerStep::path_step() {
    const std::vector<Vec2>& path = follower_.path;
    if (path.empty()) return {PathStatus::found};
    std::size_t& next = follower_.next;
    next = std::min(next, path.size() - 1);
    while (next + 1 < path.size() && length(path[next] - here()) <= step_slack) ++next;

    FlowStep step{follower_.falls_short ? PathStatus::partial : PathStatus::found, true, path[next],
                  next + 1 == path.size()};
    if (memory_.path_goal == follower_.goal) return step;

    // Until the new path comes it follows the old one, as far as that is free, and cannot arrive.
    const double distance = length(step.toward - here());
    const Vec2 ahead =
        here() + direction(here(), step.toward) * std::min(distance, grid_->definition().cell_size);
    step.ready = distance > step_slack && (is_free(here(), ahead, 0) || !is_free(here(), here(), 0));
    step.last = false;
    return step;
}

double PathFollowerStep::distance_left(const FlowStep& step, double deceleration) const {
    double left = length(step.toward - here());
    if (follower_.by_flow) return step.last ? left : std::numeric_limits<double>::infinity();
    const std::vector<Vec2>& path = follower_.path;
    const double braking = follower_.max_speed * follower_.max_speed / (2 * deceleration);
    for (std::size_t to = follower_.next + 1; to < path.size() && left < braking; ++to) {
        left += length(path[to] - path[to - 1]);
    }
    return left;
}

// Turns the body too.
double PathFollowerStep::pace_for(const FlowStep& step, double dt) {
    double pace = follower_.max_speed;
    if (follower_.turn_speed > 0 && length(step.toward - here()) > step_slack) {
        const double wanted = std::remainder(angle_of(step.toward - here()) - body_.angle(), 360.0);
        const double turned = std::clamp(wanted, -follower_.turn_speed * dt, follower_.turn_speed * dt);
        body_.set_angle(body_.angle() + turned);
        empty_space_.note_move(body_);
        pace *= std::max(0.0, heading(wanted - turned).x);
    }
    if (const auto rate = follower_.acceleration) pace = std::min(pace, memory_.pace + *rate * dt);
    if (const auto rate = follower_.deceleration) {
        pace = std::min(pace, std::sqrt(2 * distance_left(step, *rate) * *rate));
    }
    return pace;
}

// Returns the solid follower that it is walking round, if it has just touched one.
Instance PathFollowerStep::walk(Vec2 motion, const FlowStep& step) {
    Instance in_the_way;
    if (memory_.detour || empty_space_.nears_solid(body_, motion)) {
        in_the_way = walk_round_travellers(body_, memory_.detour, motion, step.toward - here(), step.last);
    } else {
        body_.move_by(motion);
    }
    empty_space_.note_move(body_);
    return in_the_way;
}

// Whether a solid follower stands where this one is going, so that it can come no nearer.
bool PathFollowerStep::is_taken(Vec2 point, Instance by) const {
    const Rect own = body_.shape_bounds();
    return shifted(own, point - here()).overlaps(by.shape_bounds());
}

// Those who have the same goal gather round it.
bool PathFollowerStep::stops_at(Instance other, const FlowStep& step) {
    const PathFollower* const theirs = other.find<const PathFollower>();
    if (theirs != nullptr && theirs->status == FollowStatus::moving) return false;
    if (step.last && is_taken(step.toward, other)) return true;
    if (theirs == nullptr || theirs->status != FollowStatus::arrived || theirs->goal != follower_.goal)
        return false;
    const std::optional<ArrivedGroup> group = arrived_groups_.at(follower_.goal, body_);
    if (!group) return false;
    const Vec2 end = follower_.falls_short ? group->center : follower_.goal;
    return length(end - here()) <= group->radius ||
           (memory_.detour && memory_.detour->walked > max_veering * group->radius);
}

// It keeps to the straight legs, which are known to be free, and never swings wide at a corner.
FollowStatus PathFollowerStep::drive(FlowStep step, double dt) {
    if (step.status == PathStatus::none) return FollowStatus::no_path;
    if (!step.ready) {
        const auto rate = follower_.deceleration;
        memory_.pace = rate ? std::max(0.0, memory_.pace - *rate * dt) : 0;
        memory_.driven = memory_.watched = 0;
        keep_touching(body_, follower_.goal - here());
        return FollowStatus::waiting;
    }
    follower_.falls_short = step.status == PathStatus::partial;
    if (memory_.watched == 0) memory_.mark = here();
    memory_.pace = pace_for(step, dt);

    double left = memory_.pace * dt;
    for (int legs = 0; legs < max_legs_per_tick && step.ready; ++legs) {
        const Vec2 along = rotated(direction(here(), step.toward), memory_.veer);
        const double stride = std::min(left, length(step.toward - here()));
        memory_.walk_velocity = along * memory_.pace;
        memory_.expected = here() + along * stride;
        memory_.driven += stride;
        left -= stride;
        if (const Instance other = stride > 0 ? walk(along * stride, step) : Instance()) {
            if (stops_at(other, step)) return FollowStatus::arrived;
            if (!follower_.by_flow && !step.last && is_taken(step.toward, other)) ++follower_.next;
        }
        if (length(step.toward - here()) > step_slack) break;
        if (step.last) return FollowStatus::arrived;
        step = follower_.by_flow ? grid_->flow(here(), follower_.goal, options()) : path_step();
    }

    if (!step.ready) return FollowStatus::moving;
    const bool held_up = is_held_up(dt);
    if ((held_up || memory_.veer != 0) && joins_others(step, held_up, dt)) return FollowStatus::arrived;
    const bool astray = held_up && memory_.veer == 0 && !follower_.by_flow;
    if (astray && !is_free(here(), step.toward, width_)) memory_.path_goal.reset();
    return FollowStatus::moving;
}

bool PathFollowerStep::is_held_up(double dt) {
    memory_.watched += dt;
    if (memory_.watched < hold_up_seconds) return false;
    const bool held_up = length(here() - memory_.mark) < memory_.driven * hold_up_share;
    memory_.held_up = held_up ? memory_.held_up + memory_.watched : 0;
    memory_.driven = memory_.watched = 0;
    return held_up;
}

// Returns whether it has come as near as others let it. Pressing straight on would form a long queue, so one
// that is held up near those who have arrived walks round them, towards their thin side.
bool PathFollowerStep::joins_others(const FlowStep& step, bool held_up, double dt) {
    const Vec2 goal = follower_.goal;
    if (held_up && step.last && length(step.toward - here()) <= width_) return true;

    const std::optional<ArrivedGroup> others = arrived_groups_.at(goal, body_);
    if (!others) {
        memory_.veer = 0;
        return false;
    }
    // A partial way ends elsewhere than at the goal.
    const Vec2 end = follower_.falls_short ? others->center : goal;
    const double distance = length(end - here());
    if (memory_.veer != 0) memory_.veered += follower_.max_speed * dt;
    const bool settles = distance <= others->radius || memory_.veered > max_veering * others->radius ||
                         memory_.held_up > patience_seconds;
    const bool reviews = memory_.watched == 0;
    if (!settles && !reviews) return false;
    const bool touches = arrived_groups_.touches(body_, goal);
    if (settles && touches) return true;

    const bool in_sight =
        distance < veering_range * others->radius && arrived_groups_.no_wall_between(here(), others->center);
    const double side = cross(goal - others->center, here() - goal) > 0 ? 1 : -1;
    memory_.veer = touches || (held_up && in_sight) ? side * veer_degrees : 0;
    return false;
}

}  // namespace strata::detail
