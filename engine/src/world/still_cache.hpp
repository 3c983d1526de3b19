#pragma once

#include "base/prefetch.hpp"
#include "world/instance_table.hpp"

namespace strata::detail {

// Copies of the still sprites that have lately been drawn, close together. In a large world each one in view
// is on memory pages of its own, and a frame would spend a fifth of its time in finding those.
class StillCache {
public:
    struct Still {
        Pose pose;
        Look look;
        Slot slot = none;
    };

    static bool pays(std::size_t in_view, std::size_t in_world) {
        return in_world > bucket_count && in_view < capacity * 3 / 4;
    }
    // Takes its memory. Until then only `forget` may be called.
    void open() {
        stills_.resize(capacity);
        places_.resize(bucket_count);
    }

    void prefetch_entry(Slot slot) const {
        prefetch(entry(slot).pose);
        prefetch(entry(slot).slot);
    }
    const Still* find(Slot slot) const { return entry(slot).slot == slot ? &entry(slot) : nullptr; }
    // In place of the oldest.
    void add(const Still& still) {
        places_[still.slot % bucket_count] = next_;
        stills_[next_] = still;
        next_ = static_cast<std::uint16_t>((next_ + 1U) % capacity);
    }
    void forget(Slot slot) {
        if (!places_.empty() && find(slot) != nullptr) stills_[places_[slot % bucket_count]].slot = none;
    }

private:
    static constexpr std::size_t capacity = 4096, bucket_count = 65'536;

    const Still& entry(Slot slot) const { return stills_[places_[slot % bucket_count]]; }

    std::vector<Still> stills_;
    std::vector<std::uint16_t> places_;  // of the latest to be added of the slots that share a bucket
    std::uint16_t next_ = 0;
};

}  // namespace strata::detail
