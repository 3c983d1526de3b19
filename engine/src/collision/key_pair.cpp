#include "collision/key_pair.hpp"

#include "base/bucket_sort.hpp"
#include "base/counting_sort.hpp"
#include "base/merge_into.hpp"

namespace strata::detail {

namespace {

// Stable, by the ids on one side, which lie in a span from `least`.
void radix_sort(std::vector<KeyPair>& pairs, InstanceKey KeyPair::* side, std::uint64_t least, int bits) {
    constexpr int longest_digit = 11;
    const int passes = (bits + longest_digit - 1) / longest_digit;
    Scratch<KeyPair> sorted;
    sorted.resize(pairs.size());
    for (int pass = 0; pass < passes; ++pass) {
        const int width = (bits + passes - 1) / passes;
        const auto digit = [=](const KeyPair& pair) {
            return static_cast<std::uint32_t>((id_of(pair.*side) - least) >> pass * width) &
                   ((1U << width) - 1);
        };
        std::array<std::uint32_t, (1 << longest_digit) + 1> ends;  // NOLINT(*-member-init)
        const std::span used(ends.begin(), std::fill_n(ends.begin(), (1 << width) + 1, 0));
        counting_sort<KeyPair>(pass % 2 == 0 ? pairs : sorted, digit, used,
                               pass % 2 == 0 ? sorted.data() : pairs.data());
    }
    if (passes % 2 == 1) std::ranges::copy(sorted, pairs.begin());
}

void sort_afresh(std::vector<KeyPair>& pairs) {
    constexpr std::size_t worth_counting = 512;
    if (pairs.size() < worth_counting) {
        bucket_sort(pairs, [](const KeyPair& pair) { return static_cast<double>(id_of(pair.a)); });
        return;
    }
    for (InstanceKey KeyPair::* const side : {&KeyPair::b, &KeyPair::a}) {
        InstanceKey least = pairs[0].*side, most = least;
        for (const KeyPair& pair : pairs) {
            least = std::min(least, pair.*side);
            most = std::max(most, pair.*side);
        }
        radix_sort(pairs, side, id_of(least), static_cast<int>(std::bit_width(id_of(most) - id_of(least))));
    }
}

}  // namespace

void sort_by_id(std::vector<KeyPair>& pairs) {
    const auto sorted_end = std::is_sorted_until(pairs.begin(), pairs.end());
    if (sorted_end == pairs.end()) return;
    if (sorted_end - pairs.begin() < 4 * (pairs.end() - sorted_end)) {
        sort_afresh(pairs);
        return;
    }
    Scratch<KeyPair> rest;
    make_room(rest, static_cast<std::size_t>(pairs.end() - sorted_end));
    rest.assign(sorted_end, pairs.end());
    sort_afresh(rest);
    pairs.erase(sorted_end, pairs.end());
    merge_into(pairs, rest, std::identity{});
}

}  // namespace strata::detail
