#pragma once

#include "base/index_map.hpp"
#include "world/instance_table.hpp"

namespace strata::detail {

// All that a frame reads of an instance that stands still.
struct SpriteCopy {
    PoseLanes pose;
    Appearance look;
    bool turned;
};

// Copies of the filed instances near the views. The instances themselves may each lie on a page of their own,
// among a million, and a frame would wait for every one.
//
// The copies are in a ring, where a new one takes the place of the oldest. Whoever keeps a copy's index asks
// each time whether it still holds, so the world may change in the middle of a frame.
class SpriteCopies {
public:
    using Index = std::uint32_t;

    // Takes any index, and `none`.
    bool holds(Index index, Slot slot) const { return index < owners_.size() && owners_[index] == slot; }
    const SpriteCopy& operator[](Index index) const { return copies_[index]; }

    // For so many at a time. False if they are too many for any cache, and so gain nothing.
    bool make_room(std::size_t count);
    // Where the instance's copy is. It is made unless there is one that holds.
    Index copy(const InstanceTable& instances, Slot slot, InstanceData& data);
    // Comes with any change to the pose or the look of an instance that is `copied`.
    void outdate(Slot slot, InstanceData& data);

private:
    // An outdated copy keeps its place, so that a sprite that flickers does not push the others out.
    static constexpr Slot outdated = Slot{1} << 31;

    std::vector<SpriteCopy> copies_;
    std::vector<Slot> owners_;  // one for each: a slot, perhaps marked as outdated, or `none`
    IndexMap indices_;          // by slot
    Index oldest_ = 0;
};

}  // namespace strata::detail
