#pragma once

#include "base/ids.hpp"
#include "base/scratch.hpp"

#include <algorithm>
#include <bit>

namespace strata::detail {

// Sorts a list of distinct slots if it has a good share of all there are. Going through it then reads each
// array by slot from front to back, which the processor fetches ahead by itself.
inline void sort_if_dense(std::vector<Slot>& slots, Slot slot_count) {
    constexpr std::size_t least = 256, sparsest = 16;
    if (slots.size() < least || slots.size() * sparsest < slot_count) return;
    // Unlike std::is_sorted, this is vectorised. Slots are small, so a step down sets the top bit.
    Slot steps = 0;
    for (std::size_t at = 1; at < slots.size(); ++at) steps |= slots[at] - slots[at - 1];
    if (steps < max_slots) return;
    Scratch<std::uint64_t> listed;
    listed.resize(slot_count / 64 + 1);
    for (const Slot slot : slots) listed[slot / 64] |= std::uint64_t{1} << slot % 64;
    auto next = slots.begin();
    for (Slot word = 0; word < listed.size(); ++word) {
        for (std::uint64_t bits = listed[word]; bits != 0; bits &= bits - 1)
            *next++ = word * 64 + static_cast<Slot>(std::countr_zero(bits));
    }
}

}  // namespace strata::detail
