#pragma once

#include <strata/fwd.hpp>

namespace strata::detail {

// Brings an instance's Text up to date, if it has a Translated.
void show_translated(Instance instance);
// The same for all of them.
void refresh_translated(Engine& engine);

}  // namespace strata::detail
