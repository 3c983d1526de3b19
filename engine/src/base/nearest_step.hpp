// The portable maths functions split their argument into a step of a table and a small rest, for which a few
// terms of a Taylor series are enough. They use only operations that IEEE 754 defines to the last bit, and
// the compiler fills their tables in the same way. Reordering any of that arithmetic changes every state
// hash.
#pragma once

#include <bit>
#include <cstdint>

namespace strata::detail {

// Rounds a number within 2^31 of zero, with no call and no branch: the sum has no bits left for a fraction.
inline std::int32_t nearest_step(double steps) {
    return static_cast<std::int32_t>(std::bit_cast<std::uint64_t>(steps + 0x1.8p52));
}

}  // namespace strata::detail
