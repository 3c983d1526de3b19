#pragma once

#include "cells/cell_levels.hpp"

namespace strata::detail {

// Where a slot is in a RenderGrid, in half the room of a Placement.
class Filing {
public:
    Filing() = default;
    explicit Filing(const Placement& placement)
        : first_(placement.range.first), extra_(placement.range.last - placement.range.first),
          level_(placement.level) {}

    explicit operator bool() const { return level_ != GridLevels::level_count; }
    Placement placement() const { return {{first_, first_ + CellCoord(extra_)}, level_}; }

private:
    CellCoord first_{};
    glm::vec<2, std::uint8_t> extra_{};
    std::uint8_t level_ = GridLevels::level_count;
};

// Render cells: the slots of still instances, listed in the cells that their boxes touch. It keeps no boxes,
// since the few that are near a view can be worked out again.
class RenderGrid : public CellLevels {
public:
    explicit RenderGrid(Vec2 cell_size) { clear_cells(cell_size); }

    Placement insert(Slot slot, const Rect& box) { return add_entries(slot, box); }
    void remove(Slot slot, const Placement& placement) { remove_entries(slot, placement); }

    CellRange range(std::size_t level, const Rect& region) const { return tiling(level).range(region); }
    // Whether a search of a range is to take an entry from this cell, and not from another of its cells.
    static bool belongs_to(const Cell& cell, CellEntry entry, const CellRange& range) {
        return !entry.insets().met_elsewhere(CellCoverage{range}.in(cell.at));
    }
    // All the cells that an entry's box is in.
    static CellRange cells_of(const Cell& cell, CellEntry entry) {
        const auto goes = [past = entry.insets().past()](std::uint32_t side) {
            return (past & side) != 0 ? 1 : 0;
        };
        return {cell.at - CellCoord{goes(Insets::past_left), goes(Insets::past_top)},
                cell.at + CellCoord{goes(Insets::past_right), goes(Insets::past_bottom)}};
    }
    // Appends, once each, what is in the cells that a region touches.
    void list_near(const Rect& region, std::vector<Slot>& out) const;
};

}  // namespace strata::detail
