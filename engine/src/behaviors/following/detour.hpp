// Walking round solid followers, of which the grid knows nothing.
#pragma once

#include <strata/detail/behavior_memory.hpp>

namespace strata::detail {

// Takes a stride towards a point that is `way` off, and at which it stops if `ends_there`. Where a traveller
// blocks it, the body keeps to that one's side until the way on is open. Returns the traveller that it
// touched.
Instance walk_round_travellers(Instance body, std::optional<Detour>& detour, Vec2 stride, Vec2 way,
                               bool ends_there);

}  // namespace strata::detail
