// Counts calls of `operator new`, aligned or not, in a program that has allocations.cpp.
#pragma once

#include <cstddef>

namespace strata::test {

// Of this thread only, since a graphics driver may have threads of its own.
inline thread_local std::size_t allocations = 0;

template <class Action> std::size_t allocations_in(const Action& action) {
    const std::size_t before = allocations;
    action();
    return allocations - before;
}

}  // namespace strata::test
