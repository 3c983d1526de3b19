#pragma once

#include "base/counting_sort.hpp"
#include "base/ids.hpp"
#include "base/scratch.hpp"

#include <algorithm>
#include <cmath>

namespace strata::detail {

// Sorts by `<`, in linear time when the values are spread out and no slower than std::sort when they are
// not. `rough(value)` is a finite double that never falls as the values rise, such as their first field.
template <class T, class Rough> void bucket_sort(std::vector<T>& values, const Rough& rough) {
    constexpr std::size_t worth_bucketing = 64;
    if (std::is_sorted(values.begin(), values.end())) return;

    double low = rough(values[0]);
    double high = low;
    for (const T& value : values) {
        low = std::min(low, rough(value));
        high = std::max(high, rough(value));
    }
    const double per_unit = static_cast<double>(values.size() - 1) / (high - low);
    if (values.size() < worth_bucketing || !std::isnormal(per_unit)) {
        std::sort(values.begin(), values.end());
        return;
    }
    const auto bucket = [&](const T& value) {
        return static_cast<std::uint32_t>((rough(value) - low) * per_unit);
    };

    Scratch<std::uint32_t> ends;
    ends.resize(values.size() + 1);
    Scratch<T> unsorted;
    make_room(unsorted, values.size());
    unsorted.assign(values.begin(), values.end());
    counting_sort<T>(unsorted, bucket, ends, values.data());

    std::uint32_t start = 0;
    for (const std::uint32_t end : ends) {
        if (end - start > 1) std::sort(values.begin() + start, values.begin() + end);
        start = end;
    }
}

}  // namespace strata::detail
