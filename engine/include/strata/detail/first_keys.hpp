/// @file
/// What the handle of an instance holds. Nothing in `strata::detail` is for games.
#pragma once

#include <strata/detail/instance_key.hpp>

#include <vector>

namespace strata::detail {

class LayoutState;

struct InstanceRef {
    LayoutState* layout = nullptr;
    std::uint64_t key = 0;
};

/// An instance that was carried, or has returned with a part of a stream, has a new key. Its handle still
/// holds the first, and so compares and hashes as it always did.
struct FirstKeys {
    struct Entry {
        std::uint64_t key = 0;
        InstanceRef first{};
    };

    /// What the handle holds.
    InstanceRef of(InstanceRef now) const {
        const auto slot = static_cast<std::size_t>(now.key & ((std::uint64_t{1} << slot_bits) - 1));
        return slot < by_slot.size() && by_slot[slot].key == now.key ? by_slot[slot].first : now;
    }
    /// For a loop, which need not ask if this is null.
    const FirstKeys* if_any() const { return count > 0 ? this : nullptr; }

    std::vector<Entry> by_slot;
    std::size_t count = 0;
};

}  // namespace strata::detail
