#include "cells/kept_pairs.hpp"

#include "base/bucket_sort.hpp"
#include "base/each_passing.hpp"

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

// Stable.
void counting_sort(std::span<const ProxyPair> pairs, Proxy ProxyPair::* by,
                   std::span<const std::uint32_t> ranks, std::span<ProxyPair> out) {
    Scratch<std::uint32_t> next;
    next.resize(ranks.size() + 1);
    for (const ProxyPair& pair : pairs) ++next[ranks[pair.*by] + 1];
    std::partial_sum(next.begin(), next.end(), next.begin());
    for (const ProxyPair& pair : pairs) out[next[ranks[pair.*by]]++] = pair;
}

}  // namespace

std::size_t KeptPairs::find(const Grid& a, const Grid& b, bool by_key, std::vector<ProxyPair>& out) {
    const bool within = &a == &b;
    Scratch<Proxy> strays_a, strays_b;
    bool is_cut = a_.follow(a.boxes(), strays_a);
    if (!within) is_cut = b_.follow(b.boxes(), strays_b) || is_cut;

    std::size_t tested = 0;
    if (a_.is_spent() || (!within && b_.is_spent())) {
        tested = tested_at_start_ = start_again(a, b);
        strays_a.clear();
        strays_b.clear();
    } else if (is_cut) {
        std::erase_if(pairs_, [&](ProxyPair pair) { return pair.a >= a.size() || pair.b >= b.size(); });
    }
    if (by_key && !std::exchange(is_sorted_, true)) sort_by_key(a, b);

    const Rect* const boxes_a = a.boxes().data();
    const Rect* const boxes_b = b.boxes().data();
    append_passing(
        std::span<const ProxyPair>(pairs_),
        [=](ProxyPair pair) { return native::boxes_overlap(boxes_a[pair.a], boxes_b[pair.b]); }, out);
    tested += pairs_.size();
    if (strays_a.empty() && strays_b.empty()) return tested;
    const std::size_t for_strays = find_strays(a, b, strays_a, strays_b, out);
    a_.charge(for_strays, tested_at_start_);
    return tested + for_strays;
}

std::size_t KeptPairs::start_again(const Grid& a, const Grid& b) {
    const bool within = &a == &b;
    std::size_t tested = 0;
    const auto gather = [&](std::size_t most) {
        pairs_.clear();
        if (within) {
            tested += a_.index().find_pairs(pairs_, most);
        } else if (a.size() <= b.size()) {
            tested += b_.index().search(a_.boxes(), pairs_, most);
        } else {
            tested += a_.index().search(b_.boxes(), pairs_, most);
            for (ProxyPair& pair : pairs_) std::swap(pair.a, pair.b);
        }
        return pairs_.size() <= most;
    };
    a_.fit(a.boxes(), pairs_.size());
    if (!within) b_.fit(b.boxes(), pairs_.size());
    if (!gather(FatBoxes::most_kept(std::max(a.size(), b.size())))) {
        a_.make_thin(a.boxes());
        if (!within) b_.make_thin(b.boxes());
        gather(SIZE_MAX);
    }
    is_sorted_ = false;
    return tested;
}

void KeptPairs::sort_by_key(const Grid& a, const Grid& b) {
    Scratch<std::uint32_t> ranks_a, ranks_b;
    rank_by_key(a, ranks_a);
    if (&a != &b) {
        rank_by_key(b, ranks_b);
    } else {
        for (ProxyPair& pair : pairs_) {
            const Proxy swap = (pair.a ^ pair.b) * Proxy{ranks_a[pair.b] < ranks_a[pair.a]};
            pair = {pair.a ^ swap, pair.b ^ swap};
        }
    }
    Scratch<ProxyPair> halfway;
    halfway.resize(pairs_.size());
    counting_sort(pairs_, &ProxyPair::b, &a == &b ? ranks_a : ranks_b, halfway);
    counting_sort(halfway, &ProxyPair::a, ranks_a, pairs_);
}

// Each stray searches for the others that are in their fat boxes, and then the strays search each other.
std::size_t KeptPairs::find_strays(const Grid& a, const Grid& b, std::span<const Proxy> strays_a,
                                   std::span<const Proxy> strays_b, std::vector<ProxyPair>& out) {
    const bool within = &a == &b;
    FatBoxes& fat_b = within ? a_ : b_;
    const auto add_unless_kept = [&](ProxyPair pair) {
        if (pair.b >= fat_b.boxes().size() || !a_.overlaps(pair.a, fat_b.boxes()[pair.b]))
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
    search(boxes_b, a, a_, [&](Proxy stray, Proxy other) { add_unless_kept({other, strays_b[stray]}); });

    among_strays_.build(within ? boxes_a : boxes_b);
    tested += within ? among_strays_.find_pairs(found) : among_strays_.search(boxes_a, found);
    for (const ProxyPair pair : found)
        add_unless_kept({strays_a[pair.a], (within ? strays_a : strays_b)[pair.b]});
    return tested;
}

}  // namespace strata::detail
