#pragma once

#include "cells/cell_table.hpp"

#include <strata/layer_def.hpp>

#include <optional>

namespace strata::detail {

// The occupied cells of every level. A class that derives from it knows what the entries' proxies stand for.
// The searches take any that has `box`, `key`, `is_shape`, `insets` and the two prefetches, as Grid does.
class CellLevels {
public:
    bool has_cells() const { return levels_.has_value(); }
    // One more than the coarsest level that has been used.
    std::size_t level_count() const { return tables_.size(); }
    const GridLevel& tiling(std::size_t level) const { return (*levels_)[level]; }
    const CellTable& table(std::size_t level) const { return tables_[level]; }
    CellTable& table(std::size_t level) { return tables_[level]; }

    std::size_t cell_count() const;
    void describe_cells(const Rect& region, std::vector<CellInfo>& out) const;

protected:
    void clear_cells(std::optional<Vec2> cell_size);
    // Where a box belongs. That level then has a table.
    GridLevels::Fit fit(const Rect& box) {
        const GridLevels::Fit found = levels_->place(box);
        if (found.level >= tables_.size()) tables_.resize(found.level + 1U);
        return found;
    }
    // For a box that will not move.
    Placement add_entries(Proxy proxy, const Rect& box);
    void remove_entries(Proxy proxy, const Placement& placement);

private:
    std::optional<GridLevels> levels_;
    std::vector<CellTable> tables_;
};

}  // namespace strata::detail
