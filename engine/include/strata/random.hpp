/// @file
/// Random numbers that repeat.
#pragma once

#include <strata/math.hpp>

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <utility>

namespace strata {

/// A small generator (SplitMix64) whose whole state is one number. See Layout::random.
///
/// A seed gives the same numbers with every standard library, which the distributions of `<random>` do
/// not. An empty or inside-out range, NaN and infinity throw `invalid_argument`.
class Random {
public:
    /// Any seed is as good as another. A generator made from another's `state` continues as that one would.
    explicit Random(std::uint64_t seed = 0) : state_(seed) {}

    /// 64 random bits.
    std::uint64_t next();
    /// Evenly from `low` up to, but not including, `high`; `low` if they are equal.
    double uniform(double low = 0, double high = 1);
    /// Evenly from `low` to `high`, both included.
    int integer(int low, int high);
    /// Evenly from 0 up to, but not including, `count`.
    std::size_t index(std::size_t count);
    /// True with a probability: never at 0 or less, always at 1 or more.
    bool chance(double probability);
    /// A unit vector at any angle.
    Vec2 direction();
    /// A point in a rectangle.
    Vec2 point_in(Rect rect);

    /// One element of a vector, an array or a span.
    template <class Range> decltype(auto) pick(Range& range) { return range[index(std::size(range))]; }
    /// Puts a vector, an array or a span in any order.
    template <class Range> void shuffle(Range& range) {
        using std::swap;
        for (std::size_t left = std::size(range); left > 1; --left) {
            swap(range[left - 1], range[index(left)]);
        }
    }

    /// Where it has got to.
    std::uint64_t state() const { return state_; }
    bool operator==(const Random&) const = default;

private:
    std::uint64_t below(std::uint64_t bound);

    std::uint64_t state_;
};

}  // namespace strata
