// The engine's own components and states in saves.
#pragma once

#include <strata/fwd.hpp>

namespace strata::detail {

// Registers them all, once for each engine, since a save may name any of them.
void register_builtin_saving(Engine& engine);

}  // namespace strata::detail
