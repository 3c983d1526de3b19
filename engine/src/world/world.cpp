// The lives of instances, and the two ends of a tick.
#include "world/world.hpp"

#include "base/scratch.hpp"
#include "world/group_members.hpp"

namespace strata::detail {
namespace {

std::optional<Vec2> if_given(Vec2 size) {
    return size == Vec2{} ? std::nullopt : std::optional(size);
}

// A view then spans five cells each way, about one and a half times its own area.
Vec2 default_render_cell_size(Vec2 viewport) {
    return upper(viewport / 4.0, {64, 64});
}

}  // namespace

World::World(SharedWorldData& shared, LayoutState& owner, std::uint32_t serial, const LayoutDef& def)
    : camera_rig(shared.viewport, def.bounds), components(owner),
      identities(*this, instances_, shared.migrants),
      draw_index(*this, instances_,
                 if_given(def.render_cell_size).value_or(default_render_cell_size(shared.viewport))),
      broad_phase(*this, instances_, {def.collision_cells, if_given(def.collision_cell_size)}),
      rest(*this, instances_, def.rest), shared_(shared), owner_(owner), serial_(serial),
      instances_(shared.types, shared.images) {}

InstanceKey World::spawn(TypeId type, LayerIndex layer, Vec2 position, const Spawn& options) {
    const Slot slot = instances_.add(shared_.last_id + 1, type);
    ++shared_.last_id;

    InstanceData& data = instances_.data(slot);
    data.layer = layer;
    census_.add(layer, types().type(type).groups);
    data.position = position;
    data.size = if_given(options.size).value_or(data.size);
    z_order_.insert(layer, slot, z_order_.top(layer), [this](Slot rekeyed) { draw_index.take_out(rekeyed); });
    draw_index.count_newcomer();
    snap(slot);
    set_angle(slot, options.angle);
    mark_dirty(slot);
    return data.key;
}

void World::destroy(Slot slot) {
    if (!data(slot).related) {
        kill(slot);
        return;
    }
    // Parents first. All below one that is already dying are too, so each is visited once however it is
    // destroyed.
    Scratch<Slot> due;
    for (due.push_back(slot); !due.empty();) {
        const Slot member = due.back();
        due.pop_back();
        if (member != slot && hierarchy_[member].next != none) due.push_back(hierarchy_[member].next);
        if (data(member).dying) continue;
        kill(member);
        if (hierarchy_[member].first_child != none) due.push_back(hierarchy_[member].first_child);
    }
}

void World::depart(Slot slot) {
    const std::size_t first = dying_.size();
    if (!data(slot).dying) destroy(slot);
    for (const InstanceKey key : dying().subspan(first)) instances_.data(slot_of(key)).departs = true;
}

void World::kill(Slot slot) {
    broad_phase.withdraw(slot);
    census_.remove(data(slot).layer, types().type(data(slot).type).groups);
    components.hide(slot);
    instances_.mark_dying(slot);
    dying_.push_back(data(slot).key);
    draw_index.take_out(slot);
    mark_dirty(slot);
}

void World::discard(Slot slot) {
    while (data(slot).related && hierarchy_[slot].first_child != none)
        set_parent(hierarchy_[slot].first_child, none);
    if (!data(slot).dying) kill(slot);
    std::erase(dying_, data(slot).key);
    settle();
    if (instances_.serial(slot) == instances_.last_serial()) set_last_serial(instances_.last_serial() - 1);
    remove(slot);
}

void World::remove(Slot slot) {
    writes.note(slot);
    writes.note(z_order_.above(slot));
    if (parent_of(slot) != none) writes.note(hierarchy_[slot].next);
    if (data(slot).related) hierarchy_.remove(slot);
    followers.remove(slot);
    drop_drawable(slot);
    set_occludes(slot, false);
    occluders_.forget(slot);
    components.remove(slot);
    z_order_.remove(data(slot).layer, slot);
    identities.drop(slot);
    instances_.remove(slot);
}

void World::free_dying() {
    settle();
    for (const InstanceKey key : dying_) {
        const TypeId type = data(slot_of(key)).type;
        if (freed_types_.empty() || freed_types_.back() != type) freed_types_.push_back(type);
        remove(slot_of(key));
    }
    dying_.clear();
    dying_restored_ = 0;
}

void World::remove_dying() {
    free_dying();
    for (const TypeId type : freed_types_) instances_.prune_members(type);
    freed_types_.clear();
    components.compact();
    free_emptied_layers();
}

void World::begin_tick() {
    refresh_if_heeded();
    trim_work_lists();
    stats = {};
    timings = {};
    motions_.clear();
    camera_rig.begin_tick();
    ticking_ = true;
}

// Loading a level lists every instance once, and no tick after it needs that much room.
void World::trim_work_lists() {
    const std::size_t ample = std::max(std::exchange(most_listed_, 0) * 16, few_enough_to_cache);
    if (dirty_colliders_.empty() && dirty_colliders_.capacity() > ample) dirty_colliders_.shrink_to_fit();
}

void World::end_tick() {
    refresh_if_heeded();
    count_visits(dirty_colliders_.size());
    broad_phase.count_changes(0, dirty_colliders_.size());
    broad_phase.end_tick();
    child_poses_.draw_snapped_with_parents();
    if (upsets.is_started())
        each_moved(*this, every_type, {},
                   [this](const InstanceData& moved) { upsets.note(slot_of(moved.key)); });
    camera_rig.end_tick();
    ticking_ = false;
}

}  // namespace strata::detail
