#pragma once

#include <strata/detail/package.hpp>

namespace strata::detail {

// Empty unless `is_packaged`.
const Package& this_package();

}  // namespace strata::detail
