#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

namespace strata::detail {

// Calls fn(value) for those that pass a test whose outcome is a coin toss. It notes many outcomes as bits
// before it acts on any, so neither a branch nor a store has to wait for one.
template <class T, class Test, class Fn>
void each_passing(std::span<T> values, const Test& test, const Fn& fn) {
    while (!values.empty()) {
        const std::span<T> batch = values.first(std::min<std::size_t>(values.size(), 64));
        std::uint64_t passed = 0;
        for (std::size_t at = batch.size(); at-- > 0;) passed = 2 * passed + std::uint64_t{test(batch[at])};
        for (; passed != 0; passed &= passed - 1) fn(batch[static_cast<unsigned>(std::countr_zero(passed))]);
        values = values.subspan(batch.size());
    }
}

// The same, to copy them to a list.
template <class T, class Test>
void append_passing(std::span<const T> values, const Test& test, std::vector<T>& out) {
    std::array<T, 512> passed;  // NOLINT(*-member-init)
    while (!values.empty()) {
        const std::span<const T> batch = values.first(std::min(values.size(), passed.size()));
        T* end = passed.data();
        each_passing(batch, test, [&](const T& value) { *end++ = value; });
        out.insert(out.end(), passed.data(), end);
        values = values.subspan(batch.size());
    }
}

}  // namespace strata::detail
