/// @file
/// A set of places in a component array. Nothing in `strata::detail` is for games.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace strata::detail {

/// A bit for each place, under two levels of summaries. Going through it in order costs about as much as it
/// holds, and it may change on the way.
class PlaceSet {
public:
    static constexpr std::size_t end = static_cast<std::size_t>(-1);

    bool contains(std::size_t place) const {
        return place / 64 < levels_[0].size() && (levels_[0][place / 64] >> place % 64 & 1) != 0;
    }
    void insert(std::size_t place) {
        if (!contains(place)) add(place);
    }
    void erase(std::size_t place);
    /// Every place below `count`.
    void fill(std::size_t count);
    /// Gives `to` what `from` has, and takes `from` out.
    void move(std::size_t from, std::size_t to);

    /// The first that it holds from a place on, or `end`.
    std::size_t next(std::size_t from) const {
        const std::uint64_t rest = from / 64 < levels_[0].size() ? levels_[0][from / 64] >> from % 64 : 0;
        return rest != 0 ? from + static_cast<std::size_t>(std::countr_zero(rest)) : next_in(0, from);
    }
    /// The first that it does not hold from a place on, or one that is at least `limit`.
    std::size_t next_absent(std::size_t from, std::size_t limit) const;
    /// Takes each out, in order, and calls `fn(place)`.
    template <class Fn> void drain(const Fn& fn) {
        for (std::size_t place = next(0); place != end; place = next(place + 1)) {
            erase(place);
            fn(place);
        }
    }

private:
    void add(std::size_t place);
    std::size_t next_in(std::size_t level, std::size_t from) const;

    std::array<std::vector<std::uint64_t>, 3>
        levels_;  // a bit of each says whether a word of the one before has any
};

}  // namespace strata::detail
