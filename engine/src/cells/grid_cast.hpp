#pragma once

#include "cells/grid.hpp"

#include <strata/function_ref.hpp>

namespace strata::detail {

// Calls fn(proxy) for each box that `moving` (a point, for a ray) may reach within `limit` of its motion,
// roughly nearest first and some more than once. `fn` may lower `limit` to cut the walk short. Returns how
// many boxes it tested.
std::size_t cast_through(const Grid& grid, const Rect& moving, Vec2 motion, const double& limit,
                         FunctionRef<void(Proxy)> fn);

}  // namespace strata::detail
