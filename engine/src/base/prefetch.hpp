#pragma once

#include <cstddef>

namespace strata::detail {

// How many turns ahead a loop over scattered instances asks for their memory.
inline constexpr std::size_t prefetch_lead = 12;
// Among so few instances, asking costs more than it saves.
inline constexpr std::size_t few_enough_to_cache = 16'384;

// Starts bringing a value into the cache, where the compiler has a way to. It changes no result.
template <class T> void prefetch([[maybe_unused]] const T& value) {
#if defined(__GNUC__)
    __builtin_prefetch(&value);
    __asm__ volatile("");  // or GCC drops every call of a function that does nothing else
#endif
}

}  // namespace strata::detail
