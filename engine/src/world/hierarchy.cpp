#include "world/hierarchy.hpp"

namespace strata::detail {

void Hierarchy::add(Slot slot) {
    if (slot >= indices_.size()) indices_.resize(slot + 1, none);
    indices_[slot] = nodes_.add({});
}

void Hierarchy::remove(Slot slot) {
    detach(slot);
    while ((*this)[slot].first_child != none) detach((*this)[slot].first_child);
    nodes_.release(std::exchange(indices_[slot], none));
}

void Hierarchy::attach(Slot child, Slot parent) {
    Hierarchy& tree = *this;
    const Slot first = tree[parent].first_child;
    tree[child].parent = parent;
    tree[child].next = none;
    if (first == none) {
        tree[parent].first_child = tree[child].previous = child;
    } else {
        tree[child].previous = std::exchange(tree[first].previous, child);
        tree[tree[child].previous].next = child;
    }
}

void Hierarchy::detach(Slot child) {
    Hierarchy& tree = *this;
    Node& node = tree[child];
    if (node.parent == none) return;
    Slot& first = tree[std::exchange(node.parent, none)].first_child;
    tree[node.next != none ? node.next : first].previous = node.previous;
    (child == first ? first : tree[node.previous].next) = node.next;
}

bool Hierarchy::is_within(Slot slot, Slot root) const {
    if ((*this)[root].first_child == none) return slot == root;  // keeps building a long chain linear
    while (slot != none && slot != root) slot = (*this)[slot].parent;
    return slot == root;
}

}  // namespace strata::detail
