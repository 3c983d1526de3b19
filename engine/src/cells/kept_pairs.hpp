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

    std::size_t cell_count() const { return now_.a.cell_count() + now_.b.cell_count(); }

private:
    struct Generation {
        FatBoxes a, b;                 // the second is unused within one grid
        std::vector<ProxyPair> pairs;  // all those whose fat boxes overlap
        std::size_t tested = 0;        // to find them
        bool is_sorted = false;

        void fit(const Generation& last, const Grid& grid_a, const Grid& grid_b);
        FatBoxes& indexed(bool within);
        // False if they are more than `most`. With `by_key` it leaves their order to `sort_by_key`.
        bool gather(bool within, bool by_key, std::size_t most);
        void drop_missing(const Grid& grid_a, const Grid& grid_b);
        void sort_by_key(const Grid& grid_a, const Grid& grid_b);
    };
    // Among many boxes, the next generation is made over several searches, so that no tick is long.
    enum class Step { none, index, gather, take_over };

    std::size_t prepare_next(const Grid& a, const Grid& b, bool by_key);
    std::size_t start_again(const Grid& a, const Grid& b, bool by_key);
    std::size_t find_strays(const Grid& a, const Grid& b, std::span<const Proxy> strays_a,
                            std::span<const Proxy> strays_b, std::vector<ProxyPair>& out);

    Generation now_, next_;
    Step step_ = Step::none;
    PackedGrid among_strays_;
};

}  // namespace strata::detail
