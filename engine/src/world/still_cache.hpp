#pragma once

#include "base/index_map.hpp"
#include "base/prefetch.hpp"
#include "world/instance_table.hpp"

namespace strata::detail {

// Copies of the still sprites that have lately been drawn, close together. In a large world each one in view
// is on memory pages of its own, and a frame would spend a fifth of its time in finding those.
class StillCache {
public:
    struct Still {
        Pose pose;
        Appearance appearance;
        Slot slot = none;
    };

    // Whether a list of what a camera sees of a layer may use the cache. A frame's lists share it, first come
    // first served, since more than fit would only evict each other. Until one may, only `forget` is allowed.
    bool admit(LayerIndex layer, CameraIndex camera, std::size_t in_view, std::size_t in_world) {
        if (in_world <= bucket_count) return false;
        if (askers_.find(join(layer, camera)) != none) {  // so this is the next frame
            askers_.clear();
            admitted_ = 0;
        }
        askers_.set(join(layer, camera), 0);
        if (admitted_ + in_view >= capacity * 3 / 4) return false;
        admitted_ += in_view;
        stills_.resize(capacity);
        places_.resize(bucket_count);
        return true;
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
    IndexMap askers_;           // the lists of this frame, as its keys
    std::size_t admitted_ = 0;  // the length of those that use the cache
};

}  // namespace strata::detail
