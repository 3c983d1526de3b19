#pragma once

#include "api/access.hpp"

namespace strata::detail {

// What every method of Instance starts with: the handle, checked.
struct CheckedInstance {
    explicit CheckedInstance(const Instance& handle, CallSite site = CallSite::current())
        : CheckedInstance(Access::checked(handle, site)) {}
    explicit CheckedInstance(InstanceRef checked)
        : layout_state(*checked.layout), world(layout_state.world), slot(slot_of(checked.key)) {}

    const InstanceData& data() const { return world.data(slot); }
    const Transform& transform() const { return world.transform(slot); }
    const Rotation& rotation() const { return world.rotation(slot); }
    const Appearance& appearance() const { return world.appearance(slot); }
    Appearance& edit_appearance() const { return world.edit_appearance(slot); }
    // Call before reading the pose in the layer, which a parent may have changed.
    const CheckedInstance& settled() const {
        world.settle(slot);
        return *this;
    }
    // See `hook_jumps`.
    void tell_of_jump() const {
        if (layout_state.jumped != nullptr) layout_state.jumped(Access::instance(layout_state, data().key));
    }

    LayoutState& layout_state;
    World& world;
    Slot slot;
};

// The slot of a parent to be; `none` for a null one. Throws for a cycle.
Slot checked_parent(Instance child, Instance parent);
// Comes after anything that may have taken an instance from one layer to another.
void tell_of_new_layer(const CheckedInstance& self, LayerIndex before);

}  // namespace strata::detail
