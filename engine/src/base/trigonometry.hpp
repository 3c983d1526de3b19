#pragma once

#include <strata/math.hpp>

namespace strata::detail {

// The cosine and sine of a finite angle. Exact at quarter turns, and never a negative zero.
Vec2 axis_at(double degrees);

}  // namespace strata::detail
