// The parts of a whole game that lie between its layouts: which are overlays, and what each sees of the
// input.
#pragma once

#include "saving/serializer.hpp"

namespace strata::detail {

// Nothing is written or hashed for a game without overlays.
void save_overlays(Serializer& serializer);
// Returns the new stack, which keeps the overlays that are not saved.
std::vector<Overlay> load_overlays(Serializer& serializer);

// What the layouts have seen held and have consumed. It is input, and so is never hashed.
void save_routed_input(Serializer& serializer);
// Returns the router's new claims. They include its present ones, since the player's finger may still be on
// the key that loaded the game.
std::vector<InputRouter::Claim> load_routed_input(Serializer& serializer);

}  // namespace strata::detail
