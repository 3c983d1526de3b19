#include "cells/grid_search.hpp"

namespace strata::detail {
namespace {

// A cell that a region is yet to look into.
struct CellVisit {
    const CellTable::Run* run;
    std::uint32_t region;
    Insets asked;
};

// Field by field: a temporary would be written in small pieces and read in large ones, which stalls.
void add_find(const Grid& grid, std::uint32_t region, Proxy proxy, std::vector<SearchHit>& out) {
    SearchHit& find = out.emplace_back();
    find.key = grid.key(proxy);
    find.region = region;
    find.proxy = proxy;
    find.is_shape = grid.is_shape(proxy);
}

}  // namespace

std::size_t search_many(const Grid& grid, std::span<const Rect> regions, std::vector<SearchHit>& out) {
    std::size_t tested = 0;
    if (!grid.has_cells()) {
        for (std::uint32_t region = 0; region < regions.size(); ++region)
            tested += scan(grid, regions[region], [&](Proxy proxy) { add_find(grid, region, proxy, out); });
    }
    for (std::size_t level = 0; level < grid.level_count(); ++level)
        tested += search_many(grid, level, regions, out);
    return tested;
}

std::size_t search_many(const Grid& grid, std::size_t level, std::span<const Rect> regions,
                        std::vector<SearchHit>& out) {
    const CellTable& table = grid.table(level);
    if (table.cell_count() == 0) return 0;
    const auto confirm = [&](const Candidate& candidate) {
        if (candidate.overlaps(grid, regions[candidate.asker]))
            add_find(grid, candidate.asker, candidate.proxy, out);
    };
    CandidateFilter candidates(grid, confirm);

    std::array<CellVisit, 64> visits;  // NOLINT(*-member-init)
    std::size_t waiting = 0;
    const auto pay_visits = [&] {
        const std::span<const CellVisit> due(visits.data(), std::exchange(waiting, 0));
        for (const CellVisit& visit : due) {
            const CellEntry* const first = table.entries(*visit.run).data();
            prefetch(first[0]);
            prefetch(first[CellEntry::group - 1]);
        }
        for (const CellVisit& visit : due)
            candidates.pour(table.entries(*visit.run), visit.asked, visit.region);
    };
    for (std::uint32_t region = 0; region < regions.size(); ++region) {
        if (!is_searchable(regions[region])) continue;
        const CellCoverage cover = grid.tiling(level).cover(regions[region]);
        if (table.is_wide(cover.range)) {
            candidates.pour(level, cover, region);
            continue;
        }
        cover.range.each([&](CellCoord at) {
            visits[waiting] = {&table.run(at), region, cover.in(at)};
            prefetch(*visits[waiting].run);
            if (++waiting == visits.size()) pay_visits();
        });
    }
    pay_visits();
    candidates.drain();
    return candidates.tested();
}

}  // namespace strata::detail
