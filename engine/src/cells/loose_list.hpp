#pragma once

#include "base/ids.hpp"
#include "base/index_set.hpp"

#include <limits>

namespace strata::detail {

// The instances of a layer that are in no render cell, in Z order. It has no boxes, so a move costs it
// nothing.
class LooseList {
public:
    struct Entry {
        std::int64_t z;
        Slot slot;

        bool operator<(const Entry& other) const { return z < other.z; }
    };

    std::size_t size() const { return entries_.size() - departed_.members().size(); }
    // Its Z key stays the same for as long as it is listed.
    void add(Slot slot, std::int64_t z);
    void remove(Slot slot) { departed_.insert(slot); }

    // Back to front. It lasts until the next `add`, or the next call after a `remove`.
    std::span<const Entry> entries();
    // The same for the next ones under a clock hand that goes round them all in so many calls.
    std::span<const Entry> next_share(std::size_t calls_a_round);

private:
    void drop_departed();

    std::vector<Entry> entries_;
    std::size_t sorted_ = 0;                                        // how many of the first are in order
    IndexSet departed_;                                             // those that are still in `entries_`
    std::int64_t hand_ = std::numeric_limits<std::int64_t>::min();  // the Z key from which it goes on
    std::size_t round_size_ = 0;                                    // the most that it has held in this round
};

}  // namespace strata::detail
