// Walking round solid followers, of which the grid knows nothing.
#pragma once

#include <strata/detail/behavior_memory.hpp>

namespace strata::detail {

// Takes a stride towards a point that is `way` off, and at which it stops if `ends_there`. Where a traveller
// blocks it, the body keeps to that one's side until the way on is open. Returns the traveller that it
// touched.
Instance walk_round_travellers(Instance body, std::optional<Detour>& detour, Vec2 stride, Vec2 way,
                               bool ends_there);

// Keeps up the contact with whoever stands in the way of a body that waits for a path, so that a chaser which
// has caught the hero does not collide anew after each order.
void keep_touching(Instance body, Vec2 way);

}  // namespace strata::detail
