#pragma once

#include "cells/grid.hpp"

namespace strata::detail {

// How a layout wants its collision cells.
struct CollisionCellsDef {
    bool enabled = true;
    std::optional<Vec2> cell_size;  // unset: fitted to how crowded the boxes are
};

// A Grid whose cell size follows its contents.
class CollisionCells {
public:
    explicit CollisionCells(const CollisionCellsDef& def) : def_(def), grid_(wanted_size()) {}

    const Grid& grid() const { return grid_; }
    void configure(const CollisionCellsDef& def);

    Proxy insert(Slot slot, const Rect& box) {
        ++refilings_;
        return grid_.insert(slot, box);
    }
    void remove(Proxy proxy) {
        ++refilings_;
        grid_.remove(proxy);
    }
    bool move(Proxy proxy, const Rect& box) {
        if (!grid_.move(proxy, box)) return false;
        ++refilings_;
        return true;
    }

    // Call before searching. It looks at every box, so it waits until as many changes have paid for that.
    void fit_cell_size() {
        if (refilings_ * 2 > grid_.size()) refit();
    }

private:
    static constexpr double largest_side = 192;

    std::optional<Vec2> wanted_size() const;
    void refit();
    double mean_box_side() const;

    CollisionCellsDef def_;
    double side_ = largest_side;
    Grid grid_;
    std::size_t refilings_ = 0;
};

}  // namespace strata::detail
