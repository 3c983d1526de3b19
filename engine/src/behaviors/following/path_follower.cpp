#include "behaviors/behavior_events.hpp"
#include "behaviors/behavior_system.hpp"
#include "behaviors/following/path_follower_step.hpp"
#include "behaviors/movement/moving_solids.hpp"
#include "behaviors/movement/speed_ramp.hpp"
#include "runtime/tick_order.hpp"

#include <strata/event.hpp>

namespace strata {
namespace detail {
namespace {

// An order's outcome is the event's tag.
constexpr std::string_view arrived_tag = "arrived";
constexpr std::string_view no_path_tag = "no path";

// What the game has added to the velocity of its walk.
Vec2 blow_on(const PathFollower& follower) {
    const bool walks = follower.status == FollowStatus::moving;
    return follower.velocity - follower.memory.walk_velocity.value_or(walks ? follower.velocity : Vec2{});
}

void end_journey(PathFollower& follower, FollowStatus status) {
    follower.velocity = blow_on(follower);
    follower.status = status;
    follower.path.clear();
    follower.next = 0;
    follower.memory = {};
}

// Moves it by a blow, and returns what is left of that.
Vec2 reel(Instance body, const PathFollower& follower, Vec2 blow, double dt) {
    double speed = length(blow);
    const double rate = follower.deceleration.value_or(*PathFollower().deceleration);
    const SlideResult moved = move_and_slide(body, unit(blow) * ramp_speed(speed, 0, rate, dt));
    blow = unit(blow) * speed;
    for (const SlideContact& contact : moved.contacts())
        blow -= contact.normal * std::min(0.0, dot(blow, contact.normal));
    return blow + 0.0;
}

class PathFollowing : TransientState {
public:
    explicit PathFollowing(Layout layout)
        : ended(BehaviorEvents::of(layout).journeys), layout_(layout), arrived_groups_(layout),
          empty_space_(layout), resting_(layout.state<RestingBodies>()) {}

    void step(double dt) {
        arrived_groups_.forget();
        empty_space_.forget();
        const Instance oldest = find_nav_grid(layout_);
        const auto walk = [&](Instance body, PathFollower& follower) {
            Vec2 blow = follower.crushed ? Vec2{} : blow_on(follower);
            const bool reels = blow != Vec2{};
            if (reels) {
                blow = reel(body, follower, blow, dt);
                empty_space_.note_move(body);
            }
            follower.velocity = blow;
            follower.memory.walk_velocity.reset();
            if (!follower.busy()) return idle_if(!reels);

            follower.memory.walk_velocity = Vec2{};
            if (follower.crushed) return Activity::idle;
            const Instance holder = follower.grid == Instance() ? oldest : follower.grid;
            NavGrid* const grid = holder && holder.layout() == layout_ ? holder.find<NavGrid>() : nullptr;
            const FollowStatus status = grid ? advance(body, follower, *grid, dt) : FollowStatus::no_path;
            follower.velocity += *follower.memory.walk_velocity;
            set_status(body, follower, status);
            return Activity::busy;
        };
        step_busy<PathFollower>(layout_, walk, [this](Instance body, const PathFollower& follower) {
            arrived_groups_.note(body, follower);
            return resting_.admit(body);
        });
        ended.deliver();
    }

    // An answer to an order that has since been taken back is ignored.
    void take(Instance body, const Path& path) {
        PathFollower* const follower = body.find<PathFollower>();
        if (follower == nullptr || !follower->memory.asked_goal) return;
        PathFollowerMemory& memory = follower->memory;
        memory.path_goal = std::exchange(memory.asked_goal, std::nullopt);
        memory.checked.reset();
        if (!path.points.empty()) memory.expected = path.points.front();
        follower->path = path.points;
        follower->next = path.points.size() > 1 ? 1 : 0;
        follower->falls_short = path.status == PathStatus::partial;
        if (!path && memory.path_goal == follower->goal) set_status(body, *follower, FollowStatus::no_path);
    }

