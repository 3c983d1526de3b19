// For the system of a component that `counts_at_rest`. In each tick it calls these in their order here, and
// runs none of a game's callbacks in between.
#pragma once

#include <strata/layout.hpp>

namespace strata::detail {

// Before its loop: wakes those whose time may be up in this step.
void wake_due(Layout layout, const ComponentType& type, double dt);
// After its loop: the step that it has added to the counters of those that were awake.
void count_step(Layout layout, const ComponentType& type, double dt);
// For one that has just gone to rest: it wakes before its counter reaches a value.
void wait_until(Instance instance, const ComponentType& type, double seconds);

}  // namespace strata::detail
