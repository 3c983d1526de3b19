#include "behaviors/behavior_system.hpp"
#include "behaviors/movement/corner_correction.hpp"
#include "behaviors/movement/crates.hpp"
#include "behaviors/movement/idle_readers.hpp"
#include "behaviors/movement/moving_solids.hpp"
#include "behaviors/movement/speed_ramp.hpp"
#include "behaviors/movement/walk_input.hpp"
#include "runtime/tick_order.hpp"

#include <strata/engine.hpp>
#include <strata/pushable.hpp>
#include <strata/top_down.hpp>

namespace strata {
namespace detail {
namespace {

// The nearest way that is allowed, as far as the stick is pushed.
Vec2 allowed_steering(Vec2 wish, TopDown& state) {
    if (state.directions == Directions::horizontal || state.directions == Directions::vertical) {
        const int axis = state.directions == Directions::horizontal ? 0 : 1;
        // Keys held on a diagonal still give full speed.
        const double kept = std::abs(wish[axis]) < std::abs(wish[1 - axis])
                                ? wish[axis]
                                : std::copysign(length(wish), wish[axis]);
        wish = {};
        wish[axis] = kept;
    }
    const double strength = length(wish) > 1 - 1e-12 ? 1 : length(wish);  // a diagonal is rounded
    const bool was_on_diagonal =
        std::exchange(state.memory.on_diagonal, strength > 0 && std::abs(wish.x) == std::abs(wish.y));
    if (strength == 0) return {};
    if (state.directions == Directions::eight)
        return heading(std::round(angle_of(wish) / 45) * 45) * strength;
    if (state.directions != Directions::four) return unit(wish) * strength;

    // On coming to a diagonal, the new key is the one across the way that it faces.
    const bool faces_along_x = std::abs(state.facing.x) > std::abs(state.facing.y);
    const bool along_x =
        state.memory.on_diagonal ? faces_along_x == was_on_diagonal : std::abs(wish.x) > std::abs(wish.y);
    return along_x ? Vec2{std::copysign(strength, wish.x), 0} : Vec2{0, std::copysign(strength, wish.y)};
}

void turn_to_facing(Instance body, const TopDown& state, double dt) {
    const double from = body.angle();
    const double missing = std::remainder(angle_of(state.facing) - from, 360.0);
    if (missing == 0) return;
    const double most = state.turn_speed * dt;
    body.set_angle(std::abs(missing) <= most ? angle_of(state.facing) : from + std::copysign(most, missing));
    // Its corners may push it off a wall, but by too little to take it through one.
    const Vec2 size = body.shape_bounds().size();
    if (!push_out_of_solids(body, std::min(size.x, size.y) / 2)) body.set_angle(from);
}

// Returns whether the body is on its way round a corner of the wall that has stopped it.
bool ease_round_corner(Instance body, const TopDown& state, const SlideResult& moved, Vec2 wanted_motion) {
    // Steering at most this sine off a wall's normal is straight at it.
    constexpr double head_on = 0.4;
    const bool on_rails =
        state.directions == Directions::horizontal || state.directions == Directions::vertical;
    if (on_rails || state.corner_correction == 0.0) return false;
    // A crate that it is pushing into an opening is not in the way, but one that has stuck is a corner too.
    const auto is_crate = [&](Instance other) { return state.pushes && other.has<Pushable>(); };
    const std::span<const SlideContact> met = moved.contacts();
    const auto wall = std::ranges::find_if_not(met, is_crate, &SlideContact::instance);
    if (met.empty() || (wall == met.end() && state.pushing)) return false;
    const Vec2 normal = (wall != met.end() ? *wall : met.front()).normal;
    const auto is_another = [&](const SlideContact& contact) { return contact.normal != normal; };
    if (dot(wanted_motion, normal) >= 0 || std::ranges::any_of(met, is_another)) return false;

    const CharacterMover::Ignored crates(is_crate);
    const CharacterMover character(body, {}, 0, wall != met.end() ? &crates : nullptr);
    const Vec2 along = along_surface(normal);
    const bool slides = std::abs(dot(unit(wanted_motion), along)) > head_on;
    // One that slides along the wall turns into an opening that it has just passed.
    const double passed = dot(moved.motion, along);
    const double reach =
        state.corner_correction.value_or(std::abs(dot(body.shape_bounds().size(), along)) / 3);
    const std::optional<Vec2> place = slides ? place_round_corner(character, normal, passed, -passed)
                                             : place_round_corner(character, normal, reach, reach);
    if (!place) return false;
    const Vec2 move = *place - body.position();
    if (!slides && length(move) > length(wanted_motion)) {
        body.move_by(unit(move) * length(wanted_motion));
        return true;
    }
    body.set_position(*place);
    // Far enough in that the corner is no seam to step back over.
    const double inwards = slides ? -dot(wanted_motion, normal) : length(wanted_motion) - length(move);
    CharacterMover(body).advance(normal * -std::max(inwards, 4 * seam_height));
    return true;
}

void step_top_down(Instance body, TopDown& state, Vec2 wish, double dt) {
    const Vec2 steering = allowed_steering(wish, state);
    const bool steered = steering != Vec2{0, 0};
    if (steered) state.facing = unit(steering);

    // The velocity goes straight to the wanted one, so every direction feels alike and none is faster.
    const Vec2 wanted = steering * state.max_speed;
    const Vec2 excess = state.velocity - wanted;
    double rate = dot(excess, wanted) < 0 ? state.acceleration : state.deceleration;
    if (dot(state.velocity, wanted) < 0) rate = std::max(state.acceleration, state.deceleration);
    double surplus = length(excess);
    const Vec2 motion = wanted * dt + unit(excess) * ramp_speed(surplus, 0, rate, dt);
    state.velocity = wanted + unit(excess) * surplus + 0.0;

    const PushedCrate pushed = state.pushes ? push_crates(CharacterMover(body), motion, dt) : PushedCrate{};
    state.pushing = pushed.crate;
    const SlideResult result = move_and_slide(body, motion);
    if (!ease_round_corner(body, state, result, unit(wanted) * (length(state.velocity) * dt))) {
        for (const SlideContact& contact : result.contacts()) {
            const double yield = pushed.crate && contact.instance.has<Pushable>() ? pushed.speed : 0;
            state.velocity -= contact.normal * std::min(0.0, dot(state.velocity, contact.normal) + yield);
        }
        if (result.blocked() && length(result.motion) < length(motion) * 1e-3)
            state.velocity = {};  // in a corner
    }
    if (steered && state.turn_speed > 0) turn_to_facing(body, state, dt);
}

class TopDownSystem : TransientState {
public:
    explicit TopDownSystem(Layout layout)
        : layout_(layout), input_(layout), resting_(layout.state<RestingBodies>()) {
        layout.on_tick([this](double dt) { tick(dt); }, Phase::movement, tick_order::top_down);
    }

private:
    void tick(double dt) {
        if (dt == 0) return;
        const Input input = layout_.engine().input();
        readers_.wake_unless([&](const std::string& move) {
            return is_move_action(input, move, false) && input_.vector(move) == Vec2{};
        });
        validate_every<TopDown>(layout_, [&](Instance, const TopDown& top_down) {
            if (top_down.read_input)
                require_move_action(input, top_down.move_action, false, "TopDown::move_action");
        });
        step_busy<TopDown>(
            layout_, [&](Instance body, TopDown& top_down) { return step(body, top_down, dt); },
            [&](Instance body, const TopDown& top_down) {
                if (!resting_.admit(body)) return false;
                if (top_down.read_input) readers_.add(body, top_down.move_action);
                return true;
            });
    }

