#pragma once

#include "cells/grid_search.hpp"

namespace strata::detail {

// For boxes that search the same grid tick after tick, as actors do a level's scenery. While that grid does
// not change, this keeps copies of what lies a little way around each box, and searches again only for those
// that have gone farther. So most ticks read nothing of the grid, however large it is.
class NeighbourList {
public:
    // As search_many. `revision` changes whenever the grid's boxes do. The regions may be any, but it pays
    // only if each is near the one that had its index the last time.
    std::size_t search(const Grid& grid, std::uint64_t revision, std::span<const Rect> regions,
                       std::vector<SearchHit>& out);

private:
    struct Neighbour {
        Rect box;
        SearchHit find;
    };

    bool update(const Grid& grid, std::span<const Rect> regions, std::size_t& tested);
    void pause(int searches);

    std::vector<Rect> surroundings_;     // by region
    std::vector<Neighbour> neighbours_;  // all that overlap them
    std::uint64_t revision_ = 0;
    std::size_t excess_leavers_ = 0;
    int paused_for_ = 0;
};

}  // namespace strata::detail
