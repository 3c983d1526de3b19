// Values that are kept for as long as frames go on asking for them.
#pragma once

#include "base/index_map.hpp"
#include "base/pool.hpp"

namespace strata::detail {

template <class Value> class FrameCache {
public:
    // A new key may get a value that another has left, with its memory. The reference lasts until the next
    // call.
    Value& operator[](std::uint64_t key) {
        std::uint32_t index = indices_.find(key);
        if (index == none) indices_.set(key, index = entries_.acquire());
        Entry& entry = entries_[index];
        entry.key = key;
        entry.frame = frame_;
        return entry.value;
    }

    void begin_frame() {
        if (++frame_ % frames_kept != 0) return;
        for (std::uint32_t index = 0; index < entries_.extent(); ++index) {
            Entry& entry = entries_[index];
            if (entry.frame == 0 || entry.frame + frames_kept > frame_) continue;
            indices_.erase(entry.key);
            entry.frame = 0;
            if (entry.value.bytes() > most_reused_bytes) entry.value = {};
            entries_.release(index);
        }
    }

private:
    static constexpr std::uint64_t frames_kept = 64;
    // If all memory were reused, each value would in time be as large as the largest.
    static constexpr std::size_t most_reused_bytes = 2048;

    struct Entry {
        std::uint64_t key = 0;
        std::uint64_t frame = 0;  // the latest that asked; 0 while it is free
        Value value{};
    };

    IndexMap indices_;
    Pool<Entry> entries_;
    std::uint64_t frame_ = 1;
};

}  // namespace strata::detail
