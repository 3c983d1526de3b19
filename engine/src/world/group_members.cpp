#include "world/group_members.hpp"

#include <iterator>

namespace strata::detail {

void list_members(const World& world, GroupId group, std::vector<InstanceKey>& out) {
    if (!is_component_group(group)) {
        out.insert(out.end(), world.instances().members(group).begin(),
                   world.instances().members(group).end());
    } else if (const ComponentPool* pool = world.components.find_group(group)) {
        const auto first_new = static_cast<std::ptrdiff_t>(out.size());
        std::ranges::remove_copy_if(pool->array().keys, std::back_inserter(out), ComponentArray::is_gap);
        std::sort(out.begin() + first_new, out.end());
    }
}

std::size_t count_members(const World& world, GroupId group) {
    if (!is_component_group(group)) return world.instances().count(group);
    const ComponentPool* pool = world.components.find_group(group);
    return pool == nullptr ? 0 : pool->count();
}

// It goes through the group or through what has moved, whichever is shorter.
void each_moved(World& world, GroupId group, MotionMark since, FunctionRef<void(const InstanceData&)> fn) {
    world.settle();
    since = world.motions().in_this_tick(since);
    const std::size_t members = count_members(world, group);
    if (members == 0) return;
    const auto if_moved = [&](InstanceKey key) {
        const InstanceData& member = world.data(slot_of(key));
        if (member.key == key && world.motions().changed_since(slot_of(key), member, since)) fn(member);
    };
    const ComponentPool* const pool =
        is_component_group(group) ? world.components.find_group(group) : nullptr;
    if (members > world.motions().count_since(since)) {
        const auto is_member = [&](Slot slot) {
            if (pool != nullptr) return pool->find(slot) != nullptr;
            return world.data(slot).key != 0 && world.belongs(slot, group);
        };
        world.motions().each_since(world.instances(), since, is_member, fn);
    } else if (pool != nullptr) {
        for (const InstanceKey key : pool->array().keys) {
            if (!ComponentArray::is_gap(key)) if_moved(key);
        }
    } else {
        for (const InstanceKey key : world.instances().members(group)) if_moved(key);
    }
}

void list_moved(World& world, GroupId group, std::vector<InstanceKey>& out, MotionMark since) {
    each_moved(world, group, since, [&](const InstanceData& member) { out.push_back(member.key); });
    if (!std::ranges::is_sorted(out)) std::ranges::sort(out);
}

}  // namespace strata::detail
