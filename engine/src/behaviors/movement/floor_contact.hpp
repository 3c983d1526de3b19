// A platformer's hold on its floor.
#pragma once

#include "behaviors/movement/character_mover.hpp"

#include <strata/platformer.hpp>

namespace strata::detail {

// How far a turn of the surface beneath it can bring a body's corners nearer than its middle.
double turning_slack(Instance body, double degrees);

// Notes where on its floor the body now stands.
void remember_floor_contact(Instance body, Platformer& platformer);

// The same after a push, leaving it the ride that it has yet to take.
void remember_place_on_floor(Instance body, Platformer& platformer);

// Lets go of a floor that would no longer stop the body, or that gravity has turned away from.
void check_floor_contact(Platformer& platformer);

// Puts the feet back on the floor, as far as a change of size, shape or angle has taken them off it.
void keep_feet_down(Instance body, Platformer& platformer);
// Whether neither of those two has anything to do.
bool is_floor_contact_current(Instance body, const Platformer& platformer);

// The move that takes the body along with its floor, if that has changed since.
std::optional<Vec2> ride_of(Instance body, const Platformer& platformer, double dt);

}  // namespace strata::detail
