#include "cells/cell_levels.hpp"

namespace strata::detail {

void CellLevels::clear_cells(std::optional<Vec2> cell_size) {
    tables_.clear();
    levels_.reset();
    if (cell_size) levels_.emplace(*cell_size);
}

Placement CellLevels::add_entries(Proxy proxy, const Rect& box) {
    const GridLevels::Fit place = fit(box);
    place.cover.range.each(
        [&](CellCoord at) { tables_[place.level].add(at, {proxy, place.cover.in(at), false}); });
    return {place.cover.range, place.level};
}

void CellLevels::remove_entries(Proxy proxy, const Placement& placement) {
    placement.range.each([&](CellCoord at) { tables_[placement.level].remove(at, proxy); });
}

std::size_t CellLevels::cell_count() const {
    std::size_t count = 0;
    for (const CellTable& table : tables_) count += table.cell_count();
    return count;
}

void CellLevels::describe_cells(const Rect& region, std::vector<CellInfo>& out) const {
    // The last level's one cell has no outline.
    for (std::size_t level = 0; level < level_count() && level + 1 < GridLevels::level_count; ++level) {
        tables_[level].each_cell(tiling(level).range(region), [&](const Cell& cell) {
            out.push_back(
                {{tiling(level).corner(cell.at), tiling(level).corner(cell.at + 1)}, cell.entries.size()});
        });
    }
}

}  // namespace strata::detail
