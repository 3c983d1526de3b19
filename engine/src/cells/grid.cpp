#include "cells/grid.hpp"

namespace strata::detail {

Proxy Grid::insert(Slot slot, const Rect& box) {
    const Proxy proxy = size();
    boxes_.push_back(box);
    records_.push_back({slot, {}});
    if (has_cells()) file(proxy, lattice_->place(box));
    return proxy;
}

void Grid::remove(Proxy proxy) {
    const Proxy last = size() - 1;
    if (has_cells()) unfile(proxy);
    if (has_cells() && proxy != last) {
        CellTable& table = tables_[placement(last).level];
        each_cell_of(placement(last), [&](CellCoord at, std::uint32_t continues) {
            table.replace(at, {last, continues}, {proxy, continues});
        });
    }
    boxes_[proxy] = boxes_[last];
    records_[proxy] = records_[last];
    boxes_.pop_back();
    records_.pop_back();
}

void Grid::refile(std::optional<Vec2> cell_size) {
    tables_.clear();
    lattice_.reset();
    if (!cell_size) return;
    const Lattice& lattice = lattice_.emplace(*cell_size);
    for (Proxy proxy = 0; proxy < size(); ++proxy) file(proxy, lattice.place(boxes_[proxy]));
}

std::size_t Grid::cell_count() const {
    std::size_t count = 0;
    for (const CellTable& table : tables_) count += table.cells().size();
    return count;
}

void Grid::describe_cells(const Rect& region, std::vector<CellInfo>& out) const {
    // The last level's one cell has no outline.
    for (std::size_t level = 0; level < level_count() && level + 1 < Lattice::level_count; ++level) {
        tables_[level].each_cell(tiling(level).range(region), [&](const Cell& cell) {
            out.push_back({{tiling(level).corner(cell.at), tiling(level).corner(cell.at + 1)}, cell.count});
        });
    }
}

void Grid::file(Proxy proxy, const Placement& placement) {
    records_[proxy].placement = placement;
    if (placement.level >= tables_.size()) tables_.resize(placement.level + 1U);
    CellTable& table = tables_[placement.level];
    each_cell_of(placement,
                 [&](CellCoord at, std::uint32_t continues) { table.add(at, {proxy, continues}); });
}

void Grid::unfile(Proxy proxy) {
    CellTable& table = tables_[placement(proxy).level];
    each_cell_of(placement(proxy),
                 [&](CellCoord at, std::uint32_t continues) { table.remove(at, {proxy, continues}); });
}

void Grid::change_cells(Proxy proxy, const Placement& placement) {
    unfile(proxy);
    file(proxy, placement);
}

}  // namespace strata::detail
