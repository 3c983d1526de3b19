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

// It climbs no more steps than the subtree has nodes. Joining two trees then costs the smaller of them, so a
// chain takes O(n log n) in whatever order it is built.
bool Hierarchy::is_within(Slot slot, Slot root) const {
    for (Slot counted = root; counted != none && slot != none; counted = next_in(root, counted, true)) {
        if (slot == root) return true;
        slot = (*this)[slot].parent;
    }
    return false;
}

Slot Hierarchy::next_in(Slot root, Slot slot, bool with_children) const {
    if (with_children && (*this)[slot].first_child != none) return (*this)[slot].first_child;
    while (slot != root && (*this)[slot].next == none) slot = (*this)[slot].parent;
    return slot == root ? none : (*this)[slot].next;
}

}  // namespace strata::detail
