// Which boxes of a Grid overlap a region. Each search returns how many boxes it tested.
#pragma once

#include "cells/candidate_filter.hpp"

namespace strata::detail {

// A NaN overlaps nothing, which its insets cannot tell.
inline bool is_searchable(const Rect& region) {
    return region.min.x <= region.max.x && region.min.y <= region.max.y;
}

// Calls fn(proxy) for each, by testing every box.
template <class Fn> std::size_t scan(const Grid& grid, const Rect& region, const Fn& fn) {
    const Rect wanted = region;  // a copy that `fn` cannot change stays in registers
    const std::span<const Rect> boxes = grid.boxes();
    for (Proxy proxy = 0; proxy < boxes.size(); ++proxy) {
        if (native::boxes_overlap(boxes[proxy], wanted)) fn(proxy);
    }
    return boxes.size();
}

// Calls fn(proxy) once for each.
template <class Fn> std::size_t search(const Grid& grid, const Rect& region, const Fn& fn) {
    if (!grid.has_cells()) return scan(grid, region, fn);
    if (!is_searchable(region)) return 0;
    const auto confirm = [&](const Candidate& candidate) {
        if (candidate.overlaps(grid, region)) fn(candidate.proxy);
    };
    CandidateFilter candidates(grid, confirm);
    for (std::size_t level = 0; level < grid.level_count(); ++level) {
        if (grid.table(level).cell_count() > 0) candidates.pour(level, grid.tiling(level).cover(region));
    }
    candidates.drain();
    return candidates.tested();
}

// A box that a region overlaps, with what the grid knows of it.
struct SearchHit {
    InstanceKey key;
    std::uint32_t region;
    Proxy proxy;
    bool is_shape;
};

// Appends what each of many regions finds. In a large world this is much faster than one search after
// another, since they wait for memory together.
std::size_t search_many(const Grid& grid, std::span<const Rect> regions, std::vector<SearchHit>& out);
// The same within one level.
std::size_t search_many(const Grid& grid, std::size_t level, std::span<const Rect> regions,
                        std::vector<SearchHit>& out);

}  // namespace strata::detail
