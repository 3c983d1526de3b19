// What streams and carrying need to know of a layout's running sequences.
#pragma once

#include <strata/layout.hpp>

namespace strata::detail {

// Calls fn(actor) for each role of each of them.
void each_actor(Layout layout, FunctionRef<void(Instance)> fn);
// Cancels those that are steering an instance, which would otherwise walk on for ever.
void cancel_sequences_steering(Layout layout, Instance actor);

}  // namespace strata::detail
