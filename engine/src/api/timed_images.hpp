// Instances whose image is a function of time, and is asked for when it is drawn or read.
#pragma once

#include <strata/filter.hpp>
#include <strata/function_ref.hpp>
#include <strata/instance.hpp>

namespace strata::detail {

// `image_of` gives what such an instance shows. `end_timing` is called before the game sets its image, origin
// or shape, and is to make it an ordinary one again.
void hook_timed_images(Layout layout, Image (*image_of)(Instance), void (*end_timing)(Instance));
void set_image_timed(Instance instance, bool timed);

// Calls `fn` for those that have gained a component or changed layers since the last call, and so may pass
// other filters now.
void take_regrouped(Layout layout, FunctionRef<void(Instance)> fn);
// Calls `fn` for each instance that may pass a filter, and asks no predicate. False, and no calls, if that
// would mean looking at more than `most`.
bool each_candidate(Layout layout, const Filter& filter, std::size_t most, FunctionRef<void(Instance)> fn);
// Adds to Stats::instances_ticked.
void count_ticked(Layout layout, std::size_t count);

}  // namespace strata::detail
