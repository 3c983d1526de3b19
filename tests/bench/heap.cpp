// Watching the heap.
#include "race.hpp"
#include "sdl/allocations.hpp"

#include <malloc.h>
#include <unistd.h>

#include <fstream>

namespace bench {

double heap_in_use() {
    const struct mallinfo2 heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd);
}

double resident_bytes() {
    malloc_trim(0);
    double pages = 0;
    std::ifstream("/proc/self/statm") >> pages >> pages;  // the second number
    return pages * static_cast<double>(sysconf(_SC_PAGESIZE));
}

std::uint64_t allocation_count() {
    return strata::test::allocations;
}

}  // namespace bench
