// Keeping the collision cells in step with the instances.
#include "base/prefetch.hpp"
#include "base/slot_order.hpp"
#include "geometry/predicates.hpp"
#include "world/world.hpp"

#include <strata/drawable.hpp>

namespace strata::detail {

Rect World::figure_bounds(const Body& body) const {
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

void World::reshape(Slot slot, const Rect& part) {
    constexpr std::size_t most_edits = 4096;  // beyond which the whole shape counts as changed
    const Body& edited = body(slot);
    if (!edited.compound || edited.listed.unrefreshed) return;
    if (!edits_.empty() && edits_.back().key == edited.key && detail::touch(edits_.back().part, part)) {
        edits_.back().part = merged(edits_.back().part, part);
    } else if (edits_.size() < most_edits) {
        edits_.push_back({edited.key, part});
    } else {
        touch(slot);
    }
}

// The next refresh puts it in the cells where it now belongs.
void World::refile(Slot slot) {
    colliders_.remove(slot);
    instances_.body(slot).unfiled = false;
    touch(slot);
}

void World::regroup(Slot slot, const ComponentType& type) {
    if (colliders_.is_open(component_group(type))) refile(slot);
}

void World::watch(GroupId group, std::weak_ptr<RegionLog> log) {
    colliders(group);
    colliders_.watch(group, std::move(log));
}

void World::set_collides(Slot slot, bool collides) {
    if (std::exchange(instances_.body(slot).collides, collides) != collides) refile(slot);
}

void World::set_collision_cells(bool enabled) {
    if (enabled != colliders_.def().enabled) colliders_.configure({enabled, colliders_.def().cell_size});
}

void World::file(Slot slot) {
    Body& body = instances_.body(slot);
    const auto insert = [&](GroupId group) { colliders_.insert(body, group, shape_bounds(body)); };
    if (can_collide(body)) {
        for (const GroupId group : catalog().type(body.type).groups) {
            if (colliders_.is_open(group)) insert(group);
        }
        for (const GroupId group : colliders_.open_component_groups()) {
            if (belongs(slot, group)) insert(group);
        }
    }
    body.unfiled = !colliders_.contains(slot);
}

void World::refresh_listed() {
    sort_if_dense(unrefreshed_, instances_.slot_count());
    const bool prefetches = instances_.slot_count() > few_enough_to_cache;
    std::uint64_t moved_cells = 0;
    for (std::size_t at = 0; at < unrefreshed_.size(); ++at) {
        if (prefetches && at + 2 * prefetch_lead < unrefreshed_.size()) {
            prefetch(body(unrefreshed_[at + 2 * prefetch_lead]));
            colliders_.prefetch_entry(unrefreshed_[at + prefetch_lead]);
        }
        const Slot slot = unrefreshed_[at];
        Body& body = instances_.body(slot);
        if (colliders_.contains(slot)) {
            moved_cells += colliders_.move(body, shape_bounds(body));
        } else if (body.key != 0 && !body.unfiled) {
            file(slot);
        }
        body.listed.unrefreshed = false;
        if (body.key == 0) continue;
        note_change(slot);
        redraw(slot);
    }
    stats.moved_cells += moved_cells;
    count_visits(unrefreshed_.size());
    most_listed_ = std::max(most_listed_, unrefreshed_.size());
    unrefreshed_.clear();
}

void World::refresh_edited() {
    for (const Edit& edit : edits_) {
        const Slot slot = slot_of(edit.key);
        if (!alive(edit.key) || !colliders_.contains(slot)) continue;
        const Rect part = figure_pose(body(slot)).bounds(edit.part);
        stats.moved_cells += colliders_.move(body(slot), shape_bounds(body(slot)), &part);
        note_change(slot);
    }
    edits_.clear();
}

void World::open_colliders(GroupId group) {
    colliders_.open(group);
    std::vector<InstanceKey> members;
    list_members(group, members);
    for (const InstanceKey key : members) {
        const Body& member = body(slot_of(key));
        if (member.key != key || !can_collide(member)) continue;
        instances_.body(slot_of(key)).unfiled = false;
        colliders_.insert(member, group, shape_bounds(member));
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
