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

// For one that is not null.
template <class Handle> void Archive::serialize_listed(Handle& value) {
    detail::HandleTable& table = *serializer_.table;
    auto place = static_cast<std::int64_t>(loading() ? 0 : table.place_of(value));
    integer(place, 0, std::ssize(table.all<Handle>()) - 1);
    if (loading()) value = table.all<Handle>()[static_cast<std::size_t>(place)];
}

}  // namespace strata
