#pragma once

#include "cells/packed_grid.hpp"

namespace strata::detail {

// A box around each of many moving ones, with room for where it is heading. What two fat boxes overlap is
// worked out once, and serves for as long as the true boxes stay inside. One that does not is a stray.
//
// It goes by index and knows nothing else, so any box may take another's place.
class FatBoxes {
public:
    // Several that take different shares of the usual room do not run out in the same tick.
    explicit FatBoxes(double share_of_room = 1) : share_of_room_(share_of_room) {}

    std::span<const Rect> boxes() const { return fat_; }
    // Whether an index has a fat box, and that overlaps another.
    bool overlaps(Proxy proxy, const Rect& other) const {
        return proxy < fat_.size() && native::boxes_overlap(fat_[proxy], other);
    }
    bool is_stray(Proxy proxy, const Rect& box) const {
        return proxy >= fat_.size() || !native::box_holds(fat_[proxy], box);
    }
    // Made on first use after a fit. It also finds indices that have been cut off since.
    const PackedGrid& index();
    std::size_t cell_count() const { return is_indexed_ ? index_.cell_count() : 0; }

    // Call once for each search. It fills an empty list, and returns whether indices have been cut off: the
    // caller must then forget those.
    bool follow(std::span<const Rect> boxes, std::vector<Proxy>& strays);
    // What the strays have cost beyond their number tells, as a share of what starting again does.
    void charge(std::size_t tested, std::size_t tested_at_start) {
        debt_ += static_cast<double>(tested) / static_cast<double>(tested_at_start + fat_.size() + 1);
    }
    // Whether the strays have cost as much as starting again would.
    bool is_spent() const { return debt_ >= 1; }
    // Whether that is likely within so many searches, of a life that is several times as long.
    bool is_ending_within(double searches) const {
        return planned_age_ >= 3 * searches &&
               (debt_ >= 0.75 || (most_move_ && age_ + searches >= planned_age_));
    }
    // Starts again, going by how the boxes have moved since `last` did, which may be this one. `kept` is how
    // many overlaps that had, which tells how much room pays.
    void fit(const FatBoxes& last, std::span<const Rect> boxes, std::size_t kept);
    // For a search that it has not followed.
    void grow_older() { ++age_; }
    // Two heaps may be near without touching. So past this many overlaps, the room is to be taken away again.
    static std::size_t most_kept(std::size_t box_count) { return 32 * box_count + 16'384; }
    void make_thin(std::span<const Rect> boxes);

private:
    std::vector<Rect> fat_;
    std::vector<Vec2> starts_;  // where each box was at the last fit
    PackedGrid index_;
    bool is_indexed_ = false;
    bool most_move_ = false;
    double share_of_room_;
    double age_ = 0;            // in searches
    double planned_age_ = 0;    // that the fat boxes were made for
    double leeway_ = 1.0 / 16;  // to either side, as a share of the room ahead
    double debt_ = 0;
};

}  // namespace strata::detail
