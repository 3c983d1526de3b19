#include "behaviors/behavior_events.hpp"
#include "behaviors/behavior_system.hpp"
#include "behaviors/movement/idle_readers.hpp"
#include "behaviors/movement/moving_solids.hpp"
#include "behaviors/movement/platformer_step.hpp"
#include "behaviors/movement/riders.hpp"
#include "behaviors/movement/walk_input.hpp"
#include "runtime/tick_order.hpp"

#include <strata/engine.hpp>

namespace strata {
namespace detail {
namespace {

struct PlatformerActions {
    std::string move, jump, drop;

    bool operator==(const PlatformerActions&) const = default;
};

class PlatformerSystem : TransientState {
public:
    explicit PlatformerSystem(Layout layout)
        : events(BehaviorEvents::of(layout).platformers), layout_(layout), input_(layout),
          resting_(layout.state<RestingBodies>()) {
        layout.on_tick([this](double dt) { tick(dt); }, Phase::movement, tick_order::platformer);
    }

    Event<>& events;

private:
    void tick(double dt) {
        if (dt == 0) return;
        const Input input = layout_.engine().input();
        readers_.wake_unless([&](const PlatformerActions& actions) { return is_quiet(actions); });
        resting_.wake_disturbed();
        validate_every<Platformer>(layout_, [&](Instance, const Platformer& platformer) {
            if (!platformer.read_input) return;
            require_move_action(input, platformer.move_action, true, "Platformer::move_action");
            require_button_action(input, platformer.jump_action, "Platformer::jump_action");
            require_button_action(input, platformer.drop_action, "Platformer::drop_action");
        });
        step_busy<Platformer>(
            layout_, [&](Instance body, Platformer& platformer) { return step(body, platformer, dt); },
            [&](Instance body, const Platformer& platformer) { return admit(body, platformer); });
        events.deliver();
    }

    Activity step(Instance body, Platformer& platformer, double dt) {
        const PlatformerIntent wish = take_wish(platformer);
        if (platformer.crushed) {
            platformer.velocity = {};
            hold_contact(body, {});
            return Activity::idle;
        }
        const Instance floor = platformer.floor;
        const bool stood_still = wish == PlatformerIntent{} && platformer.velocity == Vec2{};
        step_platformer(body, platformer, wish, events, dt);
        hold_contact(body, platformer.floor ? platformer.floor : Instance());
        resting_.wake_after_step(body);

        const PlatformerMemory& memory = platformer.memory;
        const bool counts_down = memory.buffer_left > 0 || (!floor && memory.coyote_left > 0);
        return idle_if(stood_still && platformer.floor == floor && platformer.velocity == Vec2{} &&
                       platformer.walk == 0 && platformer.wall == 0 && memory.drift == 0 && !counts_down);
    }

    bool is_quiet(const PlatformerActions& actions) {
        return is_move_action(layout_.engine().input(), actions.move, true) &&
               input_.axes(actions.move, 0) == Vec2{} && input_.is_quiet(actions.jump) &&
               !input_.pressed(actions.drop);
    }

    bool admit(Instance body, const Platformer& platformer) {
        if (!platformer.read_input) return resting_.admit(body, platformer);
        const PlatformerActions actions{platformer.move_action, platformer.jump_action,
                                        platformer.drop_action};
        if (!is_quiet(actions) || !resting_.admit(body, platformer)) return false;
        readers_.add(body, actions);
        return true;
    }

    PlatformerIntent take_wish(Platformer& platformer) {
        PlatformerIntent wish{platformer.walk, std::exchange(platformer.jump, false),
                              std::exchange(platformer.end_jump, false),
                              std::exchange(platformer.drop, false)};
        if (platformer.read_input) {
            const Vec2 up = platformer.up();
            const int walk_axis = up.x == 0 ? 0 : 1;
            const Vec2 held = input_.axes(platformer.move_action, walk_axis);
            const bool pressed = input_.pressed(platformer.jump_action);
            const bool down_and_jump =
                pressed && dot(held, up) < -0.5 && platformer.floor && !platformer.floor.has<Solid>();
            wish.walk += held[walk_axis];
            wish.jump = wish.jump || (pressed && !down_and_jump);
            if (input_.let_go(platformer.jump_action, platformer.memory.jump_held)) wish.end_jump = true;
            wish.drop = wish.drop || down_and_jump || input_.pressed(platformer.drop_action);
        }
        wish.walk = std::clamp(wish.walk, -1.0, 1.0);
        return wish;
    }

