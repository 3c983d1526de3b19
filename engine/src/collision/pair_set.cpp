#include "collision/pair_set.hpp"

namespace strata::detail {

std::uint32_t PairSet::add(KeyPair keys) {
    const std::uint32_t index = nodes_.add({.contact = {keys}, .ends = {}});
    indices_.set(slots_key(keys), index);
    link(2 * index, slot_of(keys.a));
    link(2 * index + 1, slot_of(keys.b));
    return index;
}

void PairSet::remove(std::uint32_t index) {
    Node& node = nodes_[index];
    indices_.erase(slots_key(node.contact.keys));
    for (const End& end : node.ends) unlink(end);
    node.contact = {};
    nodes_.release(index);
}

void PairSet::link(std::uint32_t end, Slot slot) {
    const std::uint32_t next = first_ends_.find(slot);
    end_at(end) = {slot, none, next};
    if (next != none) end_at(next).previous = end;
    first_ends_.set(slot, end);
}

void PairSet::unlink(const End& end) {
    if (end.next != none) end_at(end.next).previous = end.previous;
    if (end.previous != none) {
        end_at(end.previous).next = end.next;
    } else if (end.next != none) {
        first_ends_.set(end.slot, end.next);
    } else {
        first_ends_.erase(end.slot);
    }
}

}  // namespace strata::detail
