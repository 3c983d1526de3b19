#include "cells/cell_table.hpp"

namespace strata::detail {
namespace {

// Up to this many entries, searching for one beats keeping track of where each is.
constexpr std::uint32_t longest_search = 192;

}  // namespace

void CellTable::add(CellCoord at, CellEntry entry) {
    std::uint32_t index = index_.find(key(at));
    if (index == none) {
        index = size32(cells_);
        cells_.push_back({.at = at});
        index_.set(key(at), index);
    }
    Cell& cell = cells_[index];
    if (cell.spill == none && cell.count == Cell::inline_capacity) {
        cell.spill = spills_.acquire();
        spills_[cell.spill].entries.assign(cell.entries.begin(), cell.entries.end());
    }
    if (cell.spill == none) {
        cell.entries[cell.count] = entry;
    } else {
        Spill& spill = spills_[cell.spill];
        spill.entries.push_back(entry);
        if (!spill.places.empty()) spill.places.set(entry.proxy(), cell.count);
    }
    cell.sorted = cell.count == 0;
    sum_of_squares_ += 2 * cell.count + 1;
    ++cell.count;
    ++entry_count_;
}

void CellTable::remove(CellCoord at, CellEntry entry) {
    const std::uint32_t index = index_.find(key(at));
    Cell& cell = cells_[index];
    overwrite(cell, entry, data(cell)[cell.count - 1]);
    --cell.count;
    --entry_count_;
    sum_of_squares_ -= 2 * cell.count + 1;
    cell.sorted = cell.count == 1;

    if (cell.spill != none) {
        spills_[cell.spill].entries.pop_back();
        // Well below the capacity, so that a cell on the edge does not move in and out every tick.
        if (cell.count <= Cell::inline_capacity / 2) unspill(cell);
    } else if (cell.count == 0) {
        cell = cells_.back();
        index_.set(key(cell.at), index);
        index_.erase(key(at));
        cells_.pop_back();
    }
}

void CellTable::replace(CellCoord at, CellEntry old_entry, CellEntry new_entry) {
    overwrite(cell_at(at), old_entry, new_entry);
}

void CellTable::overwrite(Cell& cell, CellEntry old_entry, CellEntry new_entry) {
    CellEntry* const entries = data(cell);
    if (cell.spill == none || (cell.count <= longest_search && spills_[cell.spill].places.empty())) {
        *std::find(entries, entries + cell.count, old_entry) = new_entry;
        return;
    }
    IndexMap& places = spills_[cell.spill].places;
    if (places.empty()) {
        for (std::uint32_t place = 0; place < cell.count; ++place) places.set(entries[place].proxy(), place);
    }
    const std::uint32_t place = places.find(old_entry.proxy());
    entries[place] = new_entry;
    places.set(new_entry.proxy(), place);
    places.erase(old_entry.proxy());
}

void CellTable::unspill(Cell& cell) {
    Spill& spill = spills_[cell.spill];
    std::ranges::copy(spill.entries, cell.entries.begin());
    spill.places.clear();
    spills_.release(std::exchange(cell.spill, none));
}

}  // namespace strata::detail
