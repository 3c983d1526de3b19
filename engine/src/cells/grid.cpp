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
    if (has_cells()) remove_entries(proxy, placement(proxy));
    boxes_[proxy] = boxes_[last];
    records_[proxy] = records_[last];
    if (has_cells() && proxy != last) {
        const Placement heir = placement(proxy);
        keep_range(proxy, heir.range);
        heir.range.each(
            [&](CellCoord at) { table(heir.level).replace(at, last, entry(proxy, heir.range, at)); });
    }
    boxes_.pop_back();
    records_.pop_back();
}

void Grid::refile(std::optional<Vec2> cell_size) {
    clear_cells(cell_size);
    for (Proxy proxy = 0; cell_size && proxy < size(); ++proxy) file(proxy);
}

void Grid::shrink(std::optional<Vec2> cell_size) {
    constexpr std::size_t little = 1024;
    if (boxes_.capacity() <= 4 * (boxes_.size() + little)) return;
    boxes_.shrink_to_fit();
    records_.shrink_to_fit();
    loose_ranges_ = std::vector<CellRange>();
    if (has_cells()) refile(cell_size);
}

CellEntry Grid::entry(Proxy proxy, const CellRange& range, CellCoord at) const {
    const Record& record = records_[proxy];
    return {proxy, CellCoverage{range, record.sides}.in(at), record.loose};
}

// Works out where its box belongs, and tells no cell.
Placement Grid::place(Proxy proxy) {
    const auto [cover, level] = fit(boxes_[proxy]);
    records_[proxy].sides = cover.sides;
    records_[proxy].level = level;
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
    now.range.each([&](CellCoord at) { table(now.level).add(at, entry(proxy, now.range, at)); });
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
        if (!in_both(at)) table(before.level).remove(at, proxy);
    });
    now.range.each([&](CellCoord at) {
        if (in_both(at)) {
            table(now.level).replace(at, proxy, entry(proxy, now.range, at));
        } else {
            table(now.level).add(at, entry(proxy, now.range, at));
        }
    });
    return now != before;
}

}  // namespace strata::detail
