// The step that walks an actor. Unless it is cancelled, it always ends with the actor at its goal.
#include "geometry/vector.hpp"
#include "sequences/awaited_tween.hpp"
#include "sequences/step_node.hpp"
#include "sequences/step_place.hpp"
#include "sequences/walker.hpp"

#include <strata/path_follower.hpp>

namespace strata {

using namespace detail;

namespace {

constexpr double tweened_walk_speed = 100;
// It is stuck if it gets less than this share as far as it could in so many seconds.
constexpr double stuck_share = 0.02;
constexpr double stuck_seconds = 2;

// How far apart two instances are along a heading when their shapes' boxes are a pixel from touching.
double meeting_distance(Instance walker, Instance other, Vec2 heading) {
    const Rect own = shifted(walker.shape_bounds(), -walker.position());
    const Rect theirs = shifted(other.shape_bounds(), -other.position());
    double distance = HUGE_VAL;
    for (const int axis : {0, 1}) {
        const double gap =
            heading[axis] > 0 ? own.max[axis] - theirs.min[axis] : theirs.max[axis] - own.min[axis];
        if (heading[axis] != 0)
            distance = std::min(distance, (std::max(gap, 0.0) + 1) / std::abs(heading[axis]));
    }
    return heading == Vec2{} ? 0 : distance;
}

class WalkTo {
public:
    WalkTo(std::string role, StepPlace place, const WalkOptions& options)
        : role_(std::move(role)), place_(std::move(place)), options_(options) {}

    void start(StepContext& step) {
        const Instance actor = step.actor(role_);
        const std::optional<Vec2> target = actor ? point_of(place_, step, actor.layer()) : std::nullopt;
        if (!target) return;
        const Walker walker(actor, options_.speed);
        from_ = mark_ = actor.position();
        const Vec2 way = walker.walkable(*target - from_), heading = direction({}, way);
        const double within = distance_to_keep(step, actor, heading);
        if (length(way) <= within) return;
        short_of_ = heading * within;
        if (!walker) {
            const double seconds = (length(way) - within) / options_.speed.value_or(tweened_walk_speed);
            return glide_.begin_move(step, actor, *target - short_of_, seconds, Ease::linear);
        }
        actor_ = actor;
        step.keep_awake(actor);
        step.take_input(actor);
        if (walker.finds_paths())
            max_speed_ = std::exchange(actor.get<PathFollower>().max_speed, walker.speed());
    }

    bool update(StepContext& step) {
        const std::optional<Vec2> target = target_of(step);
        if (!target) {
            stop();
            return glide_.update(step);
        }
        const Walker walker(actor_, options_.speed);
        // A path may come from any side, and another actor may come to meet it.
        const Vec2 way = walker.walkable(*target - actor_.position()), heading = direction({}, way);
        const double within = distance_to_keep(step, actor_, heading);
        const bool is_near = within > 0 && length(way) <= within;
        if (is_near) short_of_ = heading * within;
        const Vec2 goal = walker.finds_paths() ? *target : *target - short_of_;
        const Walker::Progress progress =
            is_near ? Walker::Progress::arrived : walker.steer(goal, !std::exchange(has_set_off_, true));
        if (progress == Walker::Progress::arrived) {
            // It may have gone a stride too far.
            const Vec2 exact = walker.end_of_walk(*target - short_of_);
            if (length(exact - actor_.position()) < 1 + walker.speed() * step.dt())
                actor_.set_position(exact);
            if (!walker.finds_paths()) walker.face(*target - short_of_ - from_);
            stop();
            return true;
        }
        if (progress != Walker::Progress::lost && !is_stuck(step, walker, progress)) return false;
        skip(step);
        return true;
    }

    double time_left(StepContext& step) const {
        const std::optional<Vec2> target = target_of(step);
        if (!target) return glide_.time_left(step);
        const Walker walker(actor_, options_.speed);
        const double distance = length(walker.walkable(*target - short_of_ - actor_.position()));
        return walker.speed() > 0 ? distance / walker.speed() : 0;
    }

    void skip(StepContext& step) {
        glide_.skip(step);
        if (const std::optional<Vec2> target = target_of(step)) {
            const Walker walker(actor_, options_.speed);
            walker.face(*target - short_of_ - from_);
            walker.put_at(*target - short_of_);
        }
        stop();
    }

    void cancel(StepContext& step) {
        glide_.cancel(step);
        stop();
    }

    void set_paused(StepContext& step, bool paused) const {
        glide_.set_paused(step, paused);
        if (paused && actor_) Walker(actor_, options_.speed).stop();
    }

    void fields(Archive& archive) {
        archive("glide", glide_);
        archive("actor", actor_, {});
        archive("from", from_);
        archive("short_of", short_of_, {});
        archive("max_speed", max_speed_, std::nullopt);
        archive("has_set_off", has_set_off_, true);
        archive("mark", mark_, from_);
        archive("marked_at", marked_at_, 0);
        if (!archive.loading()) return;
        for (const Vec2 point : {from_, short_of_, mark_}) finite(point, "a point of a walk");
        not_negative(max_speed_.value_or(0), "a walker's speed");
    }

private:
    // None unless a behaviour is walking it there.
    std::optional<Vec2> target_of(StepContext& step) const {
        return actor_ ? point_of(place_, step, actor_.layer()) : std::nullopt;
    }

    double distance_to_keep(StepContext& step, Instance actor, Vec2 heading) const {
        const bool meets = !options_.within && !place_.role.empty() && place_.offset == Vec2{};
        return meets ? meeting_distance(actor, step.actor(place_.role), heading)
                     : options_.within.value_or(0);
    }

    bool is_stuck(StepContext& step, const Walker& walker, Walker::Progress progress) {
        if (progress == Walker::Progress::planning || actor_.asleep() ||
            length(actor_.position() - mark_) > walker.speed() * stuck_seconds * stuck_share) {
            mark_ = actor_.position();
            marked_at_ = step.elapsed();
        }
        return step.elapsed() - marked_at_ >= stuck_seconds;
    }

    void stop() {
        const Instance actor = std::exchange(actor_, {});
        if (!actor) return;
        Walker(actor, options_.speed).stop();
        if (max_speed_ && actor.has<PathFollower>()) actor.get<PathFollower>().max_speed = *max_speed_;
    }

    std::string role_;
    StepPlace place_;
    WalkOptions options_;

    AwaitedTween glide_;  // for an actor that has no behaviour
    Instance actor_;      // for one that has
    Vec2 from_{};
    Vec2 short_of_{};                  // from its goal to the place
    std::optional<double> max_speed_;  // a follower's own, which has no throttle
    bool has_set_off_ = false;
    Vec2 mark_{};  // where it was last seen to get on
    double marked_at_ = 0;
};

}  // namespace

SequenceStep steps::walk_to(std::string_view role, StepPlace place, const WalkOptions& options) {
    const ApiCall call;
    const std::string who = checked_name(role, "a role");
    positive(options.speed.value_or(1), "the speed");
    not_negative(options.within.value_or(0), "the distance to stop within");
    std::vector<std::string> roles = roles_with({who}, place);
    return builtin_step("walk_to", std::move(roles), WalkTo(who, std::move(place), options));
}

}  // namespace strata
