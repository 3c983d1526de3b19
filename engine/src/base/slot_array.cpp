#include "base/slot_array.hpp"

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace strata::detail {

// It is only advice, so a refusal changes nothing.
void prefer_large_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
#ifdef __linux__
    constexpr std::size_t large_page = std::size_t{2} << 20;
    if (std::align(large_page, large_page, memory, bytes) != nullptr)
        madvise(memory, bytes / large_page * large_page, MADV_HUGEPAGE);
#endif
}

}  // namespace strata::detail
