#include "cells/kept_pairs.hpp"

#include "base/bucket_sort.hpp"
#include "base/counting_sort.hpp"
#include "base/each_passing.hpp"
#include "base/prefetch.hpp"

namespace strata::detail {
namespace {

// Each proxy's place in the order of the keys.
void rank_by_key(const Grid& grid, Scratch<std::uint32_t>& ranks) {
    Scratch<std::pair<InstanceKey, Proxy>> order;
    order.resize(grid.size());
    for (Proxy proxy = 0; proxy < grid.size(); ++proxy) order[proxy] = {grid.key(proxy), proxy};
    bucket_sort(order, [](const auto& entry) { return static_cast<double>(entry.first); });
    ranks.resize(order.size());
    for (std::uint32_t rank = 0; rank < order.size(); ++rank) ranks[order[rank].second] = rank;
}

// Stable. `rank(pair)` is less than `count`.
template <class Rank>
void sort_by_rank(std::span<const ProxyPair> pairs, std::size_t count, const Rank& rank,
                  std::span<ProxyPair> out) {
    Scratch<std::uint32_t> ends;
    ends.resize(count + 1);
    counting_sort(pairs, rank, ends, out.data());
}

}  // namespace

std::size_t KeptPairs::find(const Grid& a, const Grid& b, bool by_key, std::vector<ProxyPair>& out) {
    const bool within = &a == &b;
    std::size_t tested = prepare_next(a, b, by_key);
    Scratch<Proxy> strays_a, strays_b;
    bool is_cut = now_.a.follow(a.boxes(), strays_a);
    if (!within) is_cut = now_.b.follow(b.boxes(), strays_b) || is_cut;

    if (now_.a.is_spent() || (!within && now_.b.is_spent())) {
        tested += start_again(a, b, by_key);
        strays_a.clear();
        strays_b.clear();
    } else if (is_cut) {
        now_.drop_missing(a, b);
    }
    if (by_key && !now_.is_sorted) now_.sort_by_key(a, b);

    const auto overlaps = [boxes_a = a.boxes().data(), boxes_b = b.boxes().data()](ProxyPair pair) {
        return native::boxes_overlap(boxes_a[pair.a], boxes_b[pair.b]);
    };
    append_passing(std::span<const ProxyPair>(now_.pairs), overlaps, out);
    tested += now_.pairs.size();
    if (strays_a.empty() && strays_b.empty()) return tested;
    const std::size_t for_strays = find_strays(a, b, strays_a, strays_b, out);
    now_.a.charge(for_strays, now_.tested);
    return tested + for_strays;
}

// Fat boxes are copies, so the grids may change between the steps.
std::size_t KeptPairs::prepare_next(const Grid& a, const Grid& b, bool by_key) {
    constexpr Proxy many = 4096;
    constexpr double steps = 4;
    const bool within = &a == &b;
    if (step_ == Step::index || step_ == Step::gather) {
        next_.a.grow_older();
        next_.b.grow_older();
    }
    switch (std::exchange(step_, Step::none)) {
    case Step::none:
        if (std::max(a.size(), b.size()) >= many &&
            (now_.a.is_ending_within(steps) || now_.b.is_ending_within(steps))) {
            next_.fit(now_, a, b);
            step_ = Step::index;
        }
        break;
    case Step::index:
        next_.indexed(within).index();
        step_ = Step::gather;
        break;
    case Step::gather:
        if (!next_.gather(within, by_key, FatBoxes::most_kept(std::max(a.size(), b.size()))))
            return start_again(a, b, by_key);
        step_ = Step::take_over;
        return next_.tested;
    case Step::take_over: std::swap(now_, next_);
    }
    return 0;
}

std::size_t KeptPairs::start_again(const Grid& a, const Grid& b, bool by_key) {
    const bool within = &a == &b;
    step_ = Step::none;
    now_.fit(now_, a, b);
    if (!now_.gather(within, by_key, FatBoxes::most_kept(std::max(a.size(), b.size())))) {
        now_.a.make_thin(a.boxes());
        if (!within) now_.b.make_thin(b.boxes());
        now_.gather(within, by_key, SIZE_MAX);
    }
    return now_.tested;
}

void KeptPairs::Generation::fit(const Generation& last, const Grid& grid_a, const Grid& grid_b) {
    a.fit(last.a, grid_a.boxes(), last.pairs.size());
    if (&grid_a != &grid_b) b.fit(last.b, grid_b.boxes(), last.pairs.size());
}

// The side that the other searches.
FatBoxes& KeptPairs::Generation::indexed(bool within) {
    return within || a.boxes().size() > b.boxes().size() ? a : b;
}

bool KeptPairs::Generation::gather(bool within, bool by_key, std::size_t most) {
    pairs.clear();
    is_sorted = false;
    if (within) {
        tested = a.index().find_pairs(pairs, most);
    } else if (&indexed(within) == &b) {
        tested = b.index().search(a.boxes(), pairs, most);
    } else {
        tested = a.index().search(b.boxes(), pairs, most);
        for (ProxyPair& pair : pairs) std::swap(pair.a, pair.b);
    }
    if (pairs.size() > most) return false;
    // Where the boxes outgrow the cache, each search then reads one side of them from front to back.
    if (!by_key && a.boxes().size() > few_enough_to_cache) {
        Scratch<ProxyPair> unsorted;
        make_room(unsorted, pairs.size());
        unsorted.assign(pairs.begin(), pairs.end());
        sort_by_rank(unsorted, a.boxes().size(), [](ProxyPair pair) { return pair.a; }, pairs);
    }
    return true;
}

void KeptPairs::Generation::drop_missing(const Grid& grid_a, const Grid& grid_b) {
    std::erase_if(pairs, [&](ProxyPair pair) { return pair.a >= grid_a.size() || pair.b >= grid_b.size(); });
}

void KeptPairs::Generation::sort_by_key(const Grid& grid_a, const Grid& grid_b) {
    is_sorted = true;
    Scratch<std::uint32_t> ranks_a, ranks_b;
    rank_by_key(grid_a, ranks_a);
    if (&grid_a != &grid_b) {
        rank_by_key(grid_b, ranks_b);
    } else {
        for (ProxyPair& pair : pairs) {
            const Proxy swap = (pair.a ^ pair.b) * Proxy{ranks_a[pair.b] < ranks_a[pair.a]};
            pair = {pair.a ^ swap, pair.b ^ swap};
        }
    }
    Scratch<ProxyPair> halfway;
    halfway.resize(pairs.size());
    const std::span<const std::uint32_t> second = &grid_a == &grid_b ? ranks_a : ranks_b;
    sort_by_rank(pairs, second.size(), [&](ProxyPair pair) { return second[pair.b]; }, halfway);
    sort_by_rank(halfway, ranks_a.size(), [&](ProxyPair pair) { return ranks_a[pair.a]; }, pairs);
}

// Each stray searches for the others that are in their fat boxes, and then the strays search each other.
std::size_t KeptPairs::find_strays(const Grid& a, const Grid& b, std::span<const Proxy> strays_a,
                                   std::span<const Proxy> strays_b, std::vector<ProxyPair>& out) {
    const bool within = &a == &b;
    FatBoxes& fat_b = within ? now_.a : now_.b;
    const auto add_unless_kept = [&](ProxyPair pair) {
        if (pair.b >= fat_b.boxes().size() || !now_.a.overlaps(pair.a, fat_b.boxes()[pair.b]))
            out.push_back(pair);
    };
    Scratch<Rect> boxes_a, boxes_b;
    for (const Proxy proxy : strays_a) boxes_a.push_back(a.box(proxy));
    for (const Proxy proxy : strays_b) boxes_b.push_back(b.box(proxy));

    std::size_t tested = 0;
    Scratch<ProxyPair> found;
    const auto search = [&](std::span<const Rect> regions, const Grid& grid, FatBoxes& fat, const auto& add) {
        if (!regions.empty()) tested += fat.index().search(regions, found);
        for (const auto [stray, other] : found) {
            if (native::boxes_overlap(regions[stray], grid.box(other)) &&
                !fat.is_stray(other, grid.box(other)))
                add(stray, other);
        }
        found.clear();
    };
    search(boxes_a, b, fat_b, [&](Proxy stray, Proxy other) { add_unless_kept({strays_a[stray], other}); });
    search(boxes_b, a, now_.a, [&](Proxy stray, Proxy other) { add_unless_kept({other, strays_b[stray]}); });

    among_strays_.build(within ? boxes_a : boxes_b);
    tested += within ? among_strays_.find_pairs(found) : among_strays_.search(boxes_a, found);
    for (const ProxyPair pair : found)
        add_unless_kept({strays_a[pair.a], (within ? strays_a : strays_b)[pair.b]});
    return tested;
}

}  // namespace strata::detail
