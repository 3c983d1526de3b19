#include "cells/render_grid.hpp"

namespace strata::detail {

Placement RenderGrid::insert(Slot slot, const Rect& box) {
    const GridLevels::Fit fit = levels_.place(box);
    if (fit.level >= tables_.size()) tables_.resize(fit.level + 1U);
    fit.cover.range.each([&](CellCoord at) { tables_[fit.level].add(at, {slot, fit.cover.in(at), false}); });
    return {fit.cover.range, fit.level};
}

void RenderGrid::remove(Slot slot, const Placement& placement) {
    placement.range.each([&](CellCoord at) { tables_[placement.level].remove(at, slot); });
}

void RenderGrid::list_near(const Rect& region, std::vector<Slot>& out) const {
    for (std::size_t level = 0; level < level_count(); ++level) {
        const CellRange cells = range(level, region);
        tables_[level].each_cell(cells, [&](const Cell& cell) {
            for (const CellEntry entry : cell.entries) {
                if (belongs_to(cell, entry, cells)) out.push_back(entry.proxy());
            }
        });
    }
}

std::size_t RenderGrid::cell_count() const {
    std::size_t count = 0;
    for (const CellTable& table : tables_) count += table.cell_count();
    return count;
}

void RenderGrid::describe_cells(const Rect& region, std::vector<CellInfo>& out) const {
    // The last level's one cell has no outline.
    for (std::size_t level = 0; level < level_count() && level + 1 < GridLevels::level_count; ++level) {
        tables_[level].each_cell(range(level, region), [&](const Cell& cell) {
            out.push_back(
                {{levels_[level].corner(cell.at), levels_[level].corner(cell.at + 1)}, cell.entries.size()});
        });
    }
}

}  // namespace strata::detail
