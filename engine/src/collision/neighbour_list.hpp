#pragma once

#include "base/index_set.hpp"
#include "cells/fat_boxes.hpp"
#include "collision/box_pairs.hpp"

namespace strata::detail {

// Some of a Grid's boxes, as if they were all.
struct GridSlice {
    const Grid& grid;
    Proxy first, count;

    Proxy size() const { return count; }
    std::span<const Rect> boxes() const { return grid.boxes().subspan(first, count); }
    const Rect& box(Proxy proxy) const { return grid.box(first + proxy); }
    InstanceKey key(Proxy proxy) const { return grid.key(first + proxy); }
    bool is_shape(Proxy proxy) const { return grid.is_shape(first + proxy); }
};

// For moving boxes that search the same still ones tick after tick, as actors do a level's scenery. It keeps
// copies of what their fat boxes overlap, so most ticks read nothing of the scenery, however large it is. A
// still box that comes or goes costs about one search.
class NeighbourList {
public:
    explicit NeighbourList(double share_of_room) : fat_(share_of_room) {}

    // Appends each moving box with each still one of `other` that it overlaps.
    void find(World& world, const GridSlice& moving, Colliders& other, BoxPairs& out);

private:
    struct Neighbour {
        Rect box;
        InstanceKey key;
        Proxy owner;
        bool is_shape;
    };
    // A huge box covers its core wherever it is in its fat box. What overlaps the core needs no test.
    struct Giant {
        Proxy owner = none;
        Rect core{};
        std::vector<InstanceKey> covered{};  // all are plain boxes
    };

    std::size_t start_again(World& world, const GridSlice& moving, Colliders& other);
    void find_giants(const GridSlice& moving);
    void add(Proxy owner, const StillCells& still, Slot slot);
    std::size_t apply(std::span<const StillCells::Change> changes, const StillCells& still);
    std::size_t test_kept(const GridSlice& moving, const StillCells& still, BoxPairs& out);
    std::size_t find_strays(World& world, const GridSlice& moving, std::span<const Proxy> strays,
                            Colliders& other, BoxPairs& out) const;
    std::span<Giant> giants() { return std::span(giants_).first(giant_count_); }

    FatBoxes fat_;
    std::vector<Neighbour> neighbours_;
    std::vector<Giant> giants_;  // those past the count keep their memory
    std::size_t giant_count_ = 0;
    std::vector<std::uint32_t> giant_of_;  // by proxy
    std::uint64_t mark_ = 0;               // among the changes to the still boxes
    std::size_t tested_at_start_ = 0;
    IndexSet changed_;
};

}  // namespace strata::detail
