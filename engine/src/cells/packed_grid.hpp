#pragma once

#include "base/ids.hpp"
#include "cells/grid_levels.hpp"

#include <span>
#include <vector>

namespace strata::detail {

struct ProxyPair {
    Proxy a, b;
};

// Boxes that are put into cells all at once, by a counting sort, and then do not change. A proxy is an index
// among the boxes. The cells fold onto a fixed number of buckets, so nothing is hashed or looked up. Each
// level has cells that suit most of the boxes that were too large for the one before.
class PackedGrid {
public:
    // The boxes must stay as they are, and where they are, while it is used.
    void build(std::span<const Rect> boxes);

    // Both return how many boxes they tested, and give up once the list is longer than `most`. The first
    // appends each overlapping pair once, in no order.
    std::size_t find_pairs(std::vector<ProxyPair>& out, std::size_t most = SIZE_MAX) const;
    // Appends the index of a region with each box that it overlaps.
    std::size_t search(std::span<const Rect> regions, std::vector<ProxyPair>& out,
                       std::size_t most = SIZE_MAX) const;

    std::size_t cell_count() const;

private:
    struct Bucket {
        std::uint32_t first, end;
    };
    struct Level {
        GridLevel tiling;
        std::uint32_t row_stride = 0;
        std::uint32_t mask = 0;
        std::size_t occupied = 0;
        std::vector<Proxy> members;
        std::vector<Bucket> buckets;
        std::vector<CellEntry> entries;        // ends in a spare group
        std::vector<std::uint32_t> followers;  // by entry: how many come after it in its bucket

        std::uint32_t bucket_of(CellCoord at) const {
            return (static_cast<std::uint32_t>(at.x) + static_cast<std::uint32_t>(at.y) * row_stride) & mask;
        }
    };

    void fill(Level& level, std::vector<Proxy>& too_large) const;
    std::size_t pairs_within(const Level& level, std::vector<ProxyPair>& out, std::size_t most) const;
    std::size_t pairs_between(const Level& fine, const Level& coarse, std::vector<ProxyPair>& out,
                              std::size_t most) const;
    std::size_t sweep(std::span<const CellEntry> bucket, std::vector<ProxyPair>& out, std::size_t most) const;
    std::size_t search(const Level& level, const Rect& region, Proxy asker,
                       std::vector<ProxyPair>& out) const;
    std::span<const Level> levels() const { return std::span(levels_).first(level_count_); }

    std::span<const Rect> boxes_;
    std::vector<Level> levels_;  // those past the count keep their memory
    std::size_t level_count_ = 0;
};

// What three quarters of `value(index)` do not exceed, going by a sample that no pattern in the indices'
// order misleads. NaN counts as 0.
template <class Value> double upper_quartile(std::size_t count, const Value& value) {
    constexpr std::uint32_t golden_ratio = 0x9E37'79B9;
    std::array<double, 32> values{};
    const std::span sample = std::span(values).first(std::clamp<std::size_t>(count, 1, values.size()));
    for (std::uint32_t at = 0; at < std::min(count, sample.size()); ++at) {
        const std::uint32_t share = at * golden_ratio;
        sample[at] =
            std::max(0.0, value(count == sample.size() ? at : high_half(std::uint64_t{share} * count)));
    }
    const auto quartile = sample.begin() + std::ssize(sample) * 3 / 4;
    std::ranges::nth_element(sample, quartile);
    return *quartile;
}

}  // namespace strata::detail
