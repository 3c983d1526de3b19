#include "sequences/walker.hpp"

#include "geometry/vector.hpp"

#include <strata/engine.hpp>
#include <strata/path_follower.hpp>
#include <strata/platformer.hpp>
#include <strata/top_down.hpp>

namespace strata::detail {
namespace {

constexpr double no_way = 1e-6;  // pixels that count as none

SlideOptions footing_of(Instance actor, double snap) {
    const auto* const platformer = actor.find<const Platformer>();
    return {platformer->up(), platformer->max_slope, platformer->on_floor() ? snap : 0};
}

}  // namespace

Walker::Walker(Instance actor, std::optional<double> speed) : actor_(actor) {
    const auto use = [&](Means means, double max_speed) {
        means_ = means;
        speed_ = std::min(max_speed, speed.value_or(max_speed));
    };
    const auto* const follower = actor.find<const PathFollower>();
    if (follower != nullptr && (follower->grid || find_nav_grid(actor.layout()))) {
        use(Means::path_follower, follower->max_speed);
    } else if (const auto* const top_down = actor.find<const TopDown>()) {
        use(Means::top_down, top_down->max_speed);
    } else if (const auto* const platformer = actor.find<const Platformer>()) {
        use(Means::platformer, platformer->max_speed);
    }
}

Vec2 Walker::walkable(Vec2 way) const {
    if (means_ == Means::platformer) way[actor_.get<const Platformer>().up().x == 0 ? 1 : 0] = 0;
    if (means_ != Means::top_down) return way;
    const Directions directions = actor_.get<const TopDown>().directions;
    return {directions == Directions::vertical ? 0 : way.x, directions == Directions::horizontal ? 0 : way.y};
}

Vec2 Walker::end_of_walk(Vec2 goal) const {
    return walkable(goal) + (actor_.position() - walkable(actor_.position()));
}

// One that has only some directions would zigzag if it were steered straight at its goal.
Vec2 Walker::first_leg(Vec2 way) const {
    way = walkable(way);
    const double shorter = std::min(std::abs(way.x), std::abs(way.y));
    if (means_ != Means::top_down || shorter <= no_way) return way;
    const Directions directions = actor_.get<const TopDown>().directions;
    if (directions == Directions::four) return {way.x, 0};
    if (directions == Directions::eight)
        return {std::copysign(shorter, way.x), std::copysign(shorter, way.y)};
    return way;
}

// Makes the rest of a leg now, if the next tick might overshoot it. Returns whether it is at its end.
bool Walker::finish_leg(Vec2 leg, double velocity, double acceleration) const {
    const Layout layout = actor_.layout();
    const double dt = layout.time_scale() / layout.engine().config().tick_rate;
    if (length(leg) > std::min(velocity + acceleration * dt, std::max(velocity, speed_)) * dt + no_way)
        return false;
    const SlideOptions options =
        means_ == Means::platformer ? footing_of(actor_, 2 * length(leg)) : SlideOptions();
    return length(walkable(leg - move_and_slide(actor_, leg, options).motion)) <= no_way;
}

// How far to push the stick so that it can still stop in time.
double Walker::throttle(double distance, double deceleration, double max_speed) const {
    const double wanted =
        deceleration > 0 ? std::min(speed_, std::sqrt(2 * deceleration * distance)) : speed_;
    return max_speed > 0 ? wanted / max_speed : 0;
}

Walker::Progress Walker::steer(Vec2 goal, bool is_first) const {
    switch (means_) {
    case Means::path_follower: return steer_follower(goal, is_first);
    case Means::top_down: return steer_top_down(goal);
    case Means::platformer: return steer_platformer(goal);
    case Means::none: break;
    }
    return Progress::lost;
}

Walker::Progress Walker::steer_follower(Vec2 goal, bool is_first) const {
    auto& follower = actor_.get<PathFollower>();
    // A follower takes the middle of its shape to its goal.
    const Vec2 middle = follower.turn_speed == 0 ? actor_.shape_bounds().center() : actor_.position();
    const Vec2 aim = goal + (middle - actor_.position());
    const bool is_new = is_first || follower.by_flow || length(aim - follower.goal) > no_way;
    if (!is_first && follower.status == FollowStatus::no_path) return Progress::lost;
    if (!is_new && follower.status == FollowStatus::arrived)
        return length(aim - middle) < 1 ? Progress::arrived : Progress::lost;
    if (is_new || !follower.busy()) follower.go_to(aim);
    return follower.status == FollowStatus::waiting ? Progress::planning : Progress::walking;
}

Walker::Progress Walker::steer_top_down(Vec2 goal) const {
    auto& body = actor_.get<TopDown>();
    Vec2 leg = first_leg(goal - actor_.position());
    if (finish_leg(leg, length(body.velocity), body.acceleration)) {
        body.velocity = {};
        leg = first_leg(goal - actor_.position());
        if (length(leg) <= 2 * no_way) return Progress::arrived;
    }
    body.steer = direction({}, leg) * throttle(length(leg), body.deceleration, body.max_speed);
    return Progress::walking;
}

Walker::Progress Walker::steer_platformer(Vec2 goal) const {
    auto& body = actor_.get<Platformer>();
    const Vec2 leg = walkable(goal - actor_.position());
    if (finish_leg(leg, length(walkable(body.velocity)), body.acceleration)) return Progress::arrived;
    body.walk = std::copysign(throttle(length(leg), body.deceleration, body.max_speed), leg.x + leg.y);
    return Progress::walking;
}

void Walker::stop() const {
    if (means_ == Means::path_follower) {
        actor_.get<PathFollower>().stop();
    } else if (means_ == Means::top_down) {
        auto& body = actor_.get<TopDown>();
        body.steer = body.velocity = {};
    } else if (means_ == Means::platformer) {
        auto& body = actor_.get<Platformer>();
        body.walk = 0;
        body.velocity -= walkable(body.velocity);
    }
}

// Up and down slopes and off ledges, to find the height at which it would have arrived. False if it is
// blocked.
bool Walker::run_along_floor(Vec2 goal) const {
    constexpr double deepest_drop = 4096;
    constexpr int most_strides = 1000;
    const SlideOptions options = footing_of(actor_, 0);
    const double stride = std::max(4.0, 2 * length(walkable(goal - actor_.position())) / most_strides);
    for (int strides = 0; strides < most_strides; ++strides) {
        const Vec2 way = walkable(goal - actor_.position());
        if (length(way) <= no_way) return true;
        const Vec2 moved = move_and_slide(actor_, way * std::min(1.0, stride / length(way)), options).motion;
        if (length(walkable(moved)) < no_way / 2) return false;
        const Vec2 above = actor_.position();
        if (move_and_slide(actor_, options.up * -deepest_drop, options).find(ContactKind::floor) == nullptr)
            actor_.set_position(above);
    }
    return false;
}

void Walker::put_at(Vec2 goal) const {
    if (means_ == Means::top_down || (means_ == Means::platformer && run_along_floor(goal)))
        goal = end_of_walk(goal);
    actor_.teleport(goal);
    push_out_of_solids(actor_);
}

void Walker::face(Vec2 way) const {
    way = walkable(way);
    if (length(way) <= no_way) return;
    if (const Vec2 last_leg = way - first_leg(way); length(last_leg) > no_way) way = last_leg;
    if (means_ == Means::platformer) actor_.get<Platformer>().facing = way.x + way.y < 0 ? -1 : 1;
    if (means_ == Means::top_down) actor_.get<TopDown>().facing = direction({}, way);
    const bool turns = means_ == Means::top_down
                           ? actor_.get<const TopDown>().turn_speed > 0
                           : finds_paths() && actor_.get<const PathFollower>().turn_speed > 0;
    if (turns) actor_.set_angle(angle_of(way));
}

}  // namespace strata::detail
