#include "render/quad_buffer.hpp"

#include <utility>

namespace strata::detail {

void QuadBuffer::move_to(std::span<Quad> room) {
    if (room.empty()) room = {own_.get(), own_capacity_};
    first_ = end_ = room.data();
    limit_ = first_ + room.size();
    outgrown_by_ = 0;
}

void QuadBuffer::grow(std::size_t count) {
    outgrown_by_ = size() + count;
    std::unique_ptr<Quad, Free> old;
    if (outgrown_by_ > own_capacity_) {
        const std::size_t capacity = std::max(outgrown_by_, 2 * own_capacity_);
        std::unique_ptr<Quad, Free> larger{static_cast<Quad*>(::operator new(capacity * sizeof(Quad)))};
        old = std::exchange(own_, std::move(larger));
        own_capacity_ = capacity;
    }
    end_ = std::uninitialized_copy(first_, end_, own_.get());
    first_ = own_.get();
    limit_ = first_ + own_capacity_;
}

}  // namespace strata::detail
