#pragma once

#include "base/scratch.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace strata::detail {

// A few out of many indices. Emptying it takes time only for those, and keeps the memory.
class IndexSet {
public:
    bool empty() const { return members_.empty(); }
    std::span<const std::uint32_t> members() const { return members_; }

    bool contains(std::uint32_t index) const {
        return index / 64 < words_.size() && (words_[index / 64] >> index % 64 & 1) != 0;
    }

    void insert(std::uint32_t index) {
        if (contains(index)) return;
        if (index / 64 >= words_.size()) words_.resize(index / 32 + 1);
        words_[index / 64] |= std::uint64_t{1} << index % 64;
        members_.push_back(index);
    }

    void reserve(std::size_t count) { make_room(members_, count); }

    void clear() {
        for (const std::uint32_t index : members_) words_[index / 64] = 0;
        members_.clear();
    }

private:
    std::vector<std::uint32_t> members_;
    std::vector<std::uint64_t> words_;
};

}  // namespace strata::detail
