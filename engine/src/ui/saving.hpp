#pragma once

#include <strata/fwd.hpp>

namespace strata::detail {

void register_interface_saving(Engine& engine);

}  // namespace strata::detail
