#include "collision/held_contacts.hpp"

namespace strata::detail {

void HeldContacts::add(KeyPair pair) {
    others_.make_page(slot_of(pair.a));
    others_[slot_of(pair.a)].slot = slot_of(pair.b);
    ++count_;
    if (!contains(pair)) pairs_.add(pair);
}

std::optional<KeyPair> HeldContacts::let_go(InstanceKey holder) {
    const Slot other = other_of(slot_of(holder));
    if (other == none) return std::nullopt;
    others_[slot_of(holder)] = {};
    --count_;
    const std::uint32_t index = pairs_.find({holder, make_key(0, other)});
    const KeyPair keys = pairs_[index].keys;
    if (other_of(other) != slot_of(holder)) pairs_.remove(index);
    return slot_of(keys.b) == other ? keys : KeyPair{keys.b, keys.a};
}

void HeldContacts::forget(Slot slot) {
    each_of(slot, [this](KeyPair pair) { let_go(pair.a); });
}

}  // namespace strata::detail
