#include "behaviors/movement/platformer_step.hpp"

#include "behaviors/behavior_system.hpp"
#include "behaviors/movement/corner_correction.hpp"
#include "behaviors/movement/crates.hpp"
#include "behaviors/movement/floor_contact.hpp"
#include "behaviors/movement/speed_ramp.hpp"

#include <strata/solid.hpp>

namespace strata::detail {
namespace {

class PlatformerStep {
public:
    PlatformerStep(Instance body, Platformer& state, Event<>& events, double dt)
        : body_(body), state_(state), events_(events), dt_(dt), up_(state.up()),
          side_(magnitudes({up_.y, up_.x})), run_(dot(state.velocity, side_)),
          rise_(dot(state.velocity, up_)) {}

    void take(const PlatformerIntent& wish) {
        const bool stood = state_.floor.alive();
        if (rise_ > 0 && state_.floor) {  // the game has thrown it upwards
            state_.floor = {};
            state_.memory.coyote_left = 0;
        }
        if (wish.drop && state_.floor && !state_.floor.has<Solid>()) drop_through();
        jump(wish);

        if (wish.walk != 0) state_.facing = wish.walk < 0 ? -1 : 1;
        const double grip = state_.floor ? 1 : state_.air_control;
        const double across = walk_speed(run_, wish.walk * state_.max_speed, state_.acceleration * grip,
                                         state_.deceleration * grip, dt_);
        state_.wall = 0;
        state_.pushing = {};
        double& drift = state_.memory.drift;
        if (state_.floor) {
            walk(across);
        } else {
            // The floor's step of the tick in which it leaves comes as a ride: now, or when it lands.
            fly(across + (stood ? 0 : drift * dt_));
        }
        if (state_.floor || !state_.inherit_floor_velocity) {
            drift = 0;
        } else if (stood) {
            drift = dot(state_.memory.footing.velocity, side_);
        }

        state_.jumping = state_.jumping && rise_ > 0;
        if (!state_.jumping) state_.memory.sustain_left = 0;
        const bool falling = !state_.floor && rise_ < 0;
        if (falling && !state_.falling) events_.post(body_, "fall");
        state_.falling = falling;
        state_.velocity = side_ * run_ + up_ * rise_ + 0.0;
    }

private:
    static void count_down(double& seconds, double dt) {
        seconds = seconds - dt > time_rounding ? seconds - dt : 0;
    }

    // A jump-through lets go of what has sunk into it.
    void drop_through() {
        const Vec2 sink = up_ * -std::max(1.0, std::abs(dot(body_.shape_bounds().size(), up_)) / 16);
        if (CharacterMover(body_).cast_at_solids(sink)) return;
        body_.move_by(sink);
        rise_ = std::min(0.0, dot(state_.memory.footing.velocity, up_));
        state_.floor = {};
        state_.memory.coyote_left = 0;
    }

    void jump(const PlatformerIntent& wish) {
        if (wish.jump) {
            state_.memory.buffer_left = state_.jump_buffer + dt_;
            state_.memory.jump_released = false;
        }
        state_.memory.jump_released = state_.memory.jump_released || wish.end_jump;

        const bool from_floor = state_.floor || state_.memory.coyote_left > 0;
        if (from_floor ? state_.memory.buffer_left > 0
                       : wish.jump && state_.air_jumps_used < state_.air_jumps) {
            if (!from_floor) ++state_.air_jumps_used;
            rise_ = state_.jump_speed +
                    (state_.floor ? std::max(0.0, dot(state_.memory.footing.velocity, up_)) : 0);
            state_.floor = {};
            state_.memory.coyote_left = state_.memory.buffer_left = 0;
            state_.memory.sustain_left = state_.jump_sustain;
            state_.jumping = true;
            state_.falling = false;
            events_.post(body_, "jump");
        }
        count_down(state_.memory.buffer_left, dt_);
        if (state_.jumping && state_.memory.jump_released) {
            state_.jumping = false;
            state_.memory.sustain_left = 0;
            if (rise_ > 0) rise_ *= 1 - state_.jump_cut;
        }
    }

