#pragma once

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

// Everything in the cells that one camera sees, back to front, kept from frame to frame.
class RenderList {
public:
    // Merges the cells' lists if other cells are in view than before; otherwise patches in what changed.
    std::span<const DepthEntry> update(Grid& grid, std::span<const Depth> depths, const Rect& region,
                                       Stats& stats);

    // Notes that a proxy in these cells came, went or changed depth.
    void touch(Proxy proxy, const Placement& placement);
    void discard() { valid_ = false; }

private:
    bool covers(const Placement& placement) const {
        return placement.level < ranges_.size() && ranges_[placement.level].meets(placement.range());
    }
    bool look_at(const Grid& grid, const Rect& region);
    void merge(Grid& grid, std::span<const Depth> depths, Stats& stats);
    void patch(const Grid& grid, std::span<const Depth> depths);

    std::vector<DepthEntry> entries_;
    std::vector<CellRange> ranges_;  // the cells in view, for each level
    std::vector<Proxy> touched_;
    std::vector<bool> is_touched_;  // by proxy; all false between patches
    bool valid_ = false;
};

}  // namespace strata::detail
