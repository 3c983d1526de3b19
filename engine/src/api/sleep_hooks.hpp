// What the features need to stand still with a sleeper, where skipping its components is not enough.
#pragma once

#include <strata/layout.hpp>

namespace strata::detail {

// Called at once for each living instance that has fallen asleep or woken, but not for those that a save
// holds asleep. It must run none of a game's callbacks. Hooking a function again does nothing.
void hook_sleep(Layout layout, void (*fn)(Instance, bool asleep));

// The layout time that a system has caught up with: the last tick's, until its turn in this one. By this
// clock a sleeper misses exactly the turns that it sleeps through.
double time_reached(Layout layout, Phase phase, int order, bool unscaled = false);

// Whether it has a SleepWhenFar or a stream.
bool far_things_sleep(Layout layout);

// Has a component that never sleeps count as a KeepAwake. A layout has one such.
void keep_awake_by(Layout layout, const ComponentType& component);

}  // namespace strata::detail
