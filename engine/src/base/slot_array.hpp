// An array by slot that frames read at scattered places.
//
// Among a million instances, those in view each lie on a page of their own, and looking the pages up takes
// about as long as drawing. So a long array asks for large pages, where the system gives them for the asking.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

namespace strata::detail {

void prefer_large_pages(void* memory, std::size_t bytes);

template <class T> struct SlotAllocator {
    using value_type = T;

    SlotAllocator() = default;
    template <class Other> explicit SlotAllocator(const SlotAllocator<Other>&) {}

    T* allocate(std::size_t count) {
        // A shorter one would waste too much of its last page.
        constexpr std::size_t long_enough = std::size_t{1} << 19;
        T* const memory = std::allocator<T>().allocate(count);
        if (count >= long_enough) prefer_large_pages(memory, count * sizeof(T));
        return memory;
    }
    void deallocate(T* memory, std::size_t count) { std::allocator<T>().deallocate(memory, count); }
    bool operator==(const SlotAllocator&) const = default;
};

template <class T> using SlotArray = std::vector<T, SlotAllocator<T>>;

}  // namespace strata::detail
