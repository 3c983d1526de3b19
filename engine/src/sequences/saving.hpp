// Makes this folder's component and state known to saves.
#pragma once

#include <strata/fwd.hpp>

namespace strata::detail {

void register_sequence_saving(Engine& engine);

}  // namespace strata::detail
