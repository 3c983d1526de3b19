#pragma once

#include "api/access.hpp"

namespace strata::detail {

// Runs the type's `install`, unless the layout has already.
void install_component(Stage& stage, const ComponentType& type);

// Throws if one of a type's components refuses the layout.
void validate_default_components(Stage& stage, TypeId type);
// Gives a new instance copies of its type's components. Hooks run once it has all of them.
void add_default_components(Stage& stage, InstanceKey key);

}  // namespace strata::detail
