#include "cells/grid_pairs.hpp"

#include "base/scratch.hpp"
#include "cells/grid_search.hpp"

#include <cmath>

namespace strata::detail {
namespace {

// Finds the pairs within cells. A loop over one cell's few entries would end unpredictably, so it strings
// many cells together and takes each step for all of them.
class CellPairs {
public:
    static constexpr std::size_t longest_cell = 64;

    // NOLINTNEXTLINE(*-member-init): the buffers are written before they are read.
    CellPairs(const Grid& grid, std::vector<ProxyPair>& out) : grid_(grid), out_(out) {}

    // It copies whole groups, and the next cell overwrites the excess.
    void add(std::span<const CellEntry> cell) {
        if (count_ + cell.size() > capacity) finish();
        const std::size_t end = count_ + cell.size();
        for (std::size_t at = 0; at < cell.size(); at += group) {
            std::memcpy(&entries_[count_ + at], &cell[at], group * sizeof(CellEntry));
            std::fill_n(&cell_ends_[count_ + at], group, static_cast<std::uint16_t>(end));
        }
        count_ = end;
    }

    void finish() {
        const std::size_t count = std::exchange(count_, 0);
        const std::span<CellEntry> entries = std::span(entries_).first(count);
        if (grid_.size() > few_enough_to_cache) {
            for (const CellEntry entry : entries) grid_.prefetch_record(entry.proxy());
        }
        for (CellEntry& entry : entries) entry = {entry.proxy(), grid_.insets(entry), false};
        std::fill_n(&entries_[count], group, CellEntry{});

        std::size_t met = 0;
        for (std::size_t at = 0; at < count; ++at) {
            spaces_[met] = {at, later_ones_met(at)};
            met += spaces_[met].others != 0;
        }
        for (const Meetings& spaces : std::span(spaces_).first(met)) confirm(spaces);
    }

private:
    static constexpr std::size_t capacity = 512;
    static constexpr std::size_t group = CellEntry::group;

    struct Meetings {
        std::size_t one;
        std::uint64_t others;  // a bit for each of those that follow it
    };

    std::uint64_t later_ones_met(std::size_t one) const {
        const std::size_t later = cell_ends_[one] - one - 1;
        const auto test = [&](std::size_t first) -> std::uint64_t {
            return native::test_group(entries_[one].insets(), &entries_[one + 1 + first]).may_meet;
        };
        std::uint64_t mask = test(0);
        for (std::size_t first = group; first < later; first += group) mask |= test(first) << first;
        return mask & ((std::uint64_t{1} << later) - 1);
    }

    void confirm(const Meetings& spaces) {
        const CellEntry a = entries_[spaces.one];
        for (std::uint64_t mask = spaces.others; mask != 0; mask &= mask - 1) {
            const CellEntry b = entries_[spaces.one + 1 + static_cast<unsigned>(std::countr_zero(mask))];
            if (a.insets().surely_overlap(b.insets()) ||
                native::boxes_overlap(grid_.box(a.proxy()), grid_.box(b.proxy()))) {
                out_.push_back({a.proxy(), b.proxy()});
            }
        }
    }

