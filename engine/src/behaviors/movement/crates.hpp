// Pushing what is Pushable.
#pragma once

#include "behaviors/movement/character_mover.hpp"

namespace strata::detail {

struct PushedCrate {
    Instance crate;    // null if nothing gave way
    double speed = 0;  // the most at which it goes
};

// Moves the crates that a motion would run into out of its way, as far as they go in `dt`.
PushedCrate push_crates(const CharacterMover& pusher, Vec2 motion, double dt);

}  // namespace strata::detail
