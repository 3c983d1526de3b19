// Easing a body round a corner that it barely clips.
#pragma once

#include "behaviors/movement/character_mover.hpp"

namespace strata::detail {

// For a body that touches an upright surface: the nearest position along it at which the surface no longer
// stops the body, at most `back` or `on` pixels away in the sense of `along_surface`.
std::optional<Vec2> place_round_corner(const CharacterMover& character, Vec2 normal, double back, double on);

}  // namespace strata::detail
