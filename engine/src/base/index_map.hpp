#pragma once

#include "base/ids.hpp"

#include <algorithm>
#include <bit>
#include <utility>
#include <vector>

namespace strata::detail {

// A hash map from 64-bit keys to indices, in one array. Unlike std::unordered_map it allocates only to
// grow, and a lookup is usually one cache line: every query starts with one.
class IndexMap {
public:
    bool empty() const { return size_ == 0; }
    std::size_t size() const { return size_; }

    // `none` if the key is absent.
    std::uint32_t find(std::uint64_t key) const { return empty() ? none : buckets_[probe(key)].value; }

    // Adds or overwrites. The value is not `none`.
    void set(std::uint64_t key, std::uint32_t value) {
        if (size_ * 2 >= buckets_.size()) grow();
        Bucket& bucket = buckets_[probe(key)];
        size_ += bucket.value == none;
        bucket = {high_half(key), low_half(key), value};
    }

    // The key is present. Later buckets shift back over the hole, so there are no tombstones.
    void erase(std::uint64_t key) {
        std::size_t hole = probe(key);
        for (std::size_t at = wrap(hole + 1); buckets_[at].value != none; at = wrap(at + 1)) {
            if (wrap(at - home(buckets_[at].key())) >= wrap(at - hole)) {
                buckets_[std::exchange(hole, at)] = buckets_[at];
            }
        }
        buckets_[hole].value = none;
        --size_;
    }

    // After this, `set` allocates nothing while there are at most so many keys.
    void reserve(std::size_t count) {
        while (count * 2 > buckets_.size()) grow();
    }

    // Keeps the memory.
    void clear() {
        if (std::exchange(size_, 0) != 0) std::ranges::fill(buckets_, Bucket{});
    }

private:
    struct Bucket {
        std::uint32_t high = 0, low = 0;  // two halves, so that a bucket is 12 bytes and not 16
        std::uint32_t value = none;

        std::uint64_t key() const { return join(high, low); }
    };

    std::size_t wrap(std::size_t at) const { return at & mask_; }
    std::size_t home(std::uint64_t key) const {
        constexpr std::uint64_t golden_ratio = 0x9E37'79B9'7F4A'7C15;
        return static_cast<std::size_t>(key * golden_ratio >> shift_);
    }

    // The key's bucket, or the empty one where it would go.
    std::size_t probe(std::uint64_t key) const {
        std::size_t at = home(key);
        while (buckets_[at].value != none && buckets_[at].key() != key) at = wrap(at + 1);
        return at;
    }

    void grow() {
        const std::size_t capacity = std::max<std::size_t>(16, buckets_.size() * 2);
        const std::vector<Bucket> old = std::exchange(buckets_, std::vector<Bucket>(capacity));
        mask_ = capacity - 1;
        shift_ = 64 - std::countr_zero(capacity);
        for (const Bucket& bucket : old) {
            if (bucket.value != none) buckets_[probe(bucket.key())] = bucket;
        }
    }

    std::vector<Bucket> buckets_;
    std::size_t size_ = 0;
    std::size_t mask_ = 0;
    int shift_ = 0;
};

}  // namespace strata::detail
