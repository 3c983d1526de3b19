#pragma once

#include "base/index_map.hpp"
#include "base/pool.hpp"
#include "cells/lattice.hpp"

#include <span>

namespace strata::detail {

// A box's index in its Grid.
using Proxy = std::uint32_t;

// A proxy as one of its cells lists it, with two bits that say whether it is also in the cell to the left
// and in the cell above. They let a search take each box, or each pair, in exactly one cell.
class CellEntry {
public:
    static constexpr std::uint32_t from_left = 1, from_above = 2;

    CellEntry() = default;
    CellEntry(Proxy proxy, std::uint32_t continues) : bits_(proxy << 2 | continues) {}

    Proxy proxy() const { return bits_ >> 2; }
    std::uint32_t continues() const { return bits_ & 3; }
    bool operator==(const CellEntry&) const = default;

private:
    std::uint32_t bits_ = 0;
};

// One cache line, which holds the entries of all but crowded cells.
struct alignas(64) Cell {
    static constexpr std::uint32_t inline_capacity = 11;

    CellCoord at{};
    std::uint32_t count = 0;
    std::uint32_t spill = none;  // where the entries are when they do not fit here
    bool sorted = true;          // untouched since CellTable::sort
    std::array<CellEntry, inline_capacity> entries{};

    // The entries that a search of `range` has already met in another cell have one of these bits.
    std::uint32_t repeats_in(const CellRange& range) const {
        return (at.x > range.first.x ? CellEntry::from_left : 0) |
               (at.y > range.first.y ? CellEntry::from_above : 0);
    }
};

// The occupied cells of one level, in a dense array behind a hash. A cell exists only while it has entries.
class CellTable {
public:
    std::span<const Cell> cells() const { return cells_; }
    std::span<const CellEntry> entries(const Cell& cell) const {
        return {cell.spill == none ? cell.entries.data() : spills_[cell.spill].entries.data(), cell.count};
    }

    // The mean number of entries in an entry's cell: what a search there has to test.
    double crowding() const {
        return cells_.empty() ? 0 : static_cast<double>(sum_of_squares_) / static_cast<double>(entry_count_);
    }
    std::size_t entry_count() const { return entry_count_; }

    // Each takes constant time.
    void add(CellCoord at, CellEntry entry);
    void remove(CellCoord at, CellEntry entry);
    void replace(CellCoord at, CellEntry old_entry, CellEntry new_entry);
    void mark_unsorted(CellCoord at) { cell_at(at).sorted = false; }

    template <class Less> void sort(CellCoord at, const Less& less) {
        Cell& cell = cell_at(at);
        std::sort(data(cell), data(cell) + cell.count, less);
        if (cell.spill != none) spills_[cell.spill].places.clear();
        cell.sorted = true;
    }

    // Calls fn(cell) for the occupied cells in a range. A range wider than those walks them instead.
    template <class Fn> void each_cell(const CellRange& range, const Fn& fn) const {
        if (range.cell_count() > static_cast<double>(cells_.size())) {
            for (const Cell& cell : cells_) {
                if (range.meets({cell.at, cell.at})) fn(cell);
            }
            return;
        }
        for (int y = range.first.y; y <= range.last.y; ++y) {
            for (int x = range.first.x; x <= range.last.x; ++x) {
                if (const std::uint32_t index = index_.find(key({x, y})); index != none) fn(cells_[index]);
            }
        }
    }

private:
    struct Spill {
        std::vector<CellEntry> entries;
        IndexMap places;  // from proxy to position; filled once a cell is too long to search
    };

    static std::uint64_t key(CellCoord at) {
        return join(static_cast<std::uint32_t>(at.x), static_cast<std::uint32_t>(at.y));
    }
    Cell& cell_at(CellCoord at) { return cells_[index_.find(key(at))]; }
    CellEntry* data(Cell& cell) {
        return cell.spill == none ? cell.entries.data() : spills_[cell.spill].entries.data();
    }
    void overwrite(Cell& cell, CellEntry old_entry, CellEntry new_entry);
    void unspill(Cell& cell);

    std::vector<Cell> cells_;
    IndexMap index_;
    Pool<Spill> spills_;
    std::size_t entry_count_ = 0;
    std::uint64_t sum_of_squares_ = 0;  // of the cells' counts
};

}  // namespace strata::detail
