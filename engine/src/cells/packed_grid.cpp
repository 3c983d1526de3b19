#include "cells/packed_grid.hpp"

#include "base/each_passing.hpp"
#include "base/scratch.hpp"

#include <cmath>
#include <numeric>

namespace strata::detail {
namespace {

constexpr std::uint32_t entry_group = CellEntry::group;
// So few boxes share one cell, as does all that is left on the last level.
constexpr std::size_t few_boxes = 8, most_levels = 16;
// From so many entries on, sorting a bucket's boxes beats testing all against all.
constexpr std::uint32_t overfull = 256;

unsigned first_bits(std::uint32_t count) {
    return (1U << std::min(count, entry_group)) - 1;
}

// Appends candidates whose boxes overlap. It takes each step for many, since which do is a coin toss.
class PairSieve {
public:
    // NOLINTNEXTLINE(*-member-init): the buffers are written before they are read.
    PairSieve(std::span<const Rect> boxes, std::vector<ProxyPair>& out) : boxes_(boxes), out_(out) {}

    // `mask` has a bit for each of a group of entries that the first may meet.
    void add(const CellEntry* one, const CellEntry* group, unsigned mask) {
        meetings_[count_] = {group, one->proxy(), mask};
        count_ += mask != 0;
        if (count_ == meetings_.size()) finish();
    }

    void finish() {
        std::size_t count = 0;
        for (const Meeting& meeting : std::span(meetings_).first(std::exchange(count_, 0))) {
            for (unsigned mask = meeting.mask; mask != 0; mask &= mask - 1)
                pairs_[count++] = {meeting.one, meeting.group[std::countr_zero(mask)].proxy()};
        }
        const auto overlaps = [boxes = boxes_](ProxyPair pair) {
            return native::boxes_overlap(boxes[pair.a], boxes[pair.b]);
        };
        append_passing(std::span<const ProxyPair>(pairs_.data(), count), overlaps, out_);
    }

private:
    struct Meeting {
        const CellEntry* group;
        Proxy one;
        unsigned mask;
    };
    static constexpr std::size_t capacity = 128;

