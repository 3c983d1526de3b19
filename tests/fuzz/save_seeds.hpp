#pragma once

#include "fuzz/target.hpp"

#include <strata/fwd.hpp>

namespace strata::fuzz {

// Small saves of the engine's components. The target `games` has those of streams, sequences and widgets.
Seeds save_seeds();
// Gives an engine the types, images and components that they name. Returns the level that it loads for that.
Layout prepare_for_save_seeds(Engine& engine);

}  // namespace strata::fuzz
