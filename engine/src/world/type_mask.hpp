#pragma once

#include "base/ids.hpp"

namespace strata::detail {

// A set of types, in which some share a bit. The highest six bits are spare, and can hold the number of one.
using TypeMask = std::uint64_t;
inline constexpr unsigned type_mask_bits = 58;

inline unsigned type_bit(TypeId type) {
    return type % type_mask_bits;
}

inline TypeMask type_mask(TypeId type) {
    return TypeMask{1} << type_bit(type);
}

}  // namespace strata::detail
