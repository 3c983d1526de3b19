#include "api/timed_images.hpp"

#include "api/checked_instance.hpp"
#include "world/group_members.hpp"

namespace strata::detail {

void hook_timed_images(Layout layout, Image (*image_of)(Instance), void (*end_timing)(Instance)) {
    LayoutState& state = Access::layout_state(layout);
    state.world.timed_image = [&state, image_of](Slot slot) {
        const Image image = image_of(Access::instance(state, state.world.data(slot).key));
        return image ? Access::index(image) : state.world.appearance(slot).image;
    };
    state.end_timing = end_timing;
}

void set_image_timed(Instance instance, bool timed) {
    CheckedInstance(instance).edit_appearance().timed = timed;
}

void take_regrouped(Layout layout, FunctionRef<void(Instance)> fn) {
    LayoutState& state = Access::layout_state(layout);
    state.world.regrouped.drain([&](std::size_t slot) {
        const InstanceData& data = state.world.data(static_cast<Slot>(slot));
        if (!data.dying) fn(Access::instance(state, data.key));
    });
}

bool each_candidate(Layout layout, const Filter& filter, std::size_t most, FunctionRef<void(Instance)> fn) {
    LayoutState& state = Access::layout_state(layout);
    const Selector& selector = Access::selector(state, filter);
    std::vector<InstanceKey> keys;
    if (const std::vector<InstanceKey>* picked = picked_keys(selector)) {
        for (const InstanceKey identity : *picked) keys.push_back(state.world.identities.key_here(identity));
    } else {
        std::size_t count = 0;
        for (const GroupId group : cover(selector)) count += count_members(state.world, group);
        if (count > most) return false;
        for (const GroupId group : cover(selector)) list_members(state.world, group, keys);
    }
    for (const InstanceKey key : keys) {
        if (state.world.alive(key)) fn(Access::instance(state, key));
    }
    return true;
}

void count_ticked(Layout layout, std::size_t count) {
    Access::layout_state(layout).world.count_visits(count);
}

}  // namespace strata::detail
