#include <strata/detail/place_set.hpp>

#include <algorithm>

namespace strata::detail {

void PlaceSet::add(std::size_t place) {
    for (std::vector<std::uint64_t>& words : levels_) {
        if (place / 64 >= words.size()) words.resize(std::bit_ceil(place / 64 + 1));
        words[place / 64] |= std::uint64_t{1} << place % 64;
        place /= 64;
    }
}

void PlaceSet::erase(std::size_t place) {
    if (!contains(place)) return;
    for (std::vector<std::uint64_t>& words : levels_) {
        words[place / 64] &= ~(std::uint64_t{1} << place % 64);
        place /= 64;
        if (words[place] != 0) return;
    }
}

void PlaceSet::fill(std::size_t count) {
    if (count == 0) return;
    add(count - 1);
    for (std::vector<std::uint64_t>& words : levels_) {
        std::fill_n(words.begin(), count / 64, ~std::uint64_t{0});
        if (count % 64 != 0) words[count / 64] |= (std::uint64_t{1} << count % 64) - 1;
        count = (count + 63) / 64;
    }
}

void PlaceSet::move(std::size_t from, std::size_t to) {
    if (contains(from)) {
        insert(to);
    } else {
        erase(to);
    }
    erase(from);
}

std::size_t PlaceSet::next_in(std::size_t level, std::size_t from) const {
    const std::vector<std::uint64_t>& words = levels_[level];
    std::size_t word = from / 64;
    if (word >= words.size()) return end;
    if (const std::uint64_t rest = words[word] >> from % 64; rest != 0)
        return from + static_cast<std::size_t>(std::countr_zero(rest));

    if (level + 1 < levels_.size()) {
        word = next_in(level + 1, word + 1);
    } else {
        for (++word; word < words.size() && words[word] == 0;) ++word;
    }
    return word < words.size() ? word * 64 + static_cast<std::size_t>(std::countr_zero(words[word])) : end;
}

std::size_t PlaceSet::next_absent(std::size_t from, std::size_t limit) const {
    while (from < limit && contains(from))
        from += static_cast<std::size_t>(std::countr_one(levels_[0][from / 64] >> from % 64));
    return from;
}

}  // namespace strata::detail
