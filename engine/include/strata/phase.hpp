/// @file
/// The parts of a tick.
#pragma once

namespace strata {

/// When in a tick a callback runs. Collision events fire between `animation` and `update`, and destroyed
/// instances are removed after `late`.
enum class Phase { early, movement, animation, update, late };

}  // namespace strata
