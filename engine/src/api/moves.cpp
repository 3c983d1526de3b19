#include "api/moves.hpp"

#include "api/query.hpp"
#include "collision/overlap_queries.hpp"
#include "world/group_members.hpp"

namespace strata::detail {
namespace {

Move move_since(LayoutState& layout_state, InstanceKey key, MotionMark mark) {
    const World& world = layout_state.world;
    const Placing from = world.placing_at(slot_of(key), mark);
    const double turn = world.rotation(slot_of(key)).angle() - from.angle;
    return {Access::instance(layout_state, key), from.position, world.data(slot_of(key)).position,
            turn == 0 ? 0 : std::remainder(turn, 360.0)};
}

CollisionGroup describe_group(GroupId group) {
    return {group, !is_component_group(group), Access::group_filter(group)};
}

}  // namespace

MotionMark mark_motion(Layout layout) {
    return Access::layout_state(layout).world.mark_motion();
}

bool was_placed(Instance instance) {
    World& world = Access::layout_state(instance).world;
    world.settle(slot_of(Access::key(instance)));
    return world.was_placed(slot_of(Access::key(instance)));
}

Move move_of(Instance instance, MotionMark since) {
    LayoutState& layout_state = Access::layout_state(instance);
    layout_state.world.settle(slot_of(Access::key(instance)));
    return move_since(layout_state, Access::key(instance), since);
}

void each_move(Layout layout, const Filter& group, MotionMark since, FunctionRef<void(const Move&)> fn) {
    const Query query(layout, group);
    Scratch<InstanceKey> moved;
    list_moved(query.world, query.selector.group, moved, since);
    for (const InstanceKey key : moved) {
        if (query.world.alive(key)) fn(move_since(query.layout_state, key, since));
    }
}

double each_long_move(Layout layout, const Filter& group, MotionMark since, double limit,
                      FunctionRef<void(const Move&)> fn) {
    const Query query(layout, group);
    World& world = query.world;
    double longest = 0;
    Scratch<InstanceKey> rest;
    each_moved(world, query.selector.group, since, [&](const InstanceData& data) {
        const Slot slot = slot_of(data.key);
        const double step = longer_side(data.position - world.previous_position(slot));
        if (step <= limit && !world.has_turned(slot) && world.camera_rig.aligned(world_space, data.layer)) {
            longest = std::max(longest, step);
        } else if (!data.dying) {
            rest.push_back(data.key);
        }
    });
    for (const InstanceKey key : rest) fn(move_since(query.layout_state, key, {}));
    return longest;
}

Footprint footprint_of(Instance instance) {
    LayoutState& layout_state = Access::layout_state(instance);
    World& world = layout_state.world;
    const Slot slot = slot_of(Access::key(instance));
    world.settle(slot);
    const InstanceData& data = world.data(slot);
    return {data.position, world.previous_position(slot), world.shape_bounds(data),
            Access::part<Layer>(layout_state, data.layer),
            data.related && world.hierarchy()[slot].first_child != none};
}

std::optional<Penetration> penetration_at(Instance instance, Vec2 offset, Instance other) {
    LayoutState& layout_state = Access::layout_state(instance);
    return instance_penetration(layout_state.world, slot_of(Access::key(instance)),
                                Access::index_in(layout_state, other), offset);
}

CollisionGroup collision_group(Layout layout, const Filter& group) {
    return describe_group(Access::selector(Access::layout_state(layout), group).group);
}

bool is_in_group(ObjectType type, const CollisionGroup& group) {
    return Access::engine_of(type).types().belongs(Access::index(type), group.id);
}

void each_subscribed_pair(Layout layout, FunctionRef<void(const CollisionGroup&, const CollisionGroup&)> fn) {
    Access::layout_state(layout).events.pair_listeners().each_group_pair([&](GroupId a, GroupId b) {
        fn(describe_group(a), describe_group(b));
        fn(describe_group(b), describe_group(a));
    });
}

void hold_contact(Instance instance, Instance other) {
    Access::layout_state(instance).events.hold_contact({Access::key(instance), Access::key(other)});
}

void put_contact_first(Instance instance, Instance other) {
    Access::layout_state(instance).events.first_contacts.push_back(
        {Access::key(instance), Access::key(other)});
}

}  // namespace strata::detail
