#include "render/quad_buffer.hpp"

#include <algorithm>

namespace strata::detail {

void QuadBuffer::grow(std::size_t count) {
    const std::size_t capacity = std::max(size() + count, 2 * static_cast<std::size_t>(limit_ - first_));
    std::unique_ptr<Quad, Free> larger{static_cast<Quad*>(::operator new(capacity * sizeof(Quad)))};
    end_ = std::uninitialized_copy(first_, end_, larger.get());
    memory_ = std::move(larger);
    first_ = memory_.get();
    limit_ = first_ + capacity;
}

}  // namespace strata::detail
