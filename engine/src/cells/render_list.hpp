#pragma once

#include "base/index_set.hpp"
#include "cells/render_grid.hpp"

#include <strata/function_ref.hpp>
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
    Slot slot = none;
    std::uint32_t copy = none;  // for the owner of a RenderList to fill in: see SpriteCopies

    bool operator<(const DepthEntry& other) const { return depth < other.depth; }
};

// Everything in the cells that one camera sees, back to front, kept from frame to frame. It has copies of
// their boxes, since the instances are scattered over as much memory as the layer is large.
class RenderList {
public:
    struct Entry : DepthEntry {
        Rect box{};
    };
    // What the cells do not know of what is in them.
    struct Source {
        FunctionRef<void(Slot)> prefetch;
        FunctionRef<Depth(Slot)> depth;
        FunctionRef<Rect(Slot)> box;
    };

    // Patches in what has come or gone, by its own move or the view's. If that is much, it merges the cells'
    // lists afresh.
    std::span<const Entry> update(RenderGrid& grid, const Source& source, const Rect& region, Stats& stats);

    std::span<Entry> entries() { return entries_; }
    std::size_t size() const { return entries_.size(); }
    // How many entries it has ever made.
    std::uint64_t additions() const { return additions_; }

    void note_arrival(Slot slot, const Placement& placement);
    void note_departure(Slot slot, const Placement& placement);

private:
    bool covers(const Placement& placement) const {
        return placement.level < ranges_.size() && ranges_[placement.level].meets(placement.range);
    }
    // Beyond this, sorting the changes costs as much as merging afresh.
    std::size_t most_touched() const { return entries_.size() / 2 + 64; }
    void touch(Slot slot);
    void arrive(Slot slot);
    void depart(Slot slot);
    void look_at(const RenderGrid& grid, const Rect& region);
    void merge(RenderGrid& grid, const Source& source, Stats& stats);
    void patch(const Source& source);

    std::vector<Entry> entries_;
    std::vector<CellRange> ranges_;  // the cells in view, for each level
    IndexSet touched_;               // those that have come to them or left since the last update
    std::vector<Slot> arrivals_;     // those of them that are there now
    std::uint64_t additions_ = 0;
    bool valid_ = false;
};

}  // namespace strata::detail
