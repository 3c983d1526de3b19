#pragma once

#include "base/prefetch.hpp"
#include "cells/box_test.hpp"
#include "cells/cell_table.hpp"

#include <strata/layer_def.hpp>

#include <optional>

namespace strata::detail {

// Boxes in a dense array, each filed in the sparse cells that it touches. Collision cells and render cells
// are both built on it. Without a cell size it files nothing, and every search tests every box.
class Grid {
public:
    explicit Grid(std::optional<Vec2> cell_size) { refile(cell_size); }

    Proxy size() const { return size32(boxes_); }
    const Rect& box(Proxy proxy) const { return boxes_[proxy]; }
    Slot slot(Proxy proxy) const { return records_[proxy].slot; }
    const Placement& placement(Proxy proxy) const { return records_[proxy].placement; }

    void prefetch_entry(Proxy proxy) const {
        prefetch(boxes_[proxy]);
        if (has_cells()) prefetch(records_[proxy]);
    }

    Proxy insert(Slot slot, const Rect& box);
    // The last proxy takes over the index of the removed one.
    void remove(Proxy proxy);
    // Returns whether it changed cells.
    bool move(Proxy proxy, const Rect& box) {
        boxes_[proxy] = box;
        if (!has_cells()) return false;
        const Placement placement = lattice_->place(box);
        if (placement == records_[proxy].placement) return false;
        change_cells(proxy, placement);
        return true;
    }

    bool has_cells() const { return lattice_.has_value(); }
    // Files every box anew. Proxies keep their indices.
    void refile(std::optional<Vec2> cell_size);

    // One more than the coarsest level that has been used.
    std::size_t level_count() const { return tables_.size(); }
    const Tiling& tiling(std::size_t level) const { return (*lattice_)[level]; }
    const CellTable& table(std::size_t level) const { return tables_[level]; }
    CellTable& table(std::size_t level) { return tables_[level]; }

    std::size_t cell_count() const;
    void describe_cells(const Rect& region, std::vector<CellInfo>& out) const;

    // Calls fn(proxy) once for each box that overlaps a region. Returns how many it tested.
    template <class Fn> std::size_t search(const Rect& region, const Fn& fn) const {
        if (!has_cells()) {
            const Rect wanted = region;  // a copy that `fn` cannot change stays in registers
            const std::span<const Rect> boxes = boxes_;
            for (Proxy proxy = 0; proxy < boxes.size(); ++proxy) {
                if (native::boxes_overlap(boxes[proxy], wanted)) fn(proxy);
            }
            return size();
        }
        std::size_t tested = 0;
        for (std::size_t level = 0; level < level_count(); ++level) tested += search_level(level, region, fn);
        return tested;
    }

    template <class Fn> std::size_t search_level(std::size_t level, const Rect& region, const Fn& fn) const {
        const CellTable& table = tables_[level];
        if (table.cells().empty()) return 0;
        const CellRange range = tiling(level).range(region);
        std::size_t tested = 0;
        table.each_cell(range, [&](const Cell& cell) {
            const std::uint32_t repeats = cell.repeats_in(range);
            for (const CellEntry entry : table.entries(cell)) {
                // Repeats are common and hits are rare, so asking in this order predicts better.
                const bool first_meeting = (entry.continues() & repeats) == 0;
                tested += first_meeting;
                if (native::boxes_overlap(boxes_[entry.proxy()], region) && first_meeting) fn(entry.proxy());
            }
        });
        return tested;
    }

    // Calls fn(proxy) once for each box in a range of one level's cells.
    template <class Fn> void each_in(std::size_t level, const CellRange& range, const Fn& fn) const {
        const CellTable& table = tables_[level];
        table.each_cell(range, [&](const Cell& cell) {
            const std::uint32_t repeats = cell.repeats_in(range);
            for (const CellEntry entry : table.entries(cell)) {
                if ((entry.continues() & repeats) == 0) fn(entry.proxy());
            }
        });
    }

    // Calls fn(cell coordinates, continuation bits) for each cell of a placement.
    template <class Fn> static void each_cell_of(const Placement& placement, const Fn& fn) {
        for (int row = 0; row <= placement.extra_rows; ++row) {
            for (int column = 0; column <= placement.extra_columns; ++column) {
                fn(placement.first + CellCoord{column, row},
                   (column > 0 ? CellEntry::from_left : 0) | (row > 0 ? CellEntry::from_above : 0));
            }
        }
    }

private:
    struct Record {
        Slot slot = none;
        Placement placement;
    };

    void file(Proxy proxy, const Placement& placement);
    void unfile(Proxy proxy);
    void change_cells(Proxy proxy, const Placement& placement);

    std::vector<Rect> boxes_;  // apart from the records, since searches read only these
    std::vector<Record> records_;
    std::optional<Lattice> lattice_;
    std::vector<CellTable> tables_;
};

}  // namespace strata::detail
