// How much memory the process holds, and whether that stays flat.
#pragma once

#include <cstdint>
#include <span>

namespace strata::soak {

// In KiB.
struct Memory {
    std::int64_t heap = 0;  // all that malloc has handed out: to the engine, SDL and the graphics driver
    std::int64_t resident = 0;
};

// How much it may grow. Buffers keep the size of their busiest moment, and the heap's free space scatters.
inline constexpr Memory margin{.heap = 256, .resident = 8192};

// Gives the heap's free pages back to the system first.
Memory measure_memory();

// The least of the samples' second quarter, the first being the warm-up, and the least of their last quarter.
// A leak raises even the least, and a passing peak does not.
struct Trend {
    static constexpr std::size_t fewest_samples = 4;

    explicit Trend(std::span<const Memory> samples);

    Memory early, late;
};

}  // namespace strata::soak
