// The array forms of `new` and `delete` forward to these.
#include "sdl/allocations.hpp"

#include <algorithm>
#include <cstdlib>
#include <new>

// NOLINTBEGIN(*-no-malloc, *-owning-memory, *-inconsistent-declaration-parameter-name)
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    ++strata::test::allocations;
    return std::malloc(std::max<std::size_t>(size, 1));
}

void* operator new(std::size_t size, std::align_val_t alignment, const std::nothrow_t& /*tag*/) noexcept {
    ++strata::test::allocations;
    const auto step = std::max(static_cast<std::size_t>(alignment), alignof(std::max_align_t));
    const std::size_t rounded = (std::max<std::size_t>(size, 1) + step - 1) / step * step;
#ifdef _WIN32
    return _aligned_malloc(rounded, step);
#else
    return std::aligned_alloc(step, rounded);
#endif
}

void* operator new(std::size_t size) {
    if (void* memory = operator new(size, std::nothrow)) return memory;
    throw std::bad_alloc{};
}

void* operator new(std::size_t size, std::align_val_t alignment) {
    if (void* memory = operator new(size, alignment, std::nothrow)) return memory;
    throw std::bad_alloc{};
}

void operator delete(void* memory) noexcept {
    std::free(memory);
}

void operator delete(void* memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}

void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept {
#ifdef _WIN32
    _aligned_free(memory);
#else
    std::free(memory);
#endif
}

void operator delete(void* memory, std::size_t /*size*/, std::align_val_t alignment) noexcept {
    operator delete(memory, alignment);
}
// NOLINTEND(*-no-malloc, *-owning-memory, *-inconsistent-declaration-parameter-name)
