#include "cells/cell_table.hpp"

namespace strata::detail {
namespace {

// Up to this many entries, searching for one beats keeping track of where each is.
constexpr std::uint32_t longest_search = 128;

}  // namespace

void CellTable::add(CellCoord at, CellEntry entry) {
    std::uint32_t block = index_.find(join_xy(block_of(at)));
    if (block == none) {
        block = size32(blocks_);
        blocks_.emplace_back();
        sites_.push_back({block_of(at)});
        index_.set(join_xy(block_of(at)), block);
    }
    Run& run = blocks_[block].runs[within_block(at)];
    if (run.count == 0) {
        run = {take_room(0), 0, 0, false};
        sites_[block].occupied |= 1U << within_block(at);
        ++cell_count_;
    } else if (run.count == run.capacity()) {
        resize(run, run.size_class + 1U);
    }
    entries_[run.first + run.count] = entry;
    if (run.placed) place_of(at, entry.proxy()) = run.count;
    sum_of_squares_ += 2U * run.count + 1;
    ++run.count;
    ++entry_count_;
}

void CellTable::remove(CellCoord at, Proxy proxy) {
    const std::uint32_t block = index_.find(join_xy(block_of(at)));
    Run& run = blocks_[block].runs[within_block(at)];
    overwrite(at, run, proxy, entries(run).back());
    --run.count;
    --entry_count_;
    sum_of_squares_ -= 2U * run.count + 1;

    if (run.count == 0) {
        free_room(run);
        run = {};
        --cell_count_;
        sites_[block].occupied &= ~(1U << within_block(at));
        if (sites_[block].occupied == 0) remove_block(block);
    } else if (run.count * 4U < run.capacity()) {  // so low that a cell on the edge does not swing
        resize(run, run.size_class - 1U);
    }
}

void CellTable::replace(CellCoord at, Proxy proxy, CellEntry entry) {
    overwrite(at, run_at(at), proxy, entry);
}

void CellTable::overwrite(CellCoord at, Run& run, Proxy proxy, CellEntry entry) {
    if (!run.placed && run.count <= longest_search) {
        *std::ranges::find_if(edit(run), [=](CellEntry old) { return old.proxy() == proxy; }) = entry;
        return;
    }
    if (!run.placed) {
        for (std::uint32_t place = 0; place < run.count; ++place)
            place_of(at, entries(run)[place].proxy()) = place;
        run.placed = true;
    }
    const std::uint32_t place = place_of(at, proxy);
    edit(run)[place] = entry;
    place_of(at, entry.proxy()) = place;
}

// A proxy's cells are neighbours, so whether their coordinates are odd tells them apart.
std::uint32_t& CellTable::place_of(CellCoord at, Proxy proxy) {
    places_.make_page(proxy);
    return places_[proxy][static_cast<unsigned>((at.y & 1) << 1 | (at.x & 1))];
}

void CellTable::remove_block(std::uint32_t block) {
    index_.set(join_xy(sites_.back().at), block);
    index_.erase(join_xy(sites_[block].at));
    blocks_[block] = blocks_.back();
    sites_[block] = sites_.back();
    blocks_.pop_back();
    sites_.pop_back();
}

void CellTable::resize(Run& run, std::uint32_t size_class) {
    const std::uint32_t first = take_room(size_class);
    std::ranges::copy(entries(run), entries_.begin() + first);
    free_room(run);
    run.first = first;
    run.size_class = size_class & 31;
}

// It may move every run.
std::uint32_t CellTable::take_room(std::uint32_t size_class) {
    if (std::uint32_t& next = free_[size_class]; next != 0)
        return std::exchange(next, entries_[next - 1].proxy()) - 1;
    const std::uint32_t capacity = least_capacity << size_class;
    if (entries_.size() + capacity > entries_.capacity()) repack(capacity);
    entries_.resize(entries_.size() + capacity);
    return size32(entries_) - CellEntry::group - capacity;
}

void CellTable::free_room(const Run& run) {
    entries_[run.first] = {std::exchange(free_[run.size_class], run.first + 1), {}, false};
}

// Growing copies everything anyway, so it drops the free runs and puts neighbours side by side.
void CellTable::repack(std::uint32_t extra) {
    std::size_t used = extra + CellEntry::group;
    for (const Block& block : blocks_) {
        for (const Run& run : block.runs) used += run.count > 0 ? run.capacity() : 0;
    }
    std::vector<CellEntry> packed;
    constexpr std::size_t least = 256;
    packed.reserve(std::max({used + used / 2, entries_.capacity(), least}));
    for (Block& block : blocks_) {
        for (Run& run : block.runs) {
            if (run.count == 0) continue;
            const auto first = entries_.begin() + std::exchange(run.first, size32(packed));
            packed.insert(packed.end(), first, first + run.capacity());
        }
    }
    packed.resize(packed.size() + CellEntry::group);
    entries_ = std::move(packed);
    free_ = {};
}

}  // namespace strata::detail
