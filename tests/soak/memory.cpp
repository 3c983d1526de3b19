#include "soak/memory.hpp"

#include <malloc.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <stdexcept>

namespace strata::soak {
namespace {

Memory least(std::span<const Memory> samples) {
    return {std::ranges::min(samples, {}, &Memory::heap).heap,
            std::ranges::min(samples, {}, &Memory::resident).resident};
}

}  // namespace

Memory measure_memory() {
    malloc_trim(0);
    const auto heap = mallinfo2();
    std::int64_t all_pages = 0, resident_pages = 0;
    if (!(std::ifstream("/proc/self/statm") >> all_pages >> resident_pages))
        throw std::runtime_error("cannot read /proc/self/statm");
    return {static_cast<std::int64_t>(heap.uordblks + heap.hblkhd) / 1024,
            resident_pages * sysconf(_SC_PAGESIZE) / 1024};
}

Trend::Trend(std::span<const Memory> samples)
    : early(least(samples.subspan(samples.size() / 4, samples.size() / 4))),
      late(least(samples.last(samples.size() / 4))) {}

}  // namespace strata::soak
