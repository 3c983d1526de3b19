#include "cells/render_grid.hpp"

namespace strata::detail {

void RenderGrid::list_near(const Rect& region, std::vector<Slot>& out) const {
    for (std::size_t level = 0; level < level_count(); ++level) {
        const CellRange cells = range(level, region);
        table(level).each_cell(cells, [&](const Cell& cell) {
            for (const CellEntry entry : cell.entries) {
                if (belongs_to(cell, entry, cells)) out.push_back(entry.proxy());
            }
        });
    }
}

}  // namespace strata::detail
