// The loops of the Velocity system, which go straight from its array to the world's, past the handles.
// They are given its ComponentType, because that names hooks of a higher floor.
#pragma once

#include <strata/layout.hpp>

namespace strata::detail {

// True if no awake Velocity can take a position or an angle out of what is finite.
bool velocities_are_safe(Layout layout, const ComponentType& velocity_type, double dt);
// Moves and turns the instances of all that are awake, once they have been checked. Returns whether it met
// any that could be put to rest.
bool apply_velocities(Layout layout, const ComponentType& velocity_type, double dt);

}  // namespace strata::detail
