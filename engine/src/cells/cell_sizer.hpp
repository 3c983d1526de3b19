#pragma once

#include "cells/cell_levels.hpp"

#include <strata/function_ref.hpp>

namespace strata::detail {

// How a layout wants its collision cells.
struct CollisionCellsDef {
    bool enabled = true;
    std::optional<Vec2> cell_size;  // unset: fitted to how crowded the boxes are
};

// Chooses the size of collision cells.
class CellSizer {
public:
    explicit CellSizer(const CollisionCellsDef& def) : def_(def) {}

    // Unset if there are to be no cells.
    std::optional<Vec2> size() const;

    // Fitting looks at every box, so it waits until as many changes have paid for that.
    void count_changes(std::size_t count) { changes_ += count; }
    bool is_due(std::size_t box_count) const { return changes_ * 2 > box_count; }
    // `refile` files every box anew by `size`. `mean_side` is over the boxes of the finest level.
    void fit(const CellLevels& cells, FunctionRef<void()> refile, FunctionRef<double()> mean_side);

private:
    static constexpr double largest_side = 192;

    CollisionCellsDef def_;
    double side_ = largest_side;
    std::size_t changes_ = 0;
};

}  // namespace strata::detail
