// The timers and the tweens of single instances, for those that leave their layout.
#pragma once

#include "animation/tween_tracks.hpp"

#include <span>

namespace strata::detail {

// For a parcel, ahead of its components. The owners are in id order, and their time has been stopped.
void packed_timer_fields(Archive& archive, std::span<const Instance> owners);
void packed_tween_fields(Archive& archive, std::span<const Instance> owners);

// For Archive::comparing. How far a timer or a tween has got does not count if it repeats forever.
void compare_timers(Archive& archive, Instance owner);
// Returns the properties that such tweens move.
TweenPropertySet compare_tweens(Archive& archive, Instance owner);

}  // namespace strata::detail
