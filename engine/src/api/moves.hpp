// What the built-in behaviours need to sweep things against each other, whenever in a tick those moved.
#pragma once

#include "world/motion_mark.hpp"

#include <strata/filter.hpp>
#include <strata/layer.hpp>
#include <strata/layout.hpp>

namespace strata::detail {

// An instance's way through a part of a tick, in its layer. A spawn or a teleport has no way.
struct Move {
    Instance instance;
    Vec2 from{};
    Vec2 to{};
    double turn = 0;  // degrees, the shorter way round

    Vec2 step() const { return to - from; }
    bool is_still() const { return from == to && turn == 0; }
};

MotionMark mark_motion(Layout layout);
// Whether its pose has been set in this tick, even to what it was.
bool was_placed(Instance instance);
// An empty mark is the start of the tick.
Move move_of(Instance instance, MotionMark since = {});
// For the living members of a type, a family or a component whose pose has been set since a mark, in id
// order.
void each_move(Layout layout, const Filter& group, MotionMark since, FunctionRef<void(const Move&)> fn);

// The same in no order, with each one's move of the whole tick. It leaves out those that have only slid, by
// at most `limit` along each axis of the world, and returns the longest of their steps.
double each_long_move(Layout layout, const Filter& group, MotionMark since, double limit,
                      FunctionRef<void(const Move&)> fn);

// What a system that sweeps thousands of instances reads of each, for the price of one call.
struct Footprint {
    Vec2 position{};
    Vec2 previous_position{};
    Rect bounds;  // of its shape
    Layer layer;
    bool has_children = false;
};

Footprint footprint_of(Instance instance);

// Instance::penetration, for an instance that stood so far off its position.
std::optional<Penetration> penetration_at(Instance instance, Vec2 offset, Instance other);

// A type, a family or a component, as one side of a subscription to collisions has it.
struct CollisionGroup {
    std::uint32_t id = 0;
    bool goes_by_type = false;  // so all instances of a type are in it, or none is
    Filter filter;
};

CollisionGroup collision_group(Layout layout, const Filter& group);
// For a group that goes by type.
bool is_in_group(ObjectType type, const CollisionGroup& group);
// Both ways round, for every subscription to collisions or separations.
void each_subscribed_pair(Layout layout, FunctionRef<void(const CollisionGroup&, const CollisionGroup&)> fn);

// Has a pair count as overlapping until the instance holds another, or null. Nothing happens if it has it
// already.
void hold_contact(Instance instance, Instance other);

// Has a reported contact's `on_collision` fire ahead of the other events, and after those that were put first
// before it.
void put_contact_first(Instance instance, Instance other);

}  // namespace strata::detail
