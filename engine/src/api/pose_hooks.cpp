#include "api/pose_hooks.hpp"

#include "api/checked_instance.hpp"
#include "base/check.hpp"

namespace strata::detail {
namespace {

Slot slot_if_alive(const LayoutState& layout_state, Instance instance) {
    return instance && Access::owner(instance) == &layout_state ? slot_of(Access::key(instance)) : none;
}

}  // namespace

void hook_reparenting(Layout layout, void (*fn)(Instance, const Rebase&)) {
    Access::layout_state(layout).reparented = fn;
}

void hook_rearranging(Layout layout, void (*fn)(Instance, Instance)) {
    Access::layout_state(layout).rearranged = fn;
}

bool is_in_front(Instance instance, Instance other) {
    const World& world = Access::layout_state(instance).world;
    return world.is_in_front(slot_of(Access::key(instance)), slot_of(Access::key(other)));
}

void hook_jumps(Layout layout, void (*fn)(Instance)) {
    Access::layout_state(layout).jumped = fn;
}

void hook_views(Layout layout, void (*fn)(Layout)) {
    Access::layout_state(layout).view_changed = fn;
}

void tell_of_view(Layout layout) {
    if (const auto fn = Access::layout_state(layout).view_changed) fn(layout);
}

std::uint64_t camera_cuts(Layout layout) {
    return Access::layout_state(layout).world.camera_rig.cut_count(main_camera);
}

void keep_upright(Instance child) {
    const CheckedInstance self(child);
    LocalPose& local = self.world.edit_local(self.slot);
    local = {.position = local.position, .scale = local.scale, .upright = true, .anchor = local.anchor};
}

std::size_t layers_added(Layout layout) {
    return Access::layout_state(layout).world.layers.added();
}

void mount_on(Instance child, Instance parent, std::optional<Vec2> anchor) {
    const CheckedInstance self(child);
    self.world.mount(self.slot, checked_parent(child, parent), anchor);
}

void adopt(Instance child, Instance parent, ParentOptions options) {
    const CheckedInstance self(child);
    self.world.adopt(self.slot, checked_parent(child, parent), options);
}

void jump_to(Instance instance, Vec2 local_position, Vec2 size) {
    const CheckedInstance self(instance);
    self.world.jump_to_size(self.slot, not_negative(size, "the size"));
    instance.set_local_position(local_position);
}

void hook_riders(Layout layout, const ComponentType& component, StandsOn (*fn)(Instance)) {
    LayoutState& state = Access::layout_state(layout);
    state.world.snap_state.rider_component = &component;
    state.world.snap_state.floor_of = [&state, fn](Slot rider) -> SnapState::Floor {
        const StandsOn found = fn(Access::instance(state, state.world.data(rider).key));
        return {slot_if_alive(state, found.floor), found.up};
    };
}

void hook_camera_targets(Layout layout, Follows (*fn)(Camera)) {
    LayoutState& state = Access::layout_state(layout);
    state.world.snap_state.target_of = [&state, fn](CameraIndex camera) -> SnapState::Target {
        const Follows found = fn(Access::part<Camera>(state, camera));
        return {slot_if_alive(state, found.target), found.bounds};
    };
}

}  // namespace strata::detail
