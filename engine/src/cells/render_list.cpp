#include "cells/render_list.hpp"

#include "base/scratch.hpp"

#include <ranges>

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

RenderList::Entry with_box(const DepthEntry& entry, const Grid& grid) {
    return {entry, grid.slot(entry.proxy), grid.box(entry.proxy)};
}

}  // namespace

std::span<const RenderList::Entry> RenderList::update(Grid& grid, std::span<const Depth> depths,
                                                      const Rect& region, Stats& stats) {
    const bool merges = look_at(grid, region) || !valid_;
    if (merges) {
        merge(grid, depths, stats);
    } else {
        if (!touched_.empty()) patch(grid, depths);
        if (!nudged_.empty()) copy_nudged(grid);
    }
    if (merges || !touched_.empty()) shuffled_ = !std::ranges::is_sorted(entries_, {}, &DepthEntry::proxy);
    touched_.clear();
    nudged_.clear();
    valid_ = true;
    return entries_;
}

void RenderList::mark_dirty(Proxy proxy, const Placement& placement) {
    if (!valid_ || !covers(placement)) return;
    touched_.insert(proxy);
    // Beyond this, sorting the changes costs as much as merging afresh.
    valid_ = touched_.members().size() <= entries_.size() / 2 + 64;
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
    Scratch<DepthEntry> merged;
    Scratch<std::uint32_t> ends;
    for (std::size_t level = 0; level < ranges_.size(); ++level) {
        CellTable& table = grid.table(level);
        table.each_cell(ranges_[level], [&](const Cell& cell) {
            if (!cell.sorted) {
                table.sort(cell.at,
                           [&](CellEntry a, CellEntry b) { return depths[a.proxy()] < depths[b.proxy()]; });
                ++stats.render_cell_sorts;
            }
            const Insets view = CellCoverage{ranges_[level]}.in(cell.at);
            for (const CellEntry entry : cell.entries) {
                if (!entry.insets().met_elsewhere(view))
                    merged.push_back({depths[entry.proxy()], entry.proxy()});
            }
            ends.push_back(size32(merged));
        });
    }
    merge_runs(merged, ends);
    resize_with_room(entries_, merged.size());
    for (std::size_t at = 0; at < merged.size(); ++at) entries_[at] = with_box(merged[at], grid);
    ++stats.render_list_merges;
}

// Takes every touched proxy out, and puts back those that are still in view.
void RenderList::patch(const Grid& grid, std::span<const Depth> depths) {
    Scratch<DepthEntry> arrivals;
    for (const Proxy proxy : touched_.members()) {
        if (proxy < grid.size() && covers(grid.placement(proxy))) arrivals.push_back({depths[proxy], proxy});
    }
    std::sort(arrivals.begin(), arrivals.end());
    std::erase_if(entries_, [&](const Entry& entry) { return touched_.contains(entry.proxy); });

    // From the front of the picture backwards, so that no entry moves twice.
    const auto kept = std::ssize(entries_);
    entries_.resize(entries_.size() + arrivals.size());
    auto unmoved = entries_.begin() + kept;
    auto filled = entries_.end();
    for (const DepthEntry& arrival : arrivals | std::views::reverse) {
        const auto place = std::upper_bound(entries_.begin(), unmoved, arrival);
        filled = std::move_backward(place, unmoved, filled);
        unmoved = place;
        *--filled = with_box(arrival, grid);
    }
}

void RenderList::copy_nudged(const Grid& grid) {
    for (Entry& entry : entries_) {
        if (nudged_.contains(entry.proxy)) entry.box = grid.box(entry.proxy);
    }
}

}  // namespace strata::detail
