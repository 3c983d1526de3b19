#pragma once

#include <strata/fwd.hpp>

namespace strata::detail {

void register_sleep_saving(Engine& engine);

}  // namespace strata::detail