    std::span<const Rect> boxes_;
    std::vector<ProxyPair>& out_;
    std::size_t count_ = 0;
    std::array<Meeting, capacity> meetings_;
    std::array<ProxyPair, capacity * entry_group> pairs_;
};

}  // namespace

void PackedGrid::build(std::span<const Rect> boxes) {
    boxes_ = boxes;
    Scratch<Proxy> rest;
    rest.resize(boxes.size());
    std::iota(rest.begin(), rest.end(), 0);
    for (level_count_ = 0; !rest.empty(); ++level_count_) {
        if (level_count_ == levels_.size()) levels_.emplace_back();
        Level& level = levels_[level_count_];
        make_room(level.members, rest.size());
        level.members.assign(rest.begin(), rest.end());
        const auto cell_side = [&](int axis) {
            const auto side = [&](std::uint32_t at) { return boxes[rest[at]].size()[axis]; };
            return std::clamp(2.25 * upper_quartile(rest.size(), side), 0.75, 1e300);
        };
        const bool is_last = rest.size() <= few_boxes || level_count_ + 1 == most_levels;
        level.tiling = is_last ? GridLevel() : GridLevel({cell_side(0), cell_side(1)});
        rest.clear();
        fill(level, rest);
    }
}

// A box is in one, two or four cells, at random. Both passes therefore go through all four, and count those
// that it is not in as nothing.
void PackedGrid::fill(Level& level, std::vector<Proxy>& too_large) const {
    // Two cells of one bucket are then too far apart for their boxes to overlap.
    const auto bucket_count = std::bit_ceil(std::max<std::uint32_t>(size32(level.members), 64));
    const std::uint32_t mask = level.mask = bucket_count - 1;
    const std::uint32_t stride = level.row_stride = (1U << std::countr_zero(bucket_count) / 2) * 5 / 4 | 1;
    resize_with_room(level.buckets, bucket_count);
    std::ranges::fill(level.buckets, Bucket{});
    Bucket* const buckets = level.buckets.data();

    struct Spot {
        std::uint32_t bucket;  // of the top left cell
        Insets sides;
        std::uint32_t wide, tall;
    };
    Scratch<Spot> spots;
    spots.resize(level.members.size());
    std::size_t count = 0;
    const GridLevel tiling = level.tiling;
    for (const Proxy proxy : level.members) {
        const CellCoverage cover = tiling.cover(boxes_[proxy]);
        const auto wide = static_cast<std::uint32_t>(cover.range.last.x - cover.range.first.x);
        const auto tall = static_cast<std::uint32_t>(cover.range.last.y - cover.range.first.y);
        if ((wide | tall) > 1) {
            too_large.push_back(proxy);
            continue;
        }
        const std::uint32_t bucket = level.bucket_of(cover.range.first);
        spots[count] = {bucket, cover.sides, wide, tall};
        level.members[count++] = proxy;
        buckets[bucket].end += 1;
        buckets[(bucket + 1) & mask].end += wide;
        buckets[(bucket + stride) & mask].end += tall;
        buckets[(bucket + stride + 1) & mask].end += wide & tall;
    }
    level.members.resize(count);

    std::uint32_t total = 0;
    std::size_t occupied = 0;
    for (Bucket& bucket : level.buckets) {
        occupied += bucket.end != 0;
        bucket.first = bucket.end = total += bucket.end;
    }
    level.occupied = occupied;
    resize_with_room(level.entries, total + entry_group);
    resize_with_room(level.followers, total + 1);
    CellEntry* const entries = level.entries.data();
    std::uint32_t* const followers = level.followers.data();
    for (std::size_t at = 0; at < count; ++at) {
        const Spot spot = spots[at];
        const Proxy proxy = level.members[at];
        const auto put = [&](std::uint32_t offset, std::uint32_t is_in, std::uint32_t past) {
            Bucket& bucket = buckets[(spot.bucket + offset) & mask];
            const std::uint32_t first = bucket.first -= is_in;
            const std::uint32_t place = total + (first - total) * is_in;
            followers[place] = bucket.end - first - 1;
            entries[place] = {proxy, spot.sides.going(past), false};
        };
        const std::uint32_t right = spot.wide * Insets::past_right, down = spot.tall * Insets::past_bottom;
        put(0, 1, right | down);
        put(1, spot.wide, Insets::past_left | down);
        put(stride, spot.tall, right | Insets::past_top);
        put(stride + 1, spot.wide & spot.tall, Insets::past_start);
    }
    level.followers.pop_back();
}

std::size_t PackedGrid::cell_count() const {
    std::size_t count = 0;
    for (const Level& level : levels()) count += level.occupied;
    return count;
}

std::size_t PackedGrid::find_pairs(std::vector<ProxyPair>& out, std::size_t most) const {
    std::size_t tested = 0;
    for (std::size_t at = 0; at < level_count_; ++at) {
        tested += pairs_within(levels_[at], out, most);
        for (const Level& finer : levels().first(at)) tested += pairs_between(finer, levels_[at], out, most);
    }
    return tested;
}

// One loop over all entries, since one over each bucket's few would end unpredictably.
std::size_t PackedGrid::pairs_within(const Level& level, std::vector<ProxyPair>& out,
                                     std::size_t most) const {
    PairSieve sieve(boxes_, out);
    std::size_t tested = 0;
    for (std::size_t at = 0; at < level.followers.size() && out.size() <= most; ++at) {
        const CellEntry* const one = &level.entries[at];
        const std::uint32_t later = level.followers[at];
        if (later >= overfull) {
            tested += sweep({one, later + 1}, out, most);
            at += later;
            continue;
        }
        tested += later;
        std::uint32_t done = 0;
        do {
            const CellEntry* const group = one + 1 + done;
            sieve.add(one, group,
                      native::test_group(one->insets(), group).may_meet & first_bits(later - done));
        } while ((done += entry_group) < later);
    }
    sieve.finish();
    return tested;
}

// In order of their left edges, a box can meet only those that start before it ends.
std::size_t PackedGrid::sweep(std::span<const CellEntry> bucket, std::vector<ProxyPair>& out,
                              std::size_t most) const {
    struct Boxed {
        Rect box;
        CellEntry entry;
    };
    Scratch<Boxed> by_left;
    for (const CellEntry entry : bucket) {
        if (!std::isnan(boxes_[entry.proxy()].min.x)) by_left.push_back({boxes_[entry.proxy()], entry});
    }
    // Each standard library would leave ties in an order of its own.
    std::ranges::sort(by_left, {},
                      [](const Boxed& boxed) { return std::pair(boxed.box.min.x, boxed.entry.proxy()); });
    std::size_t tested = 0;
    for (auto a = by_left.begin(); a != by_left.end() && out.size() <= most; ++a) {
        for (auto b = a + 1; b != by_left.end() && b->box.min.x < a->box.max.x; ++b, ++tested) {
            if (native::boxes_overlap(a->box, b->box) && !a->entry.insets().met_elsewhere(b->entry.insets()))
                out.push_back({a->entry.proxy(), b->entry.proxy()});
        }
    }
    return tested;
}

// A coarse box looks into many fine cells and a fine box into few coarse ones, but there may be far more
// fine boxes.
std::size_t PackedGrid::pairs_between(const Level& fine, const Level& coarse, std::vector<ProxyPair>& out,
                                      std::size_t most) const {
    const auto cost = [this](const Level& askers, const Level& searched) {
        const auto cells = [&](std::uint32_t at) {
            return static_cast<double>(
                std::min<std::int64_t>(searched.tiling.range(boxes_[askers.members[at]]).cell_count(),
                                       std::ssize(searched.members)));
        };
        return static_cast<double>(askers.members.size()) * upper_quartile(askers.members.size(), cells);
    };
    const bool coarse_asks = cost(coarse, fine) < cost(fine, coarse);
    std::size_t tested = 0;
    for (const Proxy asker : (coarse_asks ? coarse : fine).members) {
        if (out.size() <= most) tested += search(coarse_asks ? fine : coarse, boxes_[asker], asker, out);
    }
    return tested;
}

std::size_t PackedGrid::search(std::span<const Rect> regions, std::vector<ProxyPair>& out,
                               std::size_t most) const {
    std::size_t tested = 0;
    for (const Level& level : levels()) {
        for (Proxy asker = 0; asker < regions.size() && out.size() <= most; ++asker)
            tested += search(level, regions[asker], asker, out);
    }
    return tested;
}

std::size_t PackedGrid::search(const Level& level, const Rect& region, Proxy asker,
                               std::vector<ProxyPair>& out) const {
    if (!is_searchable(region)) return 0;
    const CellCoverage cover = level.tiling.cover(region);
    // Looking into a cell takes about as long as testing four boxes.
    if (cover.range.cell_count() >= std::ssize(level.members) / 4) {
        for (const Proxy proxy : level.members) {
            if (native::boxes_overlap(boxes_[proxy], region)) out.push_back({asker, proxy});
        }
        return level.members.size();
    }
    // A wide region may come upon a bucket twice, and then takes only the boxes that are truly in the cell.
    const CellCoord extra = cover.range.last - cover.range.first;
    const bool may_fold = std::max(extra.x, extra.y) > 2;
    const auto is_own = [&](Proxy proxy, CellCoord at) {
        const CellCoord first = level.tiling.range(boxes_[proxy]).first;
        return at.x == std::max(first.x, cover.range.first.x) &&
               at.y == std::max(first.y, cover.range.first.y);
    };
    std::size_t tested = 0;
    cover.range.each([&](CellCoord at) {
        const Bucket bucket = level.buckets[level.bucket_of(at)];
        tested += bucket.end - bucket.first;
        for (std::uint32_t first = bucket.first; first < bucket.end; first += entry_group) {
            const CellEntry* const group = &level.entries[first];
            unsigned mask = native::test_group(cover.in(at), group).may_meet & first_bits(bucket.end - first);
            for (; mask != 0; mask &= mask - 1) {
                const Proxy proxy = group[std::countr_zero(mask)].proxy();
                if (native::boxes_overlap(boxes_[proxy], region) && (!may_fold || is_own(proxy, at)))
                    out.push_back({asker, proxy});
            }
        }
    });
    return tested;
}

}  // namespace strata::detail
