#pragma once

#include "saving/serializer.hpp"

#include <bit>

namespace strata {

// What every handle starts with. False if there is no more to it.
template <class Handle> bool Archive::present_handle(Handle& value) {
    if (serializer_.elsewhere == detail::Elsewhere::verbatim) {
        using Bytes = std::array<std::uint8_t, sizeof(Handle)>;
        auto bytes = std::bit_cast<Bytes>(value);
        serialize(bytes);
        value = std::bit_cast<Handle>(bytes);
        return false;
    }
    const bool is_present = present(value != Handle());
    if (loading()) value = {};
    return is_present;
}

}  // namespace strata
