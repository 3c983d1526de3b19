// The presses and releases between two snapshots, of which one does not follow from the other.
#pragma once

#include <strata/input_snapshot.hpp>

namespace strata::detail {

// Marks as released what `before` held, and `now` does not or has pressed anew.
void add_releases(const InputSnapshot& before, InputSnapshot& now);

// Gives `now` the presses and releases that lead to it from `before`.
void bridge(const InputSnapshot& before, InputSnapshot& now);

// Fills `changes` as if no button had come up until all the others had gone down.
void list_presses_first(InputSnapshot& snapshot);

}  // namespace strata::detail
