#pragma once

#include "cells/cell_levels.hpp"

namespace strata::detail {

// A box whose insets meet those of a searching one.
struct Candidate {
    Proxy proxy;
    std::uint32_t asker;  // for the caller to tell its searches apart
    Insets insets, asked;

    // Whether it overlaps the searching box.
    template <class Cells> bool overlaps(const Cells& grid, const Rect& box) const {
        return insets.surely_overlap(asked) || native::boxes_overlap(grid.box(proxy), box);
    }
};

// Lets through the entries of cells that may meet a box, and calls fn(candidate) for them in batches. Whether
// any of a cell's do is a coin toss, so nothing branches on it, and many cells' reads are under way at once.
template <class Cells, class Fn> class CandidateFilter {
public:
    // NOLINTNEXTLINE(*-member-init): clearing the buffer would cost more than most searches.
    CandidateFilter(const Cells& grid, const Fn& fn, bool reads_boxes = false)
        : grid_(grid), fn_(fn), reads_boxes_(reads_boxes) {}

    // The entries are a CellTable's, and may be none.
    void pour(std::span<const CellEntry> entries, Insets asked, std::uint32_t asker = 0) {
        std::size_t first = 0;
        do {
            const unsigned present =
                (1U << std::min<std::size_t>(entries.size() - first, CellEntry::group)) - 1;
            const OverlapMask test = native::test_group(asked, entries.data() + first);
            passed_[count_] = {entries.data() + first, test.may_meet & present, asked, asker};
            count_ += (test.may_meet & present) != 0;
            tested_ += bits_in_byte[present & ~test.met_elsewhere];
            if (count_ == passed_.size()) drain();
        } while ((first += CellEntry::group) < entries.size());
    }

    void pour(std::size_t level, const CellCoverage& cover, std::uint32_t asker = 0) {
        grid_.table(level).each_cell(cover.range,
                                     [&](const Cell& cell) { pour(cell.entries, cover.in(cell.at), asker); });
    }

    // Hands over those that are waiting.
    void drain() {
        const std::span<const Group> waiting(passed_.data(), std::exchange(count_, 0));
        prefetch_records(waiting);
        for (const Group& group : waiting) {
            for (unsigned mask = group.mask; mask != 0; mask &= mask - 1) {
                const CellEntry entry = group.entries[std::countr_zero(mask)];
                const Insets insets = entry.loose() ? grid_.insets(entry) : entry.insets();
                if (insets.may_meet(group.asked))
                    fn_(Candidate{entry.proxy(), group.asker, insets, group.asked});
            }
        }
    }

    // How many boxes it has been given, each once for a search.
    std::size_t tested() const { return tested_; }

private:
    // Plain x86-64 has no instruction for this.
    static constexpr auto bits_in_byte = [] {
        std::array<std::uint8_t, 256> counts{};
        for (unsigned byte = 0; byte < counts.size(); ++byte)
            counts[byte] = static_cast<std::uint8_t>(std::popcount(byte));
        return counts;
    }();

    struct Group {
        const CellEntry* entries;
        unsigned mask;
        Insets asked;
        std::uint32_t asker;
    };

    // Few groups have more than two.
    void prefetch_records(std::span<const Group> groups) const {
        for (const Group& group : groups) {
            const Proxy first = group.entries[std::countr_zero(group.mask)].proxy();
            const Proxy last = group.entries[std::bit_width(group.mask) - 1].proxy();
            grid_.prefetch_record(first);
            grid_.prefetch_record(last);
            if (!reads_boxes_) continue;
            grid_.prefetch_box(first);
            grid_.prefetch_box(last);
        }
    }

    const Cells& grid_;
    const Fn& fn_;
    const bool reads_boxes_;  // `fn` does, of most candidates
    std::size_t count_ = 0;
    std::size_t tested_ = 0;
    std::array<Group, 64> passed_;
};

}  // namespace strata::detail