    Event<>& ended;

private:
    // A unit that is too wide gives up, rather than stop every tick of the game.
    FollowStatus advance(Instance body, PathFollower& follower, NavGrid& grid, double dt) {
        PathFollowerStep journey(body, follower, arrived_groups_, empty_space_);
        if (journey.width() > NavGrid::max_span * grid.definition().cell_size) return FollowStatus::no_path;
        return journey.advance(grid, dt);
    }

    void set_status(Instance body, PathFollower& follower, FollowStatus status) {
        follower.status = status;
        if (follower.busy()) return;
        end_journey(follower, status);
        arrived_groups_.note(body, follower);
        ended.post(body, status == FollowStatus::arrived ? arrived_tag : no_path_tag);
    }

    Layout layout_;
    ArrivedGroups arrived_groups_;
    EmptySpaceCache empty_space_;
    RestingBodies& resting_;
};

void give_order(PathFollower& follower, Vec2 point, bool by_flow) {
    finite(point, "PathFollower::goal");
    if (!follower.busy() || follower.by_flow != by_flow) {
        const double pace = follower.memory.pace;
        end_journey(follower, FollowStatus::waiting);
        follower.memory.pace = pace;
        follower.falls_short = false;
    }
    if (follower.goal != point) follower.memory.veer = follower.memory.veered = follower.memory.held_up = 0;
    const std::optional<Detour>& detour = follower.memory.detour;
    if (detour && length(point - follower.goal) > detour->nearest / 4) follower.memory.detour.reset();
    follower.goal = point;
    follower.by_flow = by_flow;
}

Subscription on_journey_end(Instance follower, std::string_view tag, std::function<void()> fn) {
    return follower.layout().state<PathFollowing>().ended.subscribe(follower, tag,
                                                                    ignoring_source(std::move(fn)));
}

}  // namespace
}  // namespace detail

using namespace detail;

void PathFollower::go_to(Vec2 point) {
    const ApiCall call;
    give_order(*this, point, false);
}

void PathFollower::flow_to(Vec2 point) {
    const ApiCall call;
    give_order(*this, point, true);
}

void PathFollower::stop() {
    end_journey(*this, FollowStatus::idle);
}

void PathFollower::install(Layout layout) {
    layout.state<MovingSolids>();
    count_as_travellers<PathFollower>(layout);
    auto* system = &layout.state<PathFollowing>();
    on_path(layout, Filter::all(), follower_tag,
            [system](Instance body, const Path& path) { system->take(body, path); });
    on_checked_tick<PathFollower>(layout, Phase::movement, tick_order::path_following,
                                  [system](double dt) { system->step(dt); });
}

void PathFollower::validate() const {
    not_negative(max_speed, "PathFollower::max_speed");
    if (acceleration) positive(*acceleration, "PathFollower::acceleration");
    if (deceleration) positive(*deceleration, "PathFollower::deceleration");
    not_negative(turn_speed, "PathFollower::turn_speed");
    if (width) not_negative(*width, "PathFollower::width");
    finite(goal, "PathFollower::goal");
    if (next < path.size()) finite(path[next], "PathFollower::path");
    finite(velocity, "PathFollower::velocity");
    not_negative(memory.pace, "PathFollower::memory.pace");
}

Subscription on_arrived(Instance follower, std::function<void()> fn) {
    const ApiCall call;
    return on_journey_end(follower, arrived_tag, std::move(fn));
}

Subscription on_arrived(Layout layout, const Filter& filter, std::function<void(Instance)> fn) {
    const ApiCall call;
    return layout.state<PathFollowing>().ended.subscribe(filter, arrived_tag, std::move(fn));
}

Subscription on_no_path(Instance follower, std::function<void()> fn) {
    const ApiCall call;
    return on_journey_end(follower, no_path_tag, std::move(fn));
}

Subscription on_no_path(Layout layout, const Filter& filter, std::function<void(Instance)> fn) {
    const ApiCall call;
    return layout.state<PathFollowing>().ended.subscribe(filter, no_path_tag, std::move(fn));
}

}  // namespace strata
