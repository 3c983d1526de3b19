#include "cells/grid_pairs.hpp"

#include "base/scratch.hpp"
#include "geometry/vector.hpp"

#include <bit>
#include <limits>

namespace strata::detail {
namespace {

// Finds the pairs within one cell at a time, testing four boxes at once.
class CellPairs {
public:
    CellPairs(const Grid& grid, std::vector<ProxyPair>& out) : grid_(grid), out_(out) {}

    std::size_t find(std::span<const CellEntry> entries, Vec2 corner) {
        return entries.size() <= mask_width ? test_all(entries, corner) : sweep(entries, corner);
    }

private:
    using Mask = std::uint64_t;
    static constexpr std::size_t mask_width = 64;

    std::size_t test_all(std::span<const CellEntry> entries, Vec2 corner) {
        const std::size_t count = entries.size();
        const BoxColumns columns = gather(entries, corner);
        // For each way in which an entry can continue, the entries that share one with it.
        std::array<Mask, 4> met_elsewhere{};
        for (std::size_t at = 0; at < count; ++at) {
            met_elsewhere[CellEntry::from_left] |= Mask{entries[at].continues() & 1} << at;
            met_elsewhere[CellEntry::from_above] |= Mask{entries[at].continues() >> 1} << at;
        }
        met_elsewhere[3] = met_elsewhere[1] | met_elsewhere[2];

        for (std::size_t one = 0; one + 1 < count; ++one) {
            Mask mask = 0;
            for (std::size_t first = one + 1; first < count; first += 4) {
                mask |= Mask{native::meet_four(columns, one, first)} << first;
            }
            confirm(entries, one, 0, mask & ~met_elsewhere[entries[one].continues()]);
        }
        return count * (count - 1) / 2;
    }

    // In order of their left edges, a box can meet only those that start before it ends.
    std::size_t sweep(std::span<const CellEntry> entries, Vec2 corner) {
        by_left_.clear();
        for (const CellEntry entry : entries) {
            if (!std::isnan(grid_.box(entry.proxy()).min.x)) by_left_.push_back(entry);
        }
        std::ranges::sort(by_left_, {}, [&](CellEntry entry) { return grid_.box(entry.proxy()).min.x; });
        const std::size_t count = by_left_.size();
        const BoxColumns columns = gather(by_left_, corner);
        std::size_t tested = 0;
        for (std::size_t one = 0; one + 1 < count; ++one) {
            for (std::size_t first = one + 1; columns.min_x[first] <= columns.max_x[one]; first += 4) {
                confirm(by_left_, one, first, native::meet_four(columns, one, first));
                tested += std::min<std::size_t>(4, count - first);
            }
        }
        return tested;
    }

    // Four boxes that meet nothing follow the last, so that a test may run past the end.
    BoxColumns gather(std::span<const CellEntry> entries, Vec2 corner) {
        const std::size_t stride = entries.size() + 4;
        if (floats_.size() < 4 * stride) floats_.resize(4 * stride);
        float* const start = floats_.data();
        const BoxColumns columns{start, start + stride, start + 2 * stride, start + 3 * stride};
        for (std::size_t at = 0; at < entries.size(); ++at) {
            const Rect box = shifted(grid_.box(entries[at].proxy()), -corner);
            columns.min_x[at] = static_cast<float>(box.min.x);
            columns.min_y[at] = static_cast<float>(box.min.y);
            columns.max_x[at] = static_cast<float>(box.max.x);
            columns.max_y[at] = static_cast<float>(box.max.y);
        }
        std::fill_n(columns.min_x + entries.size(), 4, std::numeric_limits<float>::quiet_NaN());
        return columns;
    }

    void confirm(std::span<const CellEntry> entries, std::size_t one, std::size_t first, Mask mask) {
        const CellEntry a = entries[one];
        for (; mask != 0; mask &= mask - 1) {
            const CellEntry b = entries[first + static_cast<unsigned>(std::countr_zero(mask))];
            // If both continue from the same side, they are also together in the cell there.
            if ((a.continues() & b.continues()) != 0) continue;
            if (native::boxes_overlap(grid_.box(a.proxy()), grid_.box(b.proxy())))
                out_.push_back({a.proxy(), b.proxy()});
        }
    }

    const Grid& grid_;
    std::vector<ProxyPair>& out_;
    Scratch<float> floats_;
    Scratch<CellEntry> by_left_;
};

// Each box of one level searches another.
std::size_t pairs_across(const Grid& grid, std::size_t searching, std::size_t searched,
                         std::vector<ProxyPair>& out) {
    const CellTable& table = grid.table(searching);
    std::size_t tested = 0;
    for (const Cell& cell : table.cells()) {
        for (const CellEntry entry : table.entries(cell)) {
            if (entry.continues() != 0) continue;
            tested += grid.search_level(searched, grid.box(entry.proxy()),
                                        [&](Proxy other) { out.push_back({entry.proxy(), other}); });
        }
    }
    return tested;
}

// A coarse box looks into many fine cells and a fine box into few coarse ones, but there may be far more
// fine boxes.
bool coarse_should_search(const Grid& grid, std::size_t fine, std::size_t coarse) {
    const double cells_covered = std::ldexp(1.0, 4 * static_cast<int>(coarse - fine) - 2);
    const double cells_each = std::min(cells_covered, static_cast<double>(grid.table(fine).cells().size()));
    return cells_each * static_cast<double>(grid.table(coarse).entry_count()) <
           static_cast<double>(grid.table(fine).entry_count());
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

    CellPairs within(grid, out);
    std::size_t tested = 0;
    for (std::size_t level = 0; level < grid.level_count(); ++level) {
        const CellTable& table = grid.table(level);
        if (table.cells().empty()) continue;
        for (const Cell& cell : table.cells()) {
            if (cell.count > 1)
                tested += within.find(table.entries(cell), grid.tiling(level).corner(cell.at));
        }
        for (std::size_t finer = 0; finer < level; ++finer) {
            tested += coarse_should_search(grid, finer, level) ? pairs_across(grid, level, finer, out)
                                                               : pairs_across(grid, finer, level, out);
        }
    }
    return tested;
}

}  // namespace strata::detail
