// Keeping the collision cells in step with the instances.
#include "base/prefetch.hpp"
#include "base/slot_order.hpp"
#include "geometry/predicates.hpp"
#include "world/world.hpp"

#include <strata/drawable.hpp>

namespace strata::detail {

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
    if (data.occludes) occluders_.edit(slot).add_whole();
    keep_loose(slot);
    compound_count_ = compound_count_ + compound - data.compound;
    data.compound = compound;
    instances_.classify(data);
    mark_dirty(slot);
}

void World::reshape(Slot slot, const Rect& part) {
    const InstanceData& edited = data(slot);
    if (edited.occludes) occluders_.edit(slot).add(part);
    if (edited.compound) redraw(slot);  // it may have outgrown the box by which it is picked
    if (!edited.compound || edited.listed.dirty_collider) return;
    keep_loose(slot);
    if (!edits_.empty() && edits_.back().key == edited.key && touch(edits_.back().part, part)) {
        edits_.back().part = merged(edits_.back().part, part);
    } else if (edits_.size() < ShapeEdit::most) {
        edits_.push_back({edited.key, part});
    } else {
        mark_dirty(slot);
    }
}

// The next refresh puts it in the cells where it now belongs.
void World::refile(Slot slot) {
    broad_phase.withdraw(slot);
    mark_dirty(slot);
}

void World::regroup(Slot slot, const ComponentType& type) {
    if (collider_index().is_open(component_group(type))) refile(slot);
}

void World::watch(GroupId group, std::weak_ptr<DirtyRegions> log) {
    colliders(group);
    broad_phase.index().watch(group, std::move(log));
}

void World::set_collides(Slot slot, bool collides) {
    if (data(slot).collides == collides) return;
    refile(slot);
    instances_.data(slot).collides = collides;
}

void World::set_collision_cells(bool enabled) {
    if (enabled == collider_index().definition().enabled) return;
    refresh();
    broad_phase.set_cells(enabled);
}

void World::set_layer_collides(LayerIndex index, bool collides) {
    if (layer(index).collides == collides) return;
    refresh();
    rest.wake_layer(index);
    broad_phase.set_layer_collides(index, collides);
}

// In a game that asks nothing of its many movers, they stay listed from tick to tick, and so cost nothing
// here.
void World::refresh_if_heeded() {
    settle();
    const std::size_t few = broad_phase.still_index().few;
    const std::size_t listed = dirty_colliders_.size();
    const bool can_wait = collider_index().open_groups().empty() && !collider_changes.is_wanted() &&
                          edits_.empty() && listed > few && instances_.last_serial() - filed_serial_ <= few &&
                          motions_.most_lately() * 2 > listed;
    if (!can_wait) refresh();
}

void World::refresh_listed() {
    sort_if_dense(dirty_colliders_, instances_.slot_count());
    ColliderIndex& index = broad_phase.index();
    const std::span<const Slot> listed = dirty_colliders_;
    // The processor fetches ahead by itself where most slots are listed.
    const bool prefetches = instances_.slot_count() > std::max(few_enough_to_cache, 2 * listed.size());
    ColliderIndex::Moves& moves = planned_moves_;
    std::size_t planned = 0;
    std::size_t newcomers = 0;
    for (std::size_t at = 0; at < listed.size(); ++at) {
        if (prefetches && at + prefetch_lead < listed.size()) {
            prefetch(data(listed[at + prefetch_lead]));
            index.prefetch_link(listed[at + prefetch_lead]);
        }
        const Slot slot = listed[at];
        InstanceData& data = instances_.data(slot);
        if (const ColliderIndex::Link* const link = index.first_link(slot)) [[likely]] {
            const Vec2& origin = instances_.transform(data).origin;
            if (data.plain_box && native::box_holds({{0, 0}, {1, 1}}, {origin, origin})) [[likely]] {
                const Rect box = instances_.plain_bounds(data);
                if (link->next != none || link->grid->watched ||
                    !link->grid->moving.try_move(link->proxy, box))
                    moves.set(planned++, *link, box, true);
            } else {
                index.plan_move(moves, planned++, data, shape_bounds(data));
            }
            if (planned == ColliderIndex::Moves::capacity)
                stats.moved_cells += index.move(moves, std::exchange(planned, 0));
            data.restless = true;
        } else if (data.key != 0 && !data.unfiled) {
            broad_phase.file(data);
            data.restless = false;
            ++newcomers;
        } else {
            data.restless = true;
        }
        data.listed.dirty_collider = false;
        if (data.key != 0) collider_changes.note(slot);
    }
    if (planned > 0) stats.moved_cells += index.move(moves, planned);
    broad_phase.count_changes(newcomers, dirty_colliders_.size() - newcomers);
    filed_serial_ = instances_.last_serial();
    count_visits(dirty_colliders_.size());
    most_listed_ = std::max(most_listed_, dirty_colliders_.size());
    dirty_colliders_.clear();
}

void World::refresh_edited() {
    for (const ShapeEdit& edit : edits_) {
        const Slot slot = slot_of(edit.key);
        if (!alive(edit.key) || !collider_index().is_linked(slot)) continue;
        const Rect part = shape_pose(data(slot)).bounds(edit.part);
        ColliderIndex::Moves& one = planned_moves_;
        broad_phase.index().plan_move(one, 0, data(slot), shape_bounds(data(slot)));
        stats.moved_cells += broad_phase.index().move(one, 1, &part);
        collider_changes.note({edit.key, part});
    }
    edits_.clear();
}

}  // namespace strata::detail