    void walk(double across) {
        const Vec2 slope = heading(state_.max_slope);
        const double snap = std::abs(across) * slope.y / slope.x + seam_height;
        const CharacterMover character(body_, up_, state_.max_slope);
        const Vec2 start = body_.position();
        // It looks for crates a little above the slope, which would itself be in the way.
        const Vec2 ground = state_.memory.footing.normal;
        const double climb =
            dot(ground, up_) > 0 ? std::max(0.0, -across * dot(ground, side_) / dot(ground, up_)) : 0;
        const PushedCrate pushed = state_.pushes
                                       ? push_crates(character, side_ * across + up_ * (climb * 1.01), dt_)
                                       : PushedCrate{};
        state_.pushing = pushed.crate;
        if (pushed.crate) run_ = std::clamp(run_, -pushed.speed, pushed.speed);
        SlideResult result;
        character.slide(side_ * across, result);
        // A slope that it climbed may have carried it past the crest.
        const auto floor = character.settle(snap + std::max(0.0, dot(body_.position() - start, up_)));
        if (body_.position() != start) character.shed_rounding();
        report_contacts(body_, result);
        if (!pushed.crate) stop_at_walls(result, across, dot(body_.position() - start, side_));
        rise_ = 0;
        state_.floor = {};
        if (floor) stand_on(*floor);
    }

    void fly(double across) {
        const double held = std::min(state_.memory.sustain_left, dt_);
        count_down(state_.memory.sustain_left, dt_);
        count_down(state_.memory.coyote_left, dt_);
        double upwards = rise_ * held;
        upwards += ramp_speed(rise_, -state_.max_fall_speed, state_.gravity, dt_ - held);

        const CharacterMover character(body_, up_, state_.max_slope);
        const Vec2 motion = side_ * across + up_ * upwards;
        const Vec2 made =
            upwards > 0 && state_.corner_correction > 0 ? clear_corner(character, motion) : Vec2{};
        SlideResult result = move_and_slide(body_, motion - made, {.up = up_, .max_slope = state_.max_slope});
        result.motion += made;
        stop_at_walls(result, across, dot(result.motion, side_));
        // A sloping ceiling stops a jump too, but an overhanging wall only if it leaves no way up.
        const bool headway = result.find(ContactKind::ceiling) == nullptr && dot(result.motion, up_) > 0;
        if (rise_ > 0 && upwards > 0 && result.blocked() && !headway) rise_ = 0;

        if (result.find(ContactKind::floor) == nullptr) return;
        // It may have slid on, past a crest or off the end of the floor. One that still rises then flies on.
        const auto floor = character.settle(rise_ > 0 ? 0 : std::max(0.0, dot(result.motion, up_) - upwards));
        if (!floor) return;
        character.shed_rounding();
        state_.landing_speed = std::max(0.0, 0 - rise_);
        const Instance ground = floor->instance;
        state_.memory.footing.carried =
            vector_for(body_, ground, ground.position() - ground.previous_position());
        rise_ = 0;
        stand_on(*floor);
        events_.post(body_, "land");
    }

    // Takes a head that barely clips a corner up to it and round it. Returns the part of the motion that is
    // made.
    Vec2 clear_corner(const CharacterMover& character, Vec2 motion) const {
        const std::optional<Obstacle> ceiling = character.cast_at_solids(motion);
        if (!ceiling || character.kind_of(ceiling->normal) != ContactKind::ceiling) return {};
        const Vec2 made = motion * character.approach(motion, *ceiling);
        // Never against the way that it goes, which would take it under the corner again.
        const double lean = dot(motion, along_surface(ceiling->normal));
        const double reach = state_.corner_correction;
        const auto place =
            place_round_corner(character, ceiling->normal, lean > 0 ? 0 : reach, lean < 0 ? 0 : reach);
        if (place) body_.set_position(*place);
        return made;
    }

    void stop_at_walls(const SlideResult& result, double wanted, double made) {
        const bool stuck = std::abs(made) < std::abs(wanted) * 1e-3;
        for (const SlideContact& contact : result.contacts()) {
            const double lean = dot(contact.normal, side_);
            const bool stops =
                contact.kind == ContactKind::wall || (contact.kind == ContactKind::ceiling && stuck);
            if (!stops || lean * wanted >= 0) continue;
            state_.wall = lean < 0 ? 1 : -1;
            if (lean * run_ < 0) run_ = 0;
            if (lean * state_.memory.drift < 0) state_.memory.drift = 0;
        }
    }

    void stand_on(const SlideContact& floor) {
        state_.floor = floor.instance;
        state_.memory.footing.normal = floor.normal;
        state_.memory.coyote_left = state_.coyote_time;
        state_.air_jumps_used = 0;
        remember_floor_contact(body_, state_);
    }

    Instance body_;
    Platformer& state_;
    Event<>& events_;
    double dt_;
    Vec2 up_;
    Vec2 side_;
    double run_;   // the velocity along `side_`
    double rise_;  // and along `up_`
};

}  // namespace

void step_platformer(Instance body, Platformer& platformer, const PlatformerIntent& wish, Event<>& events,
                     double dt) {
    PlatformerStep(body, platformer, events, dt).take(wish);
}

}  // namespace strata::detail