    Activity step(Instance body, TopDown& top_down, double dt) {
        if (top_down.crushed) {
            top_down.velocity = {};
            return Activity::idle;
        }
        const Vec2 held = top_down.read_input ? input_.vector(top_down.move_action) : Vec2{};
        const bool idle = held == Vec2{} && top_down.steer == Vec2{} && top_down.velocity == Vec2{};
        step_top_down(body, top_down, top_down.steer + held, dt);
        return idle_if(idle);
    }

    Layout layout_;
    WalkInput input_;
    RestingBodies& resting_;
    IdleReaders<std::string> readers_;
};

}  // namespace
}  // namespace detail

using namespace detail;

void TopDown::install(Layout layout) {
    layout.state<MovingSolids>();
    layout.state<TopDownSystem>();
    count_as_travellers<TopDown>(layout);
    layout.on_added<TopDown>(
        [layout](Instance, TopDown& added) { forget_if_elsewhere(added.pushing, layout); });
}

void TopDown::validate() const {
    not_negative(max_speed, "TopDown::max_speed");
    not_negative(acceleration, "TopDown::acceleration");
    not_negative(deceleration, "TopDown::deceleration");
    known(directions, Directions::vertical, "TopDown::directions");
    not_negative(turn_speed, "TopDown::turn_speed");
    if (corner_correction) not_negative(*corner_correction, "TopDown::corner_correction");
    finite(steer, "TopDown::steer");
    finite(velocity, "TopDown::velocity");
    finite(facing, "TopDown::facing");
}

}  // namespace strata
