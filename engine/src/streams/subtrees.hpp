// An instance without a parent, together with all its descendants. They come and go as one.
#pragma once

#include "world/world.hpp"

namespace strata::detail {

Slot root_of(const World& world, Slot slot);
// Appends the living members, parents first.
void list_subtree(const World& world, Slot root, std::vector<InstanceKey>& out);

// Whether it is a tilemap or an endless background, which reach beyond their boxes.
bool is_terrain(const World& world, Slot slot);
// Whether this one instance has a component that never sleeps, such as a CameraFollow.
bool has_wakeful_component(const World& world, Slot slot);
// Whether it has a component that keeps its subtree out of every part. See Resident.
bool has_resident_mark(const World& world, Slot slot);

}  // namespace strata::detail
