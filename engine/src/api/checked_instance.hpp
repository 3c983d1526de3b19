#pragma once

#include "api/access.hpp"

namespace strata::detail {

// What every method of Instance starts with: the handle, checked.
struct Self {
    explicit Self(const Instance& handle)
        : stage(Access::stage(handle)), world(stage.world), slot(slot_of(Access::key(handle))) {}

    const Body& body() const { return world.body(slot); }
    const Form& form() const { return world.form(slot); }
    const Look& look() const { return world.look(slot); }
    Look& edit_look() const { return world.edit_look(slot); }
    // Call before reading the pose in the layer, which a parent may have changed.
    const Self& settled() const {
        world.settle(slot);
        return *this;
    }

    Stage& stage;
    World& world;
    Slot slot;
};

}  // namespace strata::detail
