// One bullet's way through a tick, among solids and targets that move meanwhile.
#pragma once

#include "behaviors/bullets/airspace.hpp"

namespace strata::detail {

struct FlightPlan {
    Interval interval{};
    double dt = 0;            // of the tick
    double seconds = 0;       // that the bullet has to fly. With none it is only run into.
    Vec2 drift{};             // added to its way
    bool catches_up = false;  // whether it has flown in this tick already
};

// So that it is neither drawn nor swept sideways at first.
void face_first_direction(Instance instance, const Bullet& bullet);
// Reads what the game has done to its direction and its angle.
void take_direction(Instance instance, Bullet& bullet);

// Appends its legs to the airspace's. Returns whether it touched a solid or hit a target.
bool fly(Airspace& airspace, Instance instance, Bullet& bullet, const Footprint& footprint,
         const FlightPlan& plan);

// Takes one that has stuck in a solid along with it.
void follow_host(Instance instance, Bullet& bullet);

}  // namespace strata::detail
