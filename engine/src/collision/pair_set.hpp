#pragma once

#include "base/index_map.hpp"
#include "base/pool.hpp"
#include "collision/pair_search.hpp"

#include <array>

namespace strata::detail {

// Unordered pairs of instances that can be found by either member, so that what one instance's change
// costs does not depend on how many other pairs there are.
class PairSet {
public:
    struct Contact {
        KeyPair keys;            // in the order of the events; zero while the index is free
        std::uint32_t seen = 0;  // the latest sample that found it
        bool begun = false;      // it passes the predicates
    };

    std::size_t size() const { return nodes_.size(); }
    // The most that it has held, which is what `each` costs.
    std::size_t extent() const { return nodes_.extent(); }
    Contact& operator[](std::uint32_t index) { return nodes_[index].contact; }
    const Contact& operator[](std::uint32_t index) const { return nodes_[index].contact; }

    // `none` if absent.
    std::uint32_t find(KeyPair keys) const { return indices_.find(slots_key(keys)); }
    bool involves(Slot slot) const { return first_ends_.find(slot) != none; }
    std::uint32_t add(KeyPair keys);
    void remove(std::uint32_t index);

    // Both call fn(index), which may remove that pair.
    template <class Fn> void each(const Fn& fn) const {
        for (std::uint32_t index = 0; index < nodes_.extent(); ++index) {
            if (nodes_[index].contact.keys.a != 0) fn(index);
        }
    }
    template <class Fn> void each_of(Slot slot, const Fn& fn) {
        for (std::uint32_t end = first_ends_.find(slot); end != none;)
            fn(std::exchange(end, end_at(end).next) / 2);
    }

private:
    // A pair's place in the list of one of its members. Ends are numbered `2 * index + side`.
    struct End {
        Slot slot = none;
        std::uint32_t previous = none;
        std::uint32_t next = none;
    };
    struct Node {
        Contact contact;
        std::array<End, 2> ends;
    };

    static std::uint64_t slots_key(KeyPair keys) {
        return join(std::min(slot_of(keys.a), slot_of(keys.b)), std::max(slot_of(keys.a), slot_of(keys.b)));
    }
    End& end_at(std::uint32_t end) { return nodes_[end / 2].ends[end % 2]; }
    void link(std::uint32_t end, Slot slot);
    void unlink(const End& end);

    Pool<Node> nodes_;
    IndexMap indices_;     // by both slots
    IndexMap first_ends_;  // by slot
};

}  // namespace strata::detail
