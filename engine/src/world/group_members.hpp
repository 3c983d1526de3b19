// Counting and listing the instances of a type, a family or a kind of component.
#pragma once

#include "world/world.hpp"

namespace strata::detail {

// Appends a group's keys in id order, among them some that are no longer alive.
void list_members(const World& world, GroupId group, std::vector<InstanceKey>& out);
std::size_t count_members(const World& world, GroupId group);
// Exact, except for a component.
inline std::size_t most_members_on(const World& world, LayerIndex layer, GroupId group) {
    const LayerCensus& census = world.census();
    return is_component_group(group) ? std::min(count_members(world, group), census.count(layer, every_type))
                                     : census.count(layer, group);
}

// Calls fn(data), in no order, for the members whose pose the latest tick has changed since a mark.
void each_moved(World& world, GroupId group, MotionMark since, FunctionRef<void(const InstanceData&)> fn);
// Fills an empty list with the same, in id order.
void list_moved(World& world, GroupId group, std::vector<InstanceKey>& out, MotionMark since = {});

}  // namespace strata::detail