    Layout layout_;
    WalkInput input_;
    RestingBodies& resting_;
    IdleReaders<PlatformerActions> readers_;
};

Subscription hear_platformer(Instance body, std::string_view tag, std::function<void()> fn) {
    return body.layout().state<PlatformerSystem>().events.subscribe(body, tag,
                                                                    ignoring_source(std::move(fn)));
}

}  // namespace
}  // namespace detail

using namespace detail;

Vec2 Platformer::up() const {
    switch (gravity_direction) {
    case GravityDirection::left: return {1, 0};
    case GravityDirection::up: return {0, 1};
    case GravityDirection::right: return {-1, 0};
    default: return {0, -1};
    }
}

void Platformer::install(Layout layout) {
    layout.state<MovingSolids>();
    layout.state<PlatformerSystem>();
    snap_riders_to_floors(layout);
    layout.on_added<Platformer>(
        [layout, resting = &layout.state<RestingBodies>()](Instance body, Platformer& added) {
            forget_if_elsewhere(added.floor, layout);
            forget_if_elsewhere(added.pushing, layout);
            if (body.has<Solid>() || body.has<JumpThrough>())
                resting->wake_beside(body);  // it may have riders
        });
    layout.on_removed<Platformer>([](Instance body, const Platformer&) {
        if (!body.has<Platformer>()) hold_contact(body, {});  // otherwise it is being replaced or destroyed
    });
}

void Platformer::validate() const {
    not_negative(max_speed, "Platformer::max_speed");
    not_negative(acceleration, "Platformer::acceleration");
    not_negative(deceleration, "Platformer::deceleration");
    not_negative(air_control, "Platformer::air_control");
    not_negative(jump_speed, "Platformer::jump_speed");
    not_negative(gravity, "Platformer::gravity");
    not_negative(max_fall_speed, "Platformer::max_fall_speed");
    known(gravity_direction, GravityDirection::right, "Platformer::gravity_direction");
    if (not_negative(max_slope, "Platformer::max_slope") > steepest_floor)
        reject("Platformer::max_slope", "at most 89", max_slope);
    not_negative(air_jumps, "Platformer::air_jumps");
    not_negative(jump_sustain, "Platformer::jump_sustain");
    between_0_and_1(jump_cut, "Platformer::jump_cut");
    not_negative(coyote_time, "Platformer::coyote_time");
    not_negative(jump_buffer, "Platformer::jump_buffer");
    not_negative(corner_correction, "Platformer::corner_correction");
    finite(walk, "Platformer::walk");
    finite(velocity, "Platformer::velocity");
    finite(memory.footing.velocity, "Platformer::memory.footing.velocity");
    finite(memory.drift, "Platformer::memory.drift");
    not_negative(memory.coyote_left, "Platformer::memory.coyote_left");
    not_negative(memory.buffer_left, "Platformer::memory.buffer_left");
    not_negative(memory.sustain_left, "Platformer::memory.sustain_left");
}

Subscription on_jump(Instance body, std::function<void()> fn) {
    const ApiCall call;
    return hear_platformer(body, "jump", std::move(fn));
}

Subscription on_landed(Instance body, std::function<void()> fn) {
    const ApiCall call;
    return hear_platformer(body, "land", std::move(fn));
}

Subscription on_fall(Instance body, std::function<void()> fn) {
    const ApiCall call;
    return hear_platformer(body, "fall", std::move(fn));
}

Subscription on_jump(Layout layout, const Filter& filter, std::function<void(Instance)> fn) {
    const ApiCall call;
    return layout.state<PlatformerSystem>().events.subscribe(filter, "jump", std::move(fn));
}

Subscription on_landed(Layout layout, const Filter& filter, std::function<void(Instance)> fn) {
    const ApiCall call;
    return layout.state<PlatformerSystem>().events.subscribe(filter, "land", std::move(fn));
}

Subscription on_fall(Layout layout, const Filter& filter, std::function<void(Instance)> fn) {
    const ApiCall call;
    return layout.state<PlatformerSystem>().events.subscribe(filter, "fall", std::move(fn));
}

}  // namespace strata
