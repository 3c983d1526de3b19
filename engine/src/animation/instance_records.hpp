// The timers and the tweens of single instances, for those that leave their layout.
#pragma once

#include "animation/completion_callbacks.hpp"
#include "animation/tween_tracks.hpp"

#include <span>

namespace strata::detail {

// For a parcel, ahead of its components. The owners' time has been stopped.
void packed_timer_fields(Archive& archive, std::span<const Instance> owners);
void packed_tween_fields(Archive& archive, std::span<const Instance> owners);

// Makes the `then` and `on_value` calls that are due, since a parcel holds only the runs that have not ended.
void deliver_due_callbacks(Layout layout);
// Those of the owners' timers, tweens and clips, once all their fields have been listed.
void pass_callbacks(Archive& archive, std::span<const Instance> owners);
// The parts of those two.
void deliver_timer_callbacks(Layout layout);
void deliver_tween_callbacks(Layout layout);
void pass_timer_callbacks(Archive& archive, ParcelSide side);
void pass_tween_callbacks(Archive& archive, ParcelSide side);

// For Archive::comparing. How far a timer or a tween has got does not count if it repeats forever.
void compare_timers(Archive& archive, Instance owner);
// Returns the properties that such tweens move.
TweenPropertySet compare_tweens(Archive& archive, Instance owner);

}  // namespace strata::detail
