// What the systems of the behaviours share.
#pragma once

#include "api/moves.hpp"
#include "base/check.hpp"
#include "geometry/vector.hpp"

#include <strata/camera.hpp>
#include <strata/detail/state_bag.hpp>
#include <strata/layer.hpp>
#include <strata/layout.hpp>
#include <strata/object_type.hpp>

#include <utility>

namespace strata::detail {

// A game may write anything into a field, so a system checks all that are busy before it changes any.
template <class Component, class... Checks> void validate_every(Layout layout, const Checks&... more) {
    layout.each_busy<const Component>([&](Instance instance, const Component& component) {
        try {
            component.validate();
            (more(instance, component), ...);
        } catch (const Error& error) {
            fail(error.code(), "instance " + std::to_string(instance.id()) + " of type " +
                                   in_quotes(instance.type().name()) + ": " + cause_of(error));
        }
    });
}

// Runs step(dt) in each tick in which time passes, once the components have been checked.
template <class Component, class Step>
void on_checked_tick(Layout layout, Phase phase, int order, Step step) {
    const auto tick = [layout, step](double dt) {
        if (dt == 0) return;
        validate_every<Component>(layout);
        step(dt);
    };
    layout.on_tick(tick, phase, order);
}

// What a game moves or writes to after its step would rest and wake in every tick, which costs more than
// staying busy. So while many go to rest, each gets a turn only in every few ticks.
template <class Component> struct RestPace : TransientState {
    std::uint64_t tick = 0;
    std::size_t rested = 0;  // in that tick
};

// Layout::each_busy, for the one loop of a tick that puts components to rest. None rests in a tick in which
// its pose has been set.
template <class Component, class Step, class MayRest>
void step_busy(Layout layout, const Step& step, const MayRest& may_rest) {
    constexpr std::size_t many = 16;
    constexpr std::uint64_t ticks_per_turn = 8;
    auto& pace = layout.state<RestPace<Component>>();
    const bool by_turns = std::exchange(pace.rested, 0) > many;
    ++pace.tick;
    layout.each_busy<Component>(step, [&](Instance instance, const Component& component) {
        if (by_turns && (instance.id() + pace.tick) % ticks_per_turn != 0) return false;
        if (was_placed(instance) || !may_rest(instance, component)) return false;
        ++pace.rested;
        return true;
    });
}

template <class Component, class Step> void step_busy(Layout layout, const Step& step) {
    step_busy<Component>(layout, step, [](Instance, const Component&) { return true; });
}

inline Activity idle_if(bool idle) {
    return idle ? Activity::idle : Activity::busy;
}

// Pixels by which a wake zone is wider than what touches it.
inline constexpr double zone_margin = 1;

// Whether a point goes from one's layer to the other's without rounding, wherever the camera is.
inline bool share_coordinates(Instance a, Instance b) {
    return a.layer() == b.layer() || (a.layer().has_world_coordinates() && b.layer().has_world_coordinates());
}

// For what a system has noted in a component that may have been copied from another layout.
inline void forget_if_elsewhere(Instance& noted, Layout layout) {
    if (noted && noted.layout() != layout) noted = {};
}

inline void require_own_camera(const Layout& layout, Camera camera, std::string_view what) {
    if (camera && camera.layout() != layout)
        fail(ErrorCode::invalid_argument, std::string(what) + " belongs to another layout");
}

// So that sixty sixtieths reach a second, whichever way each was rounded.
inline constexpr double time_rounding = 1e-9;

// The point of one layer that appears where a point of another does.
inline Vec2 across_layers(Vec2 point, Layer from, Layer to) {
    return from == to ? point : to.from_world(from.to_world(point));
}

// A point or a vector of one instance's layer, in another's.
inline Vec2 point_for(Instance to, Instance from, Vec2 point) {
    return across_layers(point, from.layer(), to.layer());
}
inline Vec2 vector_for(Instance to, Instance from, Vec2 vector) {
    return to.layer() == from.layer() ? vector : point_for(to, from, vector) - point_for(to, from, {0, 0});
}

// The same for a box.
inline Rect bounds_for(Instance to, Instance from, const Rect& box) {
    return mapped_bounds(box, [&](Vec2 corner) { return point_for(to, from, corner); });
}

// A zone of one instance, made just large enough to touch another.
inline Rect reaching(const Rect& zone, Instance own, Instance other) {
    const Rect its = bounds_for(own, other, other.shape_bounds());
    const Vec2 nearest = upper(its.min, lower(zone.center(), its.max));
    return merged(zone, {nearest, nearest});
}

// The box in the world around a box of a layer.
inline Rect box_in_world(const Rect& box, Layer layer) {
    return mapped_bounds(box, [&](Vec2 corner) { return layer.to_world(corner); });
}

// The same for many instances in a row, while no layer changes. Most are on the same layer as the one before,
// and most layers have the world's coordinates.
class WorldBoxes {
public:
    bool is_world(Layer layer) {
        if (std::exchange(last_, layer) != layer) last_is_world_ = layer.has_world_coordinates();
        return last_is_world_;
    }
    Rect of(const Rect& box, Layer layer) { return is_world(layer) ? box : box_in_world(box, layer); }

private:
    Layer last_;
    bool last_is_world_ = false;
};

}  // namespace strata::detail
