#include "cells/render_list.hpp"

#include "base/scratch.hpp"

namespace strata::detail {
namespace {

// Merges neighbouring sorted runs, which end at `ends`, until one is left.
void merge_runs(std::vector<DepthEntry>& entries, std::vector<std::uint32_t>& ends) {
    Scratch<DepthEntry> other;
    other.resize(entries.size());
    DepthEntry* from = entries.data();
    DepthEntry* to = other.data();
    for (; ends.size() > 1; std::swap(from, to)) {
        std::uint32_t start = 0;
        for (std::size_t run = 0; run < ends.size(); run += 2) {
            const std::uint32_t middle = ends[run];
            const std::uint32_t end = ends[std::min(run + 1, ends.size() - 1)];
            std::merge(from + start, from + middle, from + middle, from + end, to + start);
            ends[run / 2] = start = end;
        }
        ends.resize((ends.size() + 1) / 2);
    }
    if (from != entries.data()) std::ranges::copy(other, entries.begin());
}

}  // namespace

std::span<const DepthEntry> RenderList::update(Grid& grid, std::span<const Depth> depths, const Rect& region,
                                               Stats& stats) {
    if (look_at(grid, region) || !valid_) {
        merge(grid, depths, stats);
    } else if (!touched_.empty()) {
        patch(grid, depths);
    }
    touched_.clear();
    valid_ = true;
    return entries_;
}

void RenderList::touch(Proxy proxy, const Placement& placement) {
    if (!valid_ || !covers(placement)) return;
    touched_.push_back(proxy);
    // Beyond this, sorting the changes costs as much as merging afresh.
    if (touched_.size() > entries_.size() / 2 + 64) discard();
}

// Returns whether the cells in view changed.
bool RenderList::look_at(const Grid& grid, const Rect& region) {
    bool changed = ranges_.size() != grid.level_count();
    ranges_.resize(grid.level_count());
    for (std::size_t level = 0; level < ranges_.size(); ++level) {
        const CellRange range = grid.tiling(level).range(region);
        changed |= std::exchange(ranges_[level], range) != range;
    }
    return changed;
}

void RenderList::merge(Grid& grid, std::span<const Depth> depths, Stats& stats) {
    entries_.clear();
    Scratch<std::uint32_t> ends;
    for (std::size_t level = 0; level < ranges_.size(); ++level) {
        CellTable& table = grid.table(level);
        table.each_cell(ranges_[level], [&](const Cell& cell) {
            if (!cell.sorted) {
                table.sort(cell.at,
                           [&](CellEntry a, CellEntry b) { return depths[a.proxy()] < depths[b.proxy()]; });
                ++stats.render_cell_sorts;
            }
            const std::uint32_t repeats = cell.repeats_in(ranges_[level]);
            for (const CellEntry entry : table.entries(cell)) {
                if ((entry.continues() & repeats) == 0)
                    entries_.push_back({depths[entry.proxy()], entry.proxy()});
            }
            ends.push_back(size32(entries_));
        });
    }
    merge_runs(entries_, ends);
    ++stats.render_list_merges;
}

// Takes every touched proxy out, and puts back those that are still in view.
void RenderList::patch(const Grid& grid, std::span<const Depth> depths) {
    Scratch<DepthEntry> arrivals;
    for (const Proxy proxy : touched_) {
        if (proxy >= is_touched_.size()) is_touched_.resize(proxy + 1);
        if (is_touched_[proxy]) continue;
        is_touched_[proxy] = true;
        if (proxy < grid.size() && covers(grid.placement(proxy))) arrivals.push_back({depths[proxy], proxy});
    }
    std::sort(arrivals.begin(), arrivals.end());

    Scratch<DepthEntry> kept;
    for (const DepthEntry& entry : entries_) {
        if (entry.proxy >= is_touched_.size() || !is_touched_[entry.proxy]) kept.push_back(entry);
    }
    entries_.resize(kept.size() + arrivals.size());
    std::merge(kept.begin(), kept.end(), arrivals.begin(), arrivals.end(), entries_.begin());
    for (const Proxy proxy : touched_) is_touched_[proxy] = false;
}

}  // namespace strata::detail
