#include "behaviors/movement/moving_solids.hpp"

#include "base/scratch.hpp"
#include "behaviors/behavior_events.hpp"
#include "behaviors/movement/floor_contact.hpp"
#include "runtime/tick_order.hpp"

#include <strata/crowd.hpp>
#include <strata/path_follower.hpp>
#include <strata/pushable.hpp>
#include <strata/top_down.hpp>

namespace strata {
namespace detail {
namespace {

constexpr double burial_reach = 1024;
// A longer step than this puts a member of a crowd elsewhere.
constexpr double longest_crowd_step = 64;

// A game walks these itself, where it would only place any other body.
bool is_walked_by_game(const Move& move) {
    const Crowd* member = move.instance.find<const Crowd>();
    return member != nullptr && crushed_flag(move.instance) == &member->crushed &&
           longer_side(move.step()) <= longest_crowd_step;
}

// A game may put a body where it likes, but a short step into a solid ends on the side that it came from.
void retrace_short_step(const Move& move) {
    const Instance body = move.instance;
    const double step = longer_side(move.step());
    if (is_walked_by_game(move)) {
        retrace(move);
    } else if (step > 0 && step <= longer_side(body.shape_bounds().size())) {
        const CharacterMover character(body);
        if (character.overlapped() && !character.overlapped(-move.step())) retrace(move);
    }
}

}  // namespace

// A body must not walk before the solids that have moved so far have pushed it, or it could pass one of them.
template <class Behavior> void MovingSolids::run_before(int order) {
    const auto catch_up = [this](double dt) {
        if (layout_.count<Behavior>() > 0 && movers_.any_new(layout_)) run(Pass::extra, dt);
    };
    layout_.on_tick(catch_up, Phase::movement, order - 1);
}

MovingSolids::MovingSolids(Layout layout)
    : crushes(BehaviorEvents::of(layout).crushes), layout_(layout), resting_(layout.state<RestingBodies>()),
      empty_space_(layout) {
    stop_bodies_between(tick_order::velocity - 1, tick_order::stop_tweened);
    stop_bodies_between(tick_order::sine - 1, tick_order::stop_waved);
    layout.on_tick([this](double dt) { run(Pass::before_bodies, dt); }, Phase::movement,
                   tick_order::moving_solids);
    run_before<PathFollower>(tick_order::path_following);
    run_before<TopDown>(tick_order::top_down);
    run_before<Platformer>(tick_order::platformer);
    run_before<Crowd>(tick_order::crowd);
    layout.on_tick([this](double) { steps_since_ = mark_motion(layout_); }, Phase::movement,
                   tick_order::bodies_moved);
    layout.on_tick([this](double dt) { run(Pass::late, dt); }, Phase::late, tick_order::moving_solids);
    layout.on_tick([this](double dt) { run(Pass::extra, dt); }, Phase::late, tick_order::last_moving_solids);
}

// Solids stop the bodies that the engine's own systems move between two orders.
void MovingSolids::stop_bodies_between(int from_order, int to_order) {
    layout_.on_tick([this](double) { animated_since_ = mark_motion(layout_); }, Phase::movement, from_order);
    const auto stop = [this](double) {
        unsettled_.clear();
        each_body_kind(layout_, [&](const Filter& kind) {
            each_move(layout_, kind, animated_since_,
                      [&](const Move& move) { unsettled_.push_back(move.instance); });
        });
        std::ranges::sort(unsettled_);
        unsettled_.erase(std::ranges::unique(unsettled_).begin(), unsettled_.end());
        for (const Instance body : unsettled_) retrace(move_of(body, animated_since_));
    };
    layout_.on_tick(stop, Phase::movement, to_order);
}

Vec2 MovingSolids::way_back(Instance body) const {
    const Vec2 step = move_of(body, steps_since_).step();
    return longer_side(step) <= longest_crowd_step ? -step : Vec2{};
}

void MovingSolids::keep_out(Instance body) {
    retrace_short_step(move_of(body, steps_since_));
    free_or_crush(body);
}

void MovingSolids::run(Pass pass, double dt) {
    const std::uint64_t tick = mark_motion(layout_).tick;
    if (std::exchange(tick_, tick) != tick) just_crushed_.clear();
    unsettled_.clear();
    retrace_steps();
    movers_.find_new(layout_);
    // Between ticks anything may have changed, so two passes look at every awake body while time passes.
    const bool checks_all = dt > 0 && pass != Pass::extra;
    if (checks_all || !movers_.all().empty()) carry_and_push(dt);

    if (checks_all) {
        resting_.wake_disturbed();
        const auto check = [&](Instance body, const auto&) { unsettled_.push_back(body); };
        layout_.each_busy<const Platformer>(check);
        layout_.each_busy<const TopDown>(check);
        // These are many and mostly in the open. The members of a crowd are checked as it parts them.
        const auto check_if_near = [&](Instance body, const auto& behavior) {
            if (behavior.crushed || empty_space_.nears_solid(body, {})) unsettled_.push_back(body);
        };
        empty_space_.forget();
        if (pass == Pass::before_bodies) layout_.each_busy<const PathFollower>(check_if_near);
        layout_.each_busy<const Pushable>(check);
    }
    if (!std::ranges::is_sorted(unsettled_)) std::ranges::sort(unsettled_);
    unsettled_.erase(std::ranges::unique(unsettled_).begin(), unsettled_.end());
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows meanwhile
    for (std::size_t at = 0; at < unsettled_.size(); ++at) {
        const Instance body = unsettled_[at];
        const Vec2 start = body.position();
        free_or_crush(body);
        if (checks_all && body.position() != start) unsettle_after(body);
    }

    if (pass == Pass::late) {
        layout_.each_busy<Platformer>([&](Instance, Platformer& platformer) {
            const Vec2 carried = std::exchange(platformer.memory.footing.carried, {});
            if (dt > 0) platformer.memory.footing.velocity = carried / dt;
        });
    }
    steps_since_ = mark_motion(layout_);
    crushes.deliver();
}

// A body that has been freed may have taken a child into a solid, or a solid into a body at rest. Those whose
// turn is still to come join the list.
void MovingSolids::unsettle_after(Instance freed) {
    const auto join = [&](Instance body) {
        const auto place = std::ranges::lower_bound(unsettled_, body);
        if (freed < body && (place == unsettled_.end() || *place != body)) unsettled_.insert(place, body);
    };
    Scratch<Instance> due;
    for (due.push_back(freed); !due.empty();) {
        const Instance moved = due.back();
        due.pop_back();
        moved.each_child([&](Instance child) { due.push_back(child); });
        join(moved);
        if (!moved.has<Solid>()) continue;
        const Rect box = box_in_world(moved.shape_bounds(), moved.layer());
        each_body_kind(layout_, [&](const Filter& kind) { layout_.query_rect(box, kind, join); });
    }
}

void MovingSolids::retrace_steps() {
    longest_step_ = 0;
    if (layout_.count<Solid>() == 0) return;
    empty_space_.forget();
    each_body_kind(layout_, [&](const Filter& kind) {
        each_move(layout_, kind, steps_since_, [&](const Move& move) {
            longest_step_ = std::max(longest_step_, std::min(longer_side(move.step()), longest_crowd_step));
            if (!empty_space_.nears_solid(move.instance, -move.step())) return;
            retrace_short_step(move);
            unsettled_.push_back(move.instance);
        });
    });
}

void MovingSolids::carry_and_push(double dt) {
    for (int link = 0; link < longest_chain; ++link) {
        if (link > 0) movers_.find_new(layout_);
        disturbed_.clear();
        resting_.wake_disturbed();
        layout_.each_busy<Platformer>([&](Instance body, Platformer& platformer) {
            const Vec2 start = body.position();
            const bool rode = carry(body, platformer, dt, 0);
            if (rode || body.position() != start || (platformer.floor && platformer.floor.has<Platformer>()))
                resting_.wake_disturbed();
        });
        sleeping_riders_.each_on(movers_.all(),
                                 [&](Instance body) { carry(body, body.get<Platformer>(), dt, 0); });
        find_bodies_in_the_way(link == 0);
        // By index, since those that a body pushes ahead of it join the list.
        const auto join = [this](Instance other) { disturb(other); };
        // NOLINTNEXTLINE(modernize-loop-convert)
        for (std::size_t at = 0, count = disturbed_.size(); at < count; ++at) {
            const Disturbed each = disturbed_[at];
            if (*crushed_flag(each.body)) continue;
            if (const Instance solid = push_body(each.body, movers_, {each.start, dt, link == 0}, join))
                crush(each.body, solid);
        }
        for (const auto& [body, start, turn] : disturbed_) {
            unsettled_.push_back(body);
            Platformer* const platformer = body.find<Platformer>();
            if (platformer != nullptr && platformer->floor && body.position() != start &&
                !movers_.all().empty())
                remember_place_on_floor(body, *platformer);
        }
        for (const Disturbed& disturbed : disturbed_) {
            if (disturbed.body.has<Solid>()) CharacterMover(disturbed.body).shed_rounding();
        }
        const auto passes_it_on = [](const Disturbed& each) {
            return (each.body.has<Solid>() || each.body.has<JumpThrough>()) &&
                   each.body.position() != each.start;
        };
        if (std::ranges::none_of(disturbed_, passes_it_on)) break;
    }
}

// Returns whether there was a ride to take. Bodies that are solid go in an order that makes room: the one
// beneath first, and the one ahead.
bool MovingSolids::carry(Instance body, Platformer& platformer, double dt, int depth) {
    check_floor_contact(platformer);
    if (!platformer.floor) return false;
    keep_feet_down(body, platformer);
    if (platformer.crushed) return false;
    const Instance floor = platformer.floor;
    const auto carry_first = [&](Instance other) {
        Platformer* its = other.find<Platformer>();
        return its != nullptr && depth < longest_chain && carry(other, *its, dt, depth + 1);
    };
    carry_first(floor);
    const std::optional<Vec2> ride = ride_of(body, platformer, dt);
    if (!ride) return false;
    const bool teleported = floor.position() != platformer.memory.footing.position &&
                            floor.previous_position() == floor.position();
    if (!teleported && !body.asleep()) platformer.memory.footing.carried += *ride;
    remember_floor_contact(body, platformer);  // so that it takes this ride once
    const std::size_t entry = disturbed_.size();
    disturb(body);

    // Any other mover is at the end of its way already, and is left to `push_body`.
    const auto is_ignored = [&](Instance other) {
        return other == floor || (is_body(other) ? rides_on(other, body) : movers_.find(other) != nullptr);
    };
    const CharacterMover::Ignored ignored(is_ignored);
    const CharacterMover character = mover_for(body, &ignored);
    std::optional<Obstacle> ahead = character.cast(*ride);
    while (ahead && carry_first(ahead->instance)) ahead = character.cast(*ride);
    if (ahead) {
        SlideResult met;
        character.slide(*ride, met);
        report_contacts(body, met);
    } else {
        body.move_by(*ride);
    }
    if (teleported && longer_side(*ride) > longer_side(body.shape_bounds().size())) {
        body.teleport(body.position());
        disturbed_[entry].start =
            body.position();  // it has no way on which its floor could be in front of it
    }
    remember_floor_contact(body, platformer);
    return true;
}

void MovingSolids::find_bodies_in_the_way(bool with_their_steps) {
    for (const Move& move : movers_.all()) {
        const Rect reach =
            grown(box_in_world(swept_box(move), move.instance.layer()), Vec2(seam_height + longest_step_));
        each_body_kind(layout_, [&](const Filter& kind) {
            layout_.query_rect(reach, kind, [&](Instance body) {
                if (!is_body(body)) return;
                disturb(body);
                const Move step = move_of(body, steps_since_);
                if (with_their_steps && is_walked_by_game(step)) disturbed_.back().start = step.from;
            });
        });
    }
    // Each once, by its first entry: a rider's has where it was before it was carried.
    std::ranges::sort(disturbed_, {}, [](const Disturbed& each) { return std::pair(each.body, each.turn); });
    disturbed_.erase(std::ranges::unique(disturbed_, {}, &Disturbed::body).begin(), disturbed_.end());
}

// For what no sweep explains: a body or a solid that was spawned, teleported, resized or edited.
void MovingSolids::free_or_crush(Instance body) {
    const bool* const crushed = crushed_flag(body);
    const auto is_fresh = [&](Instance each) { return std::ranges::count(just_crushed_, each) > 0; };
    if (crushed == nullptr || (*crushed && is_fresh(body))) return;
    const CharacterMover character(body);
    const Instance solid = character.overlapped();
    if (!solid || is_only_snug(character)) {
        if (solid) leave_solids(character, seam_height);
        set_crushed(body, false);
    } else if (*crushed) {
        set_crushed(body, !leave_on_own_side(character, crushed_reach(body)));
    } else if (is_fresh(solid) || !(leave_on_own_side(character, body.shape_bounds().size()) ||
                                    (is_buried(character) && leave_solids(character, burial_reach)))) {
        crush(body, solid);  // pressed into a body that could not yield, or out of reach of any room
    }
    if (const auto* platformer = body.find<const Platformer>(); platformer != nullptr && !*crushed) {
        const double height = std::abs(dot(body.shape_bounds().size(), platformer->up()));
        if (platformer->memory.free_height != height) body.get<Platformer>().memory.free_height = height;
    }
}

void MovingSolids::crush(Instance body, Instance solid) {
    set_crushed(body, true);
    just_crushed_.push_back(body);
    crushes.post(body, {}, solid);
}

}  // namespace detail

Subscription on_crushed(Instance body, std::function<void(Instance)> fn) {
    const detail::ApiCall call;
    return body.layout().state<detail::MovingSolids>().crushes.subscribe(
        body, {}, detail::ignoring_source(std::move(fn)));
}

Subscription on_crushed(Layout layout, const Filter& filter, std::function<void(Instance, Instance)> fn) {
    const detail::ApiCall call;
    return layout.state<detail::MovingSolids>().crushes.subscribe(filter, {}, std::move(fn));
}

}  // namespace strata
