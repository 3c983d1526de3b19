#include "cells/render_list.hpp"

#include "base/merge_into.hpp"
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

// Calls fn(slot) once for each that is in some cell of one range, and in none of another.
template <class Fn>
void each_only_in(const CellTable& table, const CellRange& range, const CellRange& other, const Fn& fn) {
    table.each_cell(range, [&](const Cell& cell) {
        if (other.contains(cell.at)) return;
        for (const CellEntry entry : cell.entries) {
            if (RenderGrid::belongs_to(cell, entry, range) && !RenderGrid::cells_of(cell, entry).meets(other))
                fn(entry.proxy());
        }
    });
}

}  // namespace

std::span<const RenderList::Entry> RenderList::update(RenderGrid& grid, const Source& source,
                                                      const Rect& region, Stats& stats) {
    look_at(grid, region);
    // Not valid meanwhile, since the source may throw.
    if (!std::exchange(valid_, false)) {
        merge(grid, source, stats);
    } else if (!touched_.empty()) {
        patch(source);
    }
    touched_.clear();
    arrivals_.clear();
    make_room(arrivals_, most_touched() + 1);
    touched_.reserve(most_touched() + 1);
    valid_ = true;
    return entries_;
}

void RenderList::note_arrival(Slot slot, const Placement& placement) {
    if (valid_ && covers(placement)) arrive(slot);
}

void RenderList::arrive(Slot slot) {
    arrivals_.push_back(slot);
    touch(slot);
}

void RenderList::note_departure(Slot slot, const Placement& placement) {
    if (valid_ && covers(placement)) depart(slot);
}

void RenderList::depart(Slot slot) {
    if (touched_.contains(slot)) std::erase(arrivals_, slot);
    touch(slot);
}

void RenderList::touch(Slot slot) {
    touched_.insert(slot);
    valid_ = touched_.members().size() <= most_touched();
}

// Those that come into the cells in view, or drop out, count as having arrived or left.
void RenderList::look_at(const RenderGrid& grid, const Rect& region) {
    if (ranges_.size() != grid.level_count()) valid_ = false;
    ranges_.resize(grid.level_count());
    for (std::size_t level = 0; level < ranges_.size(); ++level) {
        const CellRange now = grid.range(level, region), before = std::exchange(ranges_[level], now);
        if (!valid_ || now == before) continue;
        each_only_in(grid.table(level), before, now, [this](Slot slot) {
            if (valid_) depart(slot);
        });
        each_only_in(grid.table(level), now, before, [this](Slot slot) {
            if (valid_) arrive(slot);
        });
    }
}

void RenderList::merge(RenderGrid& grid, const Source& source, Stats& stats) {
    Scratch<DepthEntry> merged;
    Scratch<std::uint32_t> ends;
    for (std::size_t level = 0; level < ranges_.size(); ++level) {
        CellTable& table = grid.table(level);
        table.each_cell(ranges_[level], [&](const Cell& cell) {
            const auto first = std::ssize(merged);
            for (const CellEntry entry : cell.entries) source.prefetch(entry.proxy());
            for (const CellEntry entry : cell.entries) {
                if (RenderGrid::belongs_to(cell, entry, ranges_[level]))
                    merged.push_back({source.depth(entry.proxy()), entry.proxy()});
            }
            ends.push_back(size32(merged));
            if (std::is_sorted(merged.begin() + first, merged.end())) return;
            std::sort(merged.begin() + first, merged.end());
            table.sort(cell.at, [&](CellEntry a, CellEntry b) {
                return source.depth(a.proxy()) < source.depth(b.proxy());
            });
            ++stats.render_cell_sorts;
        });
    }
    merge_runs(merged, ends);
    additions_ += merged.size();
    resize_with_room(entries_, merged.size());
    for (std::size_t at = 0; at < merged.size(); ++at)
        entries_[at] = {merged[at], source.box(merged[at].slot)};
    ++stats.render_list_merges;
}

// Takes out every one that has been touched, and puts in those that are there now.
void RenderList::patch(const Source& source) {
    Scratch<DepthEntry> arrivals;
    for (const Slot slot : arrivals_) source.prefetch(slot);
    for (const Slot slot : arrivals_) arrivals.push_back({source.depth(slot), slot});
    std::sort(arrivals.begin(), arrivals.end());
    additions_ += arrivals.size();
    std::erase_if(entries_, [&](const Entry& entry) { return touched_.contains(entry.slot); });
    merge_into(entries_, arrivals,
               [&](const DepthEntry& arrival) { return Entry{arrival, source.box(arrival.slot)}; });
}

}  // namespace strata::detail
