#pragma once

#include "base/ids.hpp"

#include <algorithm>
#include <vector>

namespace strata::detail {

// Which is lower is a coin toss, so this leaves the compiler nothing to branch on.
inline KeyPair in_id_order(InstanceKey a, InstanceKey b) {
    const InstanceKey low = std::min(a, b);
    return {low, a ^ b ^ low};
}

// Fastest if only a few at the end are out of order.
void sort_by_id(std::vector<KeyPair>& pairs);

}  // namespace strata::detail
