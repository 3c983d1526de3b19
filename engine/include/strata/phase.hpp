/// @file
/// The parts of a tick.
#pragma once

namespace strata {

/// When in a tick a callback runs. Collision events fire between `animation` and `update`, and destroyed
/// instances are removed after `late`.
enum class Phase {
    early,      ///< Timers fire.
    movement,   ///< Tweens and the behaviours that move things.
    animation,  ///< Clips and fades.
    update,     ///< A game's own rules, after the collision events.
    late,       ///< Particles, and then the cameras.
};

}  // namespace strata
