// Makes this folder's components and states, the private ones too, known to saves.
#pragma once

#include <strata/fwd.hpp>

namespace strata::detail {

void register_navigation_saving(Engine& engine);

}  // namespace strata::detail
