#pragma once

#include "cells/cell_sizer.hpp"
#include "cells/grid.hpp"

namespace strata::detail {

// A Grid whose cell size follows its contents. While its boxes keep moving and nobody searches it, as when a
// game asks only for pairs, it gives up its cells, so that a move is no more than a write.
class CollisionCells {
public:
    explicit CollisionCells(const CollisionCellsDef& def) : sizer_(def), grid_(sizer_.size()) {}

    const Grid& grid() const { return grid_; }
    std::optional<Vec2> cell_size() const { return sizer_.size(); }

    Proxy insert(InstanceKey key, const Rect& box, bool is_shape) {
        sizer_.count_changes(1);
        const Proxy proxy = grid_.insert(key, box);
        grid_.set_is_shape(proxy, is_shape);
        return proxy;
    }
    void remove(Proxy proxy) {
        sizer_.count_changes(1);
        grid_.remove(proxy);
    }
    // Returns how many changed cells.
    std::size_t move(std::span<const BoxMove> moves) {
        patience_ -= std::ssize(moves);
        if (patience_ <= 0) [[unlikely]]
            review();
        const std::size_t changes = grid_.move(moves);
        sizer_.count_changes(changes);
        return changes;
    }

    // The same for a box that is its instance's shape. False, and no change, unless it is no more than a
    // write.
    bool try_move(Proxy proxy, const Rect& box) {
        if (!dormant_ || patience_ <= 1) return false;
        --patience_;
        grid_.set_box(proxy, box);
        grid_.set_is_shape(proxy, true);
        return true;
    }

    // The grid, made ready for so many searches.
    const Grid& for_searches(std::size_t count = 1) {
        searches_ += count;
        if (dormant_ && searches_ >= scans_as_dear_as_filing) wake();
        if (sizer_.is_due(grid_.size())) refit();
        return grid_;
    }
    // Gives it back its cells.
    void wake();
    void shrink() { grid_.shrink(sizer_.size()); }

private:
    static constexpr std::size_t scans_as_dear_as_filing = 32;
    static constexpr std::int64_t least_patience = 16'384;

    void review();
    void refit();

    CellSizer sizer_;
    Grid grid_;
    bool dormant_ = false;
    std::int64_t moves_of_each_ = 16;  // between reviews: enough to cost more than making the cells anew
    std::int64_t patience_ = least_patience;  // moves until the next review
    std::size_t searches_ = 0;                // since the last
};

}  // namespace strata::detail
