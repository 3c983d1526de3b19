#pragma once

#include <algorithm>
#include <functional>
#include <ranges>
#include <vector>

namespace strata::detail {

// Puts `make(arrival)` for each of a few sorted arrivals among many sorted values. It goes from the end
// backwards, so that no value moves twice, and takes no memory of its own as std::inplace_merge does.
template <class T, class Arrivals, class Make>
void merge_into(std::vector<T>& values, const Arrivals& arrivals, const Make& make) {
    const auto kept = std::ssize(values);
    values.resize(values.size() + arrivals.size());
    auto unmoved = values.begin() + kept;
    auto filled = values.end();
    for (const auto& arrival : arrivals | std::views::reverse) {
        // Long strides and then single steps, which suits both long and short gaps between the arrivals.
        constexpr std::ptrdiff_t stride = 32;
        auto place = unmoved;
        while (place - values.begin() >= stride && arrival < place[-stride]) place -= stride;
        filled = std::move_backward(place, unmoved, filled);
        unmoved = place;
        while (unmoved != values.begin() && arrival < unmoved[-1]) *--filled = std::move(*--unmoved);
        *--filled = make(arrival);
    }
}

}  // namespace strata::detail
