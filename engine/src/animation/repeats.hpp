// How often a clip, a timer or a tween runs.
#pragma once

#include "base/check.hpp"

#include <strata/owner.hpp>

namespace strata::detail {

inline int checked_repeats(int count, std::string_view what) {
    if (count <= 0 && count != forever) reject(what, "positive or `forever`", count);
    return count;
}

}  // namespace strata::detail
