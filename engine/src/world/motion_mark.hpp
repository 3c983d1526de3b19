#pragma once

#include <cstdint>

namespace strata::detail {

// A moment in a tick, from which moves can be counted. One of an earlier tick stands for the start of this
// one.
struct MotionMark {
    std::uint64_t tick = 0;
    std::uint32_t motions = 0;
    std::uint32_t waypoints = 0;
};

}  // namespace strata::detail
