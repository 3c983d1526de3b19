#pragma once

#include "base/paged_array.hpp"
#include "collision/pair_set.hpp"

namespace strata::detail {

inline bool can_touch(const World& world, KeyPair pair) {
    const auto collides = [&](InstanceKey key) {
        return world.alive(key) && world.can_collide(world.data(slot_of(key)));
    };
    return collides(pair.a) && collides(pair.b);
}

// Contacts that count as overlaps until they are let go, such as a body's with its floor, so that nobody has
// to report them in every tick. An instance holds at most one, of which it is `a`.
class HeldContacts {
public:
    bool empty() const { return count_ == 0; }
    // `none` if it holds none.
    Slot other_of(Slot holder) const { return others_.has_page(holder) ? others_[holder].slot : none; }
    // Either way round.
    bool contains(KeyPair pair) const { return pairs_.find(pair) != none; }

    // For a holder that has none.
    void add(KeyPair pair);
    std::optional<KeyPair> let_go(InstanceKey holder);
    // For an instance that is about to be removed.
    void forget(Slot slot);

    // Both call fn(pair).
    template <class Fn> void each(const Fn& fn) const {
        pairs_.each([&](std::uint32_t index) { each_way(pairs_[index].keys, fn); });
    }
    template <class Fn> void each_of(Slot slot, const Fn& fn) {
        pairs_.each_of(slot, [&](std::uint32_t index) { each_way(pairs_[index].keys, fn); });
    }

private:
    struct Other {
        Slot slot = none;
    };

    // Two can hold each other.
    template <class Fn> void each_way(KeyPair keys, const Fn& fn) const {
        for (const KeyPair pair : {keys, KeyPair{keys.b, keys.a}}) {
            if (other_of(slot_of(pair.a)) == slot_of(pair.b)) fn(pair);
        }
    }

    PairSet pairs_;
    PagedArray<Other> others_;  // by the holder's slot
    std::size_t count_ = 0;
};

}  // namespace strata::detail
