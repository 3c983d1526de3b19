// An instance without a parent, together with all its descendants. They come and go as one.
#pragma once

#include "world/world.hpp"

namespace strata::detail {

Slot root_of(const World& world, Slot slot);
// Appends the living members, parents first.
void list_family(const World& world, Slot root, std::vector<InstanceKey>& out);

// Whether this one instance has a component that never sleeps, such as a CameraFollow.
bool has_wakeful_component(const World& world, Slot slot);
// Whether it has a component that keeps its family out of every part. See Resident.
bool has_resident_mark(const World& world, Slot slot);

template <class T> const T* component_of(const World& world, Slot slot) {
    return static_cast<const T*>(world.components.find(slot, component_type<T>()));
}

}  // namespace strata::detail
