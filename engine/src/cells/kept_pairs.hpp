#pragma once

#include "cells/fat_boxes.hpp"
#include "cells/grid.hpp"

namespace strata::detail {

// For moving boxes whose pairs are asked for tick after tick. It keeps the pairs of their fat boxes, so that
// most ticks test only those, and search only for the strays. It uses none of a Grid's cells.
class KeptPairs {
public:
    // Appends each overlapping pair of a box of `a` and one of `b`, and returns how many it tested. If the
    // grids are the same, it has each pair of two boxes once. The grids may have changed in any way since the
    // last call. With `by_key`, most pairs come in order of their keys, the lower first within one grid.
    std::size_t find(const Grid& a, const Grid& b, bool by_key, std::vector<ProxyPair>& out);

    std::size_t cell_count() const { return a_.cell_count() + b_.cell_count(); }

private:
    std::size_t start_again(const Grid& a, const Grid& b);
    void sort_by_key(const Grid& a, const Grid& b);
    std::size_t find_strays(const Grid& a, const Grid& b, std::span<const Proxy> strays_a,
                            std::span<const Proxy> strays_b, std::vector<ProxyPair>& out);

    FatBoxes a_, b_;                // the second is unused within one grid
    std::vector<ProxyPair> pairs_;  // all those whose fat boxes overlap
    std::size_t tested_at_start_ = 0;
    bool is_sorted_ = false;
    PackedGrid among_strays_;
};

}  // namespace strata::detail
