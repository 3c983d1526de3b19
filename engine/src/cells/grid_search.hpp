// Which boxes of a Grid overlap a region. Each search returns how many boxes it tested.
#pragma once

#include "cells/candidate_filter.hpp"
#include "cells/grid.hpp"

namespace strata::detail {

// Calls fn(proxy) for each, by testing every box.
template <class Fn> std::size_t scan(const Grid& grid, const Rect& region, const Fn& fn) {
    const Rect wanted = region;  // a copy that `fn` cannot change stays in registers
    const std::span<const Rect> boxes = grid.boxes();
    for (Proxy proxy = 0; proxy < boxes.size(); ++proxy) {
        if (native::boxes_overlap(boxes[proxy], wanted)) fn(proxy);
    }
    return boxes.size();
}

// Calls fn(proxy) once for each.
template <class Cells, class Fn> std::size_t search(const Cells& grid, const Rect& region, const Fn& fn) {
    if constexpr (std::is_same_v<Cells, Grid>) {
        if (!grid.has_cells()) return scan(grid, region, fn);
    }
    if (!is_searchable(region)) return 0;
    const auto confirm = [&](const Candidate& candidate) {
        if (candidate.overlaps(grid, region)) fn(candidate.proxy);
    };
    CandidateFilter candidates(grid, confirm);
    for (std::size_t level = 0; level < grid.level_count(); ++level) {
        if (grid.table(level).cell_count() > 0) candidates.pour(level, grid.tiling(level).cover(region));
    }
    candidates.drain();
    return candidates.tested();
}

// Calls fn(index of the region, proxy) for what each of many regions finds. In a large world this is much
// faster than one search after another, since they wait for memory together.
template <class Cells, class Fn>
std::size_t search_many(const Cells& grid, std::span<const Rect> regions, const Fn& fn,
                        bool reads_boxes = false) {
    if (!grid.has_cells()) {
        std::size_t tested = 0;
        for (std::uint32_t region = 0; region < regions.size(); ++region)
            tested += search(grid, regions[region], [&](Proxy proxy) { fn(region, proxy); });
        return tested;
    }
    const auto confirm = [&](const Candidate& candidate) {
        if (candidate.overlaps(grid, regions[candidate.asker])) fn(candidate.asker, candidate.proxy);
    };
    CandidateFilter candidates(grid, confirm, reads_boxes);

    // A cell that a region is yet to look into.
    struct CellVisit {
        const CellTable::Run* run;
        std::uint32_t region;
        Insets asked;
    };
    std::array<CellVisit, 64> visits;  // NOLINT(*-member-init)
    std::size_t waiting = 0;
    const auto pay_visits = [&](const CellTable& table) {
        const std::span<const CellVisit> due(visits.data(), std::exchange(waiting, 0));
        for (const CellVisit& visit : due) {
            const CellEntry* const first = table.entries(*visit.run).data();
            prefetch(first[0]);
            prefetch(first[CellEntry::group - 1]);
        }
        for (const CellVisit& visit : due)
            candidates.pour(table.entries(*visit.run), visit.asked, visit.region);
    };
    for (std::size_t level = 0; level < grid.level_count(); ++level) {
        const CellTable& table = grid.table(level);
        CellTable::Cursor cursor(table);
        for (std::uint32_t region = 0; table.cell_count() > 0 && region < regions.size(); ++region) {
            if (!is_searchable(regions[region])) continue;
            const CellCoverage cover = grid.tiling(level).cover(regions[region]);
            if (table.is_wide(cover.range)) {
                candidates.pour(level, cover, region);
                continue;
            }
            cover.range.each([&](CellCoord at) {
                visits[waiting] = {&cursor.run(at), region, cover.in(at)};
                prefetch(*visits[waiting].run);
                if (++waiting == visits.size()) pay_visits(table);
            });
        }
        pay_visits(table);
    }
    candidates.drain();
    return candidates.tested();
}

}  // namespace strata::detail
