#pragma once

#include "api/access.hpp"

namespace strata::detail {

// Runs the type's `install`, unless the layout has already.
void install_component(LayoutState& layout_state, const ComponentType& type);

// Adds an instance with copies of its type's components. A refusal or an `install` that throws leaves none,
// and hooks run once it has them all.
InstanceKey spawn_with_components(LayoutState& layout_state, TypeId type, LayerIndex layer, Vec2 position,
                                  const Spawn& options);

}  // namespace strata::detail
