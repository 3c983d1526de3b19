#include "cells/grid.hpp"

#include "base/scratch.hpp"

namespace strata::detail {

Proxy Grid::insert(InstanceKey key, const Rect& box) {
    const Proxy proxy = size();
    boxes_.push_back(box);
    records_.push_back({key});
    if (has_cells()) file(proxy);
    return proxy;
}

void Grid::remove(Proxy proxy) {
    const Proxy last = size() - 1;
    if (has_cells()) {
        const Placement gone = placement(proxy);
        gone.range.each([&](CellCoord at) { tables_[gone.level].remove(at, proxy); });
    }
    boxes_[proxy] = boxes_[last];
    records_[proxy] = records_[last];
    if (has_cells() && proxy != last) {
        const Placement heir = placement(proxy);
        keep_range(proxy, heir.range);
        heir.range.each(
            [&](CellCoord at) { tables_[heir.level].replace(at, last, entry(proxy, heir.range, at)); });
    }
    boxes_.pop_back();
    records_.pop_back();
}

void Grid::refile(std::optional<Vec2> cell_size) {
    tables_.clear();
    levels_.reset();
    if (!cell_size) return;
    levels_.emplace(*cell_size);
    for (Proxy proxy = 0; proxy < size(); ++proxy) file(proxy);
}

std::size_t Grid::cell_count() const {
    std::size_t count = 0;
    for (const CellTable& table : tables_) count += table.cell_count();
    return count;
}

void Grid::describe_cells(const Rect& region, std::vector<CellInfo>& out) const {
    // The last level's one cell has no outline.
    for (std::size_t level = 0; level < level_count() && level + 1 < GridLevels::level_count; ++level) {
        tables_[level].each_cell(tiling(level).range(region), [&](const Cell& cell) {
            out.push_back(
                {{tiling(level).corner(cell.at), tiling(level).corner(cell.at + 1)}, cell.entries.size()});
        });
    }
}

CellEntry Grid::entry(Proxy proxy, const CellRange& range, CellCoord at) const {
    const Record& record = records_[proxy];
    return {proxy, CellCoverage{range, record.sides}.in(at), record.loose};
}

// Works out where its box belongs, and tells no cell.
Placement Grid::place(Proxy proxy) {
    const auto [cover, level] = levels_->place(boxes_[proxy]);
    records_[proxy].sides = cover.sides;
    records_[proxy].level = level;
    if (level >= tables_.size()) tables_.resize(level + 1U);
    return {cover.range, level};
}

void Grid::keep_range(Proxy proxy, const CellRange& range) {
    if (!records_[proxy].loose) return;
    if (proxy >= loose_ranges_.size()) resize_with_room(loose_ranges_, size());
    loose_ranges_[proxy] = range;
}

void Grid::file(Proxy proxy) {
    const Placement now = place(proxy);
    keep_range(proxy, now.range);
    now.range.each([&](CellCoord at) { tables_[now.level].add(at, entry(proxy, now.range, at)); });
}

// For a box that is large, has not moved before or has left its cells.
bool Grid::move_unusual(Proxy proxy, const Rect& box) {
    Record& record = records_[proxy];
    const Placement before = placement(proxy);
    const Insets sides_before = record.sides;
    boxes_[proxy] = box;
    const Placement now = place(proxy);
    if (now == before && (record.loose || record.sides == sides_before)) return false;

    record.loose = true;
    keep_range(proxy, now.range);
    const auto in_both = [&](CellCoord at) {
        return before.level == now.level && before.range.contains(at) && now.range.contains(at);
    };
    before.range.each([&](CellCoord at) {
        if (!in_both(at)) tables_[before.level].remove(at, proxy);
    });
    now.range.each([&](CellCoord at) {
        if (in_both(at)) {
            tables_[now.level].replace(at, proxy, entry(proxy, now.range, at));
        } else {
            tables_[now.level].add(at, entry(proxy, now.range, at));
        }
    });
    return now != before;
}

}  // namespace strata::detail
