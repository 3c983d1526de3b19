#pragma once

#include "base/ids.hpp"

#include <utility>
#include <vector>

namespace strata::detail {

// Values at stable indices, which are reused once released. Adding invalidates references.
template <class T, class Array = std::vector<T>> class Pool {
public:
    T& operator[](std::uint32_t index) { return values_[index]; }
    const T& operator[](std::uint32_t index) const { return values_[index]; }

    // How many indices are in use, and one past the highest that ever was.
    std::uint32_t size() const { return size32(values_) - size32(free_); }
    std::uint32_t extent() const { return size32(values_); }

    // An index whose value is as its last user left it, so that buffers in it keep their memory.
    std::uint32_t acquire() {
        if (free_.empty()) {
            values_.emplace_back();
            return extent() - 1;
        }
        const std::uint32_t index = free_.back();
        free_.pop_back();
        return index;
    }

    std::uint32_t add(T value) {
        const std::uint32_t index = acquire();
        values_[index] = std::move(value);
        return index;
    }

    void release(std::uint32_t index) { free_.push_back(index); }

private:
    Array values_;
    std::vector<std::uint32_t> free_;
};

}  // namespace strata::detail
