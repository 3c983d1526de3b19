#pragma once

#include "base/index_map.hpp"
#include "base/paged_array.hpp"
#include "base/prefetch.hpp"
#include "cells/grid_levels.hpp"

#include <span>

namespace strata::detail {

// A view of an occupied cell, which lasts until entries come or go.
struct Cell {
    CellCoord at;
    std::span<const CellEntry> entries;
};

// The occupied cells of one level. A hash leads to blocks of four by four, so it stays small and neighbours
// share a lookup. A block names each cell's run of entries in one array.
class CellTable {
public:
    static constexpr std::uint32_t least_capacity = 4;

    // Where a cell's entries are. An empty one holds no room.
    struct Run {
        std::uint32_t first;
        std::uint32_t count : 25;
        std::uint32_t size_class : 5;
        std::uint32_t placed : 1;  // its entries are in `places_`

        std::uint32_t capacity() const { return least_capacity << size_class; }
    };
    static_assert(sizeof(Run) == 8, "MSVC packs bit-fields together only if their types are of one size");

    std::size_t cell_count() const { return cell_count_; }
    std::size_t entry_count() const { return entry_count_; }
    // The mean number of entries in an entry's cell: what a search there has to test.
    double crowding() const {
        return entry_count_ == 0 ? 0
                                 : static_cast<double>(sum_of_squares_) / static_cast<double>(entry_count_);
    }

    // Each takes constant time. A proxy is in at most two by two neighbouring cells.
    void add(CellCoord at, CellEntry entry);
    void remove(CellCoord at, Proxy proxy);
    void replace(CellCoord at, Proxy proxy, CellEntry entry);

    template <class Less> void sort(CellCoord at, const Less& less) {
        Run& run = run_at(at);
        std::ranges::sort(edit(run), less);
        run.placed = false;
    }

    // Finding a cell takes two reads that may each have to wait for memory, so they are two calls. The run of
    // an unoccupied cell is empty. A group may be read from any entry on. Neighbours share the first read.
    class Cursor {
    public:
        explicit Cursor(const CellTable& table) : table_(table) {}
        [[gnu::always_inline]] const Run& run(CellCoord at) {
            if (const std::uint64_t wanted = join_xy(block_of(at)); wanted != key_) {
                const std::uint32_t block = table_.index_.find(key_ = wanted);
                runs_ = block == none ? no_runs.data() : table_.blocks_[block].runs.data();
            }
            return runs_[within_block(at)];
        }

    private:
        static constexpr std::array<Run, 16> no_runs{};

        const CellTable& table_;
        std::uint64_t key_ = ~std::uint64_t{0};
        const Run* runs_ = no_runs.data();
    };
    std::span<const CellEntry> entries(const Run& run) const {
        return {entries_.data() + run.first, run.count};
    }

    // Calls fn(cell) for every occupied cell, neighbours mostly together.
    template <class Fn> void each_cell(const Fn& fn) const {
        for (std::uint32_t block = 0; block < blocks_.size(); ++block) {
            if (cell_count_ > few_enough_to_cache && block + 1 < blocks_.size()) {
                for (const Run& run : blocks_[block + 1].runs) prefetch(entries_[run.first]);
            }
            each_of_block(block, fn);
        }
    }

    // The same for those in a range. A wide one walks the blocks instead of looking for its cells.
    template <class Fn> void each_cell(const CellRange& range, const Fn& fn) const {
        if (!is_wide(range)) {
            Cursor cursor(*this);
            range.each([&](CellCoord at) {
                if (const Run& found = cursor.run(at); found.count > 0) fn(Cell{at, entries(found)});
            });
            return;
        }
        const CellRange blocks{block_of(range.first), block_of(range.last)};
        for (std::uint32_t block = 0; block < blocks_.size(); ++block) {
            if (!blocks.contains(sites_[block].at)) continue;
            each_of_block(block, [&](const Cell& cell) {
                if (range.contains(cell.at)) fn(cell);
            });
        }
    }
    bool is_wide(const CellRange& range) const { return range.cell_count() > size32(blocks_) + 16; }

private:
    static constexpr int block_side = 4;
    static constexpr std::size_t size_classes = 24;

    struct alignas(64) Block {
        std::array<Run, std::size_t{block_side} * block_side> runs{};
    };
    // What a lookup does not need of a block.
    struct Site {
        CellCoord at;
        unsigned occupied = 0;  // a bit for each cell
    };

    // Cell coordinates are never negative.
    static CellCoord block_of(CellCoord at) { return {at.x >> 2, at.y >> 2}; }
    static unsigned within_block(CellCoord at) { return static_cast<unsigned>((at.y & 3) << 2 | (at.x & 3)); }

    template <class Fn> void each_of_block(std::uint32_t block, const Fn& fn) const {
        for (unsigned cells = sites_[block].occupied; cells != 0; cells &= cells - 1) {
            const int cell = std::countr_zero(cells);
            const Run& run = blocks_[block].runs[static_cast<unsigned>(cell)];
            fn(Cell{sites_[block].at * block_side + CellCoord{cell & 3, cell >> 2}, entries(run)});
        }
    }

    Run& run_at(CellCoord at) { return blocks_[index_.find(join_xy(block_of(at)))].runs[within_block(at)]; }
    std::span<CellEntry> edit(const Run& run) { return {entries_.data() + run.first, run.count}; }

    void overwrite(CellCoord at, Run& run, Proxy proxy, CellEntry entry);
    std::uint32_t& place_of(CellCoord at, Proxy proxy);
    void remove_block(std::uint32_t block);
    void resize(Run& run, std::uint32_t size_class);
    std::uint32_t take_room(std::uint32_t size_class);
    void free_room(const Run& run);
    void repack(std::uint32_t extra);

    IndexMap index_;
    std::vector<Block> blocks_;
    std::vector<Site> sites_;         // by block
    std::vector<CellEntry> entries_;  // ends in a spare group
    // One more than where a free run of each size starts, or 0. Its first entry's proxy is the next such.
    std::array<std::uint32_t, size_classes> free_{};
    // By proxy: where its entries are in their runs, for runs too long to search.
    PagedArray<std::array<std::uint32_t, 4>> places_;
    std::size_t cell_count_ = 0;
    std::size_t entry_count_ = 0;
    std::uint64_t sum_of_squares_ = 0;  // of the cells' counts
};

}  // namespace strata::detail
