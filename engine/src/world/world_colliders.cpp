// Keeping the collision cells in step with the instances.
#include "world/world.hpp"

#include <strata/drawable.hpp>

namespace strata::detail {

inline Rect World::collision_box(const Body& body) const {
    if (body.plain_box) return instances_.pose(body).upright_bounds();
    return figure(body, figure_pose(body)).bounds();
}

Figure World::compound_figure(const Body& body, const Pose& frame) const {
    return Figure::compound(*drawable(slot_of(body.key)).compound_shape(), frame);
}

void World::reshape(Slot slot) {
    Body& body = instances_.body(slot);
    const bool compound = look(slot).has_drawable && drawable(slot).compound_shape() != nullptr;
    if (!compound && !body.compound) return;
    body.compound = compound;
    body.classify(instances_.form(body));
    touch(slot);
}

void World::set_collides(Slot slot, bool collides) {
    if (std::exchange(instances_.body(slot).collides, collides) == collides) return;
    colliders_.remove(slot);
    touch(slot);
}

void World::set_collision_cells(bool enabled) {
    if (enabled != colliders_.def().enabled) colliders_.configure({enabled, colliders_.def().cell_size});
}

void World::refresh_listed() {
    for (const Slot slot : unrefreshed_) {
        Body& body = instances_.body(slot);
        body.listed.unrefreshed = false;
        if (body.key == 0) continue;

        if (colliders_.contains(slot)) {
            stats.moved_cells += colliders_.move(slot, collision_box(body), body.position);
        } else if (can_collide(body)) {
            for (const GroupId group : catalog().type(body.type).groups) {
                if (colliders_.is_open(group))
                    colliders_.insert(slot, group, body.layer, collision_box(body), body.position);
            }
        }
        if (keeps_changes_) enlist(changed_, body.listed.changed, slot);
        enlist(undrawn_, body.listed.undrawn, slot);
    }
    count_visits(unrefreshed_.size());
    unrefreshed_.clear();
}

void World::open_colliders(GroupId group) {
    colliders_.open(group);
    for (const InstanceKey key : instances_.roster(group)) {
        const Body& member = body(slot_of(key));
        if (member.key != key || !can_collide(member)) continue;
        colliders_.insert(slot_of(key), group, member.layer, collision_box(member), member.position);
    }
}

std::span<const Slot> World::changes() {
    refresh();
    return changed_;
}

void World::clear_changes(bool wanted) {
    for (const Slot slot : changed_) instances_.body(slot).listed.changed = false;
    changed_.clear();
    keeps_changes_ = wanted;
}

}  // namespace strata::detail
