// Giving an instance a parent, and taking that away.
#include "world/world.hpp"

namespace strata::detail {

bool World::is_within(Slot slot, Slot root) const {
    return data(slot).related && data(root).related ? hierarchy_.is_within(slot, root) : slot == root;
}

void World::set_parent(Slot slot, Slot parent, ParentOptions options) {
    if (parent == parent_of(slot)) return;
    // A chain that grows at the top would otherwise be placed again for each link.
    const bool joins_settled_root =
        parent != none && parent_of(slot) == none && parent_of(parent) == none &&
        (!data(parent).related || hierarchy_[parent].stale == Hierarchy::Stale::nothing);
    if (!joins_settled_root) settle();
    relate(slot);
    writes.note(hierarchy_[slot].next);
    hierarchy_.detach(slot);
    hierarchy_[slot].local = {};
    mark_dirty(slot);  // whether a solid blocks paths depends on its parent
    if (parent == none) {
        followers.follow(slot, none, {});
        return sleep.update(slot);
    }

    relate(parent);
    hierarchy_.attach(slot, parent);
    child_poses_.derive_local(slot);
    welcome_child(slot, parent, options);
}

void World::adopt(Slot slot, Slot parent, ParentOptions options) {
    relate(slot);
    relate(parent);
    hierarchy_.attach(slot, parent);
    edit_local(slot) = {.anchor = Vec2{}};
    welcome_child(slot, parent, options);
}

void World::welcome_child(Slot slot, Slot parent, ParentOptions options) {
    followers.follow(slot, parent, options);
    if (ticking_ && motions_.is_snapped(slot, data(slot))) child_poses_.note_snapped(slot);
    if (data(parent).dying && !data(slot).dying) destroy(slot);
    sleep.update(slot);
}

void World::mount(Slot slot, Slot parent, std::optional<Vec2> anchor) {
    if (parent == parent_of(slot)) {
        set_anchor(slot, anchor);
        return;
    }
    LocalPose local = child_poses_.local_pose(slot);
    local.anchor = anchor;
    set_parent(slot, parent);
    edit_local(slot) = local;
    snap(slot);
}

void World::set_anchor(Slot slot, std::optional<Vec2> anchor) {
    child_poses_.move_anchors(slot, true, [&] { edit_local(slot).anchor = anchor; });
}

void World::restore_parent(Slot slot, Slot parent, const LocalPose& local) {
    relate(slot);
    relate(parent);
    hierarchy_.attach(slot, parent);
    hierarchy_[slot].local = local;
}

void World::relate(Slot slot) {
    if (data(slot).related) return;
    instances_.data(slot).related = true;
    hierarchy_.add(slot);
}

}  // namespace strata::detail
