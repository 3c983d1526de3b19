// Keeping the collision cells in step with the instances.
#include "base/prefetch.hpp"
#include "base/slot_order.hpp"
#include "geometry/predicates.hpp"
#include "world/world.hpp"

#include <strata/drawable.hpp>

namespace strata::detail {
namespace {

constexpr std::size_t most_edits = 4096;  // beyond which the whole shape counts as changed

}  // namespace

Rect World::placed_bounds(const InstanceData& data) const {
    return placed(data, shape_pose(data)).bounds();
}

PlacedShape World::compound_shape(const InstanceData& data, const Pose& frame) const {
    return PlacedShape::compound(*drawable(slot_of(data.key)).compound_shape(), frame);
}

void World::reshape(Slot slot) {
    InstanceData& data = instances_.data(slot);
    const bool compound = appearance(slot).has_drawable && drawable(slot).compound_shape() != nullptr;
    if (!compound && !data.compound) return;
    keep_loose(slot);
    data.compound = compound;
    instances_.classify(data);
    mark_dirty(slot);
}

void World::reshape(Slot slot, const Rect& part) {
    const InstanceData& edited = data(slot);
    if (!edited.compound || edited.listed.dirty_collider) return;
    keep_loose(slot);
    if (!edits_.empty() && edits_.back().key == edited.key && touch(edits_.back().part, part)) {
        edits_.back().part = merged(edits_.back().part, part);
    } else if (edits_.size() < most_edits) {
        edits_.push_back({edited.key, part});
    } else {
        mark_dirty(slot);
    }
}

// The next refresh puts it in the cells where it now belongs.
void World::refile(Slot slot) {
    keep_loose(slot);
    colliders_.remove(slot);
    instances_.data(slot).unfiled = false;
    mark_dirty(slot);
}

void World::regroup(Slot slot, const ComponentType& type) {
    if (colliders_.is_open(component_group(type))) refile(slot);
}

void World::watch(GroupId group, std::weak_ptr<DirtyRegions> log) {
    colliders(group);
    colliders_.watch(group, std::move(log));
}

void World::set_collides(Slot slot, bool collides) {
    if (data(slot).collides == collides) return;
    refile(slot);
    instances_.data(slot).collides = collides;
}

void World::set_collision_cells(bool enabled) {
    if (enabled != colliders_.def().enabled) colliders_.configure({enabled, colliders_.def().cell_size});
}

void World::file(Slot slot) {
    InstanceData& data = instances_.data(slot);
    const auto insert = [&](GroupId group) { colliders_.insert(data, group, shape_bounds(data)); };
    if (can_collide(data)) each_open_group(slot, insert);
    if (data.collides && !data.dying) still_.make_loose(slot);
    data.unfiled = !colliders_.contains(slot);
}

void World::refresh_listed() {
    sort_if_dense(dirty_colliders_, instances_.slot_count());
    const bool prefetches = instances_.slot_count() > few_enough_to_cache;
    std::uint64_t moved_cells = 0;
    std::size_t newcomers = 0;
    for (std::size_t at = 0; at < dirty_colliders_.size(); ++at) {
        if (prefetches && at + 2 * prefetch_lead < dirty_colliders_.size()) {
            prefetch(data(dirty_colliders_[at + 2 * prefetch_lead]));
            colliders_.prefetch_entry(dirty_colliders_[at + prefetch_lead]);
        }
        const Slot slot = dirty_colliders_[at];
        InstanceData& data = instances_.data(slot);
        data.restless = true;
        if (colliders_.contains(slot)) {
            moved_cells += colliders_.move(data, shape_bounds(data));
        } else if (data.key != 0 && !data.unfiled) {
            file(slot);
            data.restless = false;
            ++newcomers;
        }
        data.listed.dirty_collider = false;
        if (data.key != 0) note_change(slot);
    }
    stats.moved_cells += moved_cells;
    pace_.newcomers += newcomers;
    pace_.changes += dirty_colliders_.size() - newcomers;
    count_visits(dirty_colliders_.size());
    most_listed_ = std::max(most_listed_, dirty_colliders_.size());
    dirty_colliders_.clear();
}

void World::refresh_edited() {
    for (const Edit& edit : edits_) {
        const Slot slot = slot_of(edit.key);
        if (!alive(edit.key) || !colliders_.contains(slot)) continue;
        const Rect part = shape_pose(data(slot)).bounds(edit.part);
        stats.moved_cells += colliders_.move(data(slot), shape_bounds(data(slot)), &part);
        if (changed_parts_.size() == most_edits) {
            note_change(slot);
        } else if (keeps_changes_) {
            changed_parts_.push_back({edit.key, part});
        }
    }
    edits_.clear();
}

std::span<const Slot> World::changes() {
    refresh();
    return changed_;
}

void World::clear_changes(bool wanted) {
    for (const Slot slot : changed_) instances_.data(slot).listed.changed = false;
    changed_.clear();
    changed_parts_.clear();
    keeps_changes_ = wanted;
}

}  // namespace strata::detail
