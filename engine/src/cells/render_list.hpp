#pragma once

#include "base/index_set.hpp"
#include "cells/grid.hpp"

#include <strata/stats.hpp>

namespace strata::detail {

// A box's place from back to front. `y` is 0 unless its layer is y-sorted; `z` is unique in the layer.
struct Depth {
    double y = 0;
    std::int64_t z = 0;

    bool operator==(const Depth&) const = default;
    bool operator<(const Depth& other) const { return y < other.y || (y == other.y && z < other.z); }
};

struct DepthEntry {
    Depth depth;
    Proxy proxy = none;

    bool operator<(const DepthEntry& other) const { return depth < other.depth; }
};

// Everything in the cells that one camera sees, back to front, kept from frame to frame. It has copies of
// their boxes, since the grid's are scattered over as much memory as the layer is large.
class RenderList {
public:
    struct Entry : DepthEntry {
        Slot slot = none;
        Rect box{};
    };

    // Merges the cells' lists if other cells are in view than before; otherwise patches in what changed.
    std::span<const Entry> update(Grid& grid, std::span<const Depth> depths, const Rect& region,
                                  Stats& stats);
    // Whether any of those is out of the order of proxies, so that a scan would have to sort.
    bool shuffled() const { return shuffled_; }

    // Notes that a proxy in these cells came, went or changed depth.
    void mark_dirty(Proxy proxy, const Placement& placement);
    // Notes that only its box changed.
    void nudge(Proxy proxy, const Placement& placement) {
        if (valid_ && covers(placement)) nudged_.insert(proxy);
    }

private:
    bool covers(const Placement& placement) const {
        return placement.level < ranges_.size() && ranges_[placement.level].meets(placement.range);
    }
    bool look_at(const Grid& grid, const Rect& region);
    void merge(Grid& grid, std::span<const Depth> depths, Stats& stats);
    void patch(const Grid& grid, std::span<const Depth> depths);
    void copy_nudged(const Grid& grid);

    std::vector<Entry> entries_;
    std::vector<CellRange> ranges_;  // the cells in view, for each level
    IndexSet touched_;
    IndexSet nudged_;
    bool valid_ = false;
    bool shuffled_ = false;
};

}  // namespace strata::detail
