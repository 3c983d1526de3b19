#pragma once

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
    bool empty() const { return others_.empty(); }
    // `none` if it holds none.
    Slot other_of(Slot holder) const { return others_.find(holder); }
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
    // Two can hold each other.
    template <class Fn> void each_way(KeyPair keys, const Fn& fn) const {
        for (const KeyPair pair : {keys, KeyPair{keys.b, keys.a}}) {
            if (other_of(slot_of(pair.a)) == slot_of(pair.b)) fn(pair);
        }
    }

    PairSet pairs_;
    IndexMap others_;  // by the holder's slot
};

}  // namespace strata::detail