    const Grid& grid_;
    std::vector<ProxyPair>& out_;
    std::size_t count_ = 0;
    std::array<CellEntry, capacity + group> entries_;
    std::array<std::uint16_t, capacity + group> cell_ends_;
    std::array<Meetings, capacity> spaces_;
};

// For an overfull cell. In order of their left edges, a box can meet only those that start before it ends.
std::size_t sweep_cell(const Grid& grid, std::span<const CellEntry> cell, std::vector<ProxyPair>& out) {
    struct Boxed {
        Rect box;
        CellEntry entry;
    };
    Scratch<Boxed> by_left;
    for (const CellEntry entry : cell) {
        if (!std::isnan(grid.box(entry.proxy()).min.x)) by_left.push_back({grid.box(entry.proxy()), entry});
    }
    // Each standard library would leave ties in an order of its own.
    std::ranges::sort(by_left, {},
                      [](const Boxed& boxed) { return std::pair(boxed.box.min.x, boxed.entry.proxy()); });
    std::size_t tested = 0;
    for (auto a = by_left.begin(); a != by_left.end(); ++a) {
        for (auto b = a + 1; b != by_left.end() && b->box.min.x < a->box.max.x; ++b, ++tested) {
            if (native::boxes_overlap(a->box, b->box) && !a->entry.insets().met_elsewhere(b->entry.insets()))
                out.push_back({a->entry.proxy(), b->entry.proxy()});
        }
    }
    return tested;
}

std::size_t pairs_within(const Grid& grid, std::size_t level, std::vector<ProxyPair>& out) {
    CellPairs pairs(grid, out);
    std::size_t tested = 0;
    grid.table(level).each_cell([&](const Cell& cell) {
        const std::size_t count = cell.entries.size();
        if (count > CellPairs::longest_cell) {
            tested += sweep_cell(grid, cell.entries, out);
        } else if (count > 1) {
            pairs.add(cell.entries);
            tested += count * (count - 1) / 2;
        }
    });
    pairs.finish();
    return tested;
}

// The boxes of one level, each once.
struct LevelBoxes {
    LevelBoxes(const Grid& grid, std::size_t level) {
        grid.table(level).each_cell([&](const Cell& cell) {
            for (const CellEntry entry : cell.entries) {
                if ((entry.insets().past() & Insets::past_start) != 0) continue;
                proxies.push_back(entry.proxy());
                boxes.push_back(grid.box(entry.proxy()));
            }
        });
    }

    std::size_t search(const Grid& grid, std::size_t level, std::vector<ProxyPair>& out) const {
        Scratch<SearchHit> finds;
        const std::size_t tested = search_many(grid, level, boxes, finds);
        for (const SearchHit& find : finds) out.push_back({proxies[find.region], find.proxy});
        return tested;
    }

    // About how many lookups that takes.
    std::int64_t cost_of_search(const Grid& grid, std::size_t level) const {
        const auto occupied = static_cast<std::int64_t>(grid.table(level).cell_count());
        std::int64_t cost = 0;
        for (const Rect& box : boxes) cost += std::min(grid.tiling(level).range(box).cell_count(), occupied);
        return cost;
    }

    Scratch<Proxy> proxies;
    Scratch<Rect> boxes;
};

// A coarse box looks into many fine cells and a fine box into few coarse ones, but there may be far more
// fine boxes.
std::size_t pairs_with_finer(const Grid& grid, std::size_t level, std::vector<ProxyPair>& out) {
    const LevelBoxes coarse(grid, level);
    std::size_t tested = 0;
    for (std::size_t finer = 0; finer < level; ++finer) {
        const auto fine_count = static_cast<std::int64_t>(grid.table(finer).entry_count());
        if (fine_count == 0) continue;
        tested += coarse.cost_of_search(grid, finer) < fine_count
                      ? coarse.search(grid, finer, out)
                      : LevelBoxes(grid, finer).search(grid, level, out);
    }
    return tested;
}

std::size_t brute_force(const Grid& grid, std::vector<ProxyPair>& out) {
    const Proxy count = grid.size();
    std::size_t tested = 0;
    for (Proxy a = 0; a < count; ++a) {
        const Rect box = grid.box(a);
        for (Proxy b = a + 1; b < count; ++b) {
            if (native::boxes_overlap(box, grid.box(b))) out.push_back({a, b});
        }
        tested += count - a - 1;
    }
    return tested;
}

}  // namespace

std::size_t find_overlapping_boxes(const Grid& grid, std::vector<ProxyPair>& out) {
    if (!grid.has_cells()) return brute_force(grid, out);

    std::size_t tested = 0;
    bool has_finer = false;
    for (std::size_t level = 0; level < grid.level_count(); ++level) {
        if (grid.table(level).cell_count() == 0) continue;
        tested += pairs_within(grid, level, out);
        if (std::exchange(has_finer, true)) tested += pairs_with_finer(grid, level, out);
    }
    return tested;
}

}  // namespace strata::detail
