#pragma once

#include <strata/detail/package.hpp>

namespace strata::detail {

// Empty unless a PackageMark has filled it in.
inline constinit Package this_package;

inline bool has_package() {
    return *this_package.name != '\0';
}

}  // namespace strata::detail
