#include "world/followers.hpp"

#include "base/scratch.hpp"
#include "world/world.hpp"

namespace strata::detail {

void Followers::follow(Slot slot, Slot parent, ParentOptions wanted) {
    if (parent == none) wanted = {};
    if (wanted == ParentOptions()) parent = none;
    if (wanted == options(slot) && (parent == none || parent == node(slot).parent)) return;
    open(slot);
    if (parent != none) open(parent);
    world_.writes.note(slot);

    Node& own = node(slot);
    const Slot old_leader = own.leader;
    const Slot new_z_parent = wanted.z_order ? parent : none;
    const bool changes_stack = new_z_parent != z_parent(slot);
    if (changes_stack || !wanted.z_order) {
        // A stack that is left closes up behind what has left it.
        const Slot old_top = stack_top(old_leader);
        unlink(slot);
        const Slot below = wanted.z_order ? stack_top(parent) : old_top;
        if (changes_stack) move_stack(slot, world_.data(below).layer, below);
        own.parent = parent;
        if (parent != none) link(slot, wanted.z_order ? node(parent).last : none);
    }
    own.options = wanted;
    if (changes_stack) {
        const Slot new_leader = wanted.z_order ? leader(parent) : slot;
        each_in_stack(slot, [&](Slot member) {
            node(member).leader = new_leader;
            world_.redraw(member);
        });
    }
    pass_look_down(slot);
}

void Followers::remove(Slot slot) {
    if (!knows(slot)) return;
    unlink(slot);
    while (node(slot).first != none) {
        const Slot orphan = node(slot).first;
        unlink(orphan);
        node(orphan).options = {};
    }
    nodes_.release(std::exchange(indices_[slot], none));
}

void Followers::open(Slot slot) {
    if (knows(slot)) return;
    if (slot >= indices_.size()) indices_.resize(slot + 1, none);
    const Appearance& look = world_.appearance(slot);
    indices_[slot] = nodes_.add({.leader = slot, .visible = look.visible, .opacity = look.opacity});
}

void Followers::link(Slot slot, Slot previous) {
    Node& own = node(slot);
    Node& parent = node(own.parent);
    own.previous = previous;
    own.next = std::exchange(previous == none ? parent.first : node(previous).next, slot);
    (own.next == none ? parent.last : node(own.next).previous) = slot;
}

void Followers::unlink(Slot slot) {
    Node& own = node(slot);
    if (own.parent == none) return;
    Node& parent = node(std::exchange(own.parent, none));
    (own.previous == none ? parent.first : node(own.previous).next) = own.next;
    (own.next == none ? parent.last : node(own.next).previous) = own.previous;
}

bool Followers::own_visible(Slot slot) const {
    return knows(slot) ? node(slot).visible : world_.appearance(slot).visible;
}

double Followers::own_opacity(Slot slot) const {
    return knows(slot) ? node(slot).opacity : world_.appearance(slot).opacity;
}

void Followers::set_visible(Slot slot, bool visible) {
    if (!knows(slot)) return world_.set_visible(slot, visible);
    if (std::exchange(node(slot).visible, visible) == visible) return;
    world_.writes.note(slot);
    pass_look_down(slot);
}

void Followers::set_opacity(Slot slot, double opacity) {
    if (!knows(slot)) {
        world_.edit_appearance(slot).opacity = opacity;
        return;
    }
    node(slot).opacity = opacity;
    world_.writes.note(slot);
    pass_look_down(slot);
}

// Returns whether it has changed.
bool Followers::update_look(Slot slot) {
    const Node& own = node(slot);
    const bool visible = own.visible && (!own.options.visibility || world_.appearance(own.parent).visible);
    const double opacity = own.opacity * (own.options.opacity ? world_.appearance(own.parent).opacity : 1);
    if (visible == world_.appearance(slot).visible && opacity == world_.appearance(slot).opacity)
        return false;
    world_.set_visible(slot, visible);
    world_.edit_appearance(slot).opacity = opacity;
    return true;
}

// Only as far down as anything changes.
void Followers::pass_look_down(Slot top) {
    if (!update_look(top)) return;
    Scratch<Slot> changed;
    for (changed.push_back(top); !changed.empty();) {
        const Slot parent = changed.back();
        changed.pop_back();
        for (Slot child = node(parent).first; child != none; child = node(child).next) {
            if (update_look(child)) changed.push_back(child);
        }
    }
}

Slot Followers::above(Slot slot) const {
    return world_.z_order().above(slot);
}

Slot Followers::stack_top(Slot slot) const {
    if (!knows(slot)) return slot;
    while (node(slot).last != none && node(node(slot).last).options.z_order) slot = node(slot).last;
    return slot;
}

// `below` is not one of the stack, unless it is its top.
void Followers::move_stack(Slot slot, LayerIndex layer, Slot below) {
    const Slot top = stack_top(slot);
    const bool is_there = layer == world_.data(slot).layer && below == world_.z_order().below(slot);
    if (is_there || below == top) return;
    while (below != top) {
        const Slot next = above(slot);
        world_.restack(slot, layer, below);
        below = std::exchange(slot, next);
    }
}

void Followers::move_to_end(Slot slot, LayerIndex layer, ZSide side) {
    const Slot parent = z_parent(slot);
    if (parent == none)
        return move_stack(slot, layer, side == ZSide::above ? world_.z_order().top(layer) : none);
    const Slot backmost = above(parent);
    move_beside(slot, side == ZSide::above ? node(parent).last : backmost, side);
}

void Followers::move_beside(Slot slot, Slot other, ZSide side) {
    const Slot parent = z_parent(slot);
    Slot peer = parent == none ? leader(other) : other;
    while (peer != none && z_parent(peer) != parent) peer = z_parent(peer);
    if (peer == slot) return;
    if (peer == none) {  // it is in no sibling's stack, so this goes as near as it can
        const LayerIndex layer = world_.data(slot).layer;
        return move_to_end(slot, layer, world_.is_in_front(slot, other) ? ZSide::below : ZSide::above);
    }
    move_stack(slot, world_.data(peer).layer,
               side == ZSide::above ? stack_top(peer) : world_.z_order().below(peer));
    if (parent == none) return;
    unlink(slot);
    node(slot).parent = parent;
    link(slot, side == ZSide::above ? peer : node(peer).previous);
}

}  // namespace strata::detail
