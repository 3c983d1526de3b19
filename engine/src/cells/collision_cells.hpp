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
    // Changes whenever a box comes, goes or moves.
    std::uint64_t revision() const { return revision_; }
    void configure(const CollisionCellsDef& def);

    Proxy insert(InstanceKey key, const Rect& box, bool is_shape) {
        ++revision_;
        ++refilings_;
        const Proxy proxy = grid_.insert(key, box);
        grid_.set_is_shape(proxy, is_shape);
        return proxy;
    }
    void remove(Proxy proxy) {
        ++revision_;
        ++refilings_;
        grid_.remove(proxy);
    }
    bool move(Proxy proxy, const Rect& box, bool is_shape) {
        ++revision_;
        grid_.set_is_shape(proxy, is_shape);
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
    std::uint64_t revision_ = 0;
};

}  // namespace strata::detail
