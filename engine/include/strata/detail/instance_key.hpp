/// @file
/// What the headers know of the keys that name instances. Nothing in `strata::detail` is for games.
#pragma once

#include <cstdint>

namespace strata::detail {

/// An instance's key has its id above so many bits.
inline constexpr int slot_bits = 24;

/// The keys of two instances.
struct KeyPair {
    std::uint64_t a = 0;
    std::uint64_t b = 0;

    bool operator==(const KeyPair&) const = default;
    /// Neighbours in a sorted list share `a` at random, so this does not branch on that.
    bool operator<(const KeyPair& other) const {
        return (int{a < other.a} | (int{a == other.a} & int{b < other.b})) != 0;
    }
};

}  // namespace strata::detail
