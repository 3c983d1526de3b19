#pragma once

#include <cstdint>
#include <numeric>
#include <span>

namespace strata::detail {

// Copies values to `out` in order of `rank(value)`, and keeps the order of equals. `ends` has a zero for each
// rank and one more, and afterwards says where each rank's values end.
template <class T, class Rank>
void counting_sort(std::span<const T> values, const Rank& rank, std::span<std::uint32_t> ends, T* out) {
    for (const T& value : values) ++ends[rank(value) + 1];
    std::partial_sum(ends.begin(), ends.end(), ends.begin());
    for (const T& value : values) out[ends[rank(value)]++] = value;
}

}  // namespace strata::detail
