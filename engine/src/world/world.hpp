#pragma once

#include "geometry/placed_shape.hpp"
#include "world/broad_phase.hpp"
#include "world/camera_rig.hpp"
#include "world/child_poses.hpp"
#include "world/collider_changes.hpp"
#include "world/component_store.hpp"
#include "world/draw_index.hpp"
#include "world/followers.hpp"
#include "world/hierarchy.hpp"
#include "world/identities.hpp"
#include "world/layer_census.hpp"
#include "world/layer_stack.hpp"
#include "world/motion_log.hpp"
#include "world/occluder_book.hpp"
#include "world/rest_tracker.hpp"
#include "world/sleep_tracker.hpp"
#include "world/slot_log.hpp"
#include "world/snap_state.hpp"
#include "world/z_order.hpp"

#include <strata/layout_def.hpp>

namespace strata::detail {

class LayoutState;

// What the layouts of one engine share.
struct SharedWorldData {
    Vec2 viewport{};
    ImageStore images{};
    TypeRegistry types{};
    std::uint64_t last_id = 0;
    Migrants migrants{};
};

// A layout's instances, layers and cameras, and the only writer of its cells.
//
// A change only puts the instance on a list. Collision cells catch up before the next query and the draw
// index before the next frame, so ten changes in a tick cost one update, and a still instance costs none.
// Arguments have been checked. The only code of a game's that runs in here is that of its components:
// constructors, destructors and a drawable's bounds.
class World {
public:
    World(SharedWorldData& shared, LayoutState& owner, std::uint32_t serial, const LayoutDef& def);

    // Unique within the engine; 0 once the layout is removed.
    std::uint32_t serial() const { return serial_; }
    // For predicates, which make handles from it. The world never looks inside.
    LayoutState& owner() const { return owner_; }
    const TypeRegistry& types() const { return shared_.types; }
    const ImageStore& images() const { return shared_.images; }

    // Reading instances. A child's pose is current only after `settle` or `refresh`.
    const InstanceTable& instances() const { return instances_; }
    bool alive(InstanceKey key) const { return instances_.alive(key); }
    const InstanceData& data(Slot slot) const { return instances_.data(slot); }
    const Transform& transform(Slot slot) const { return instances_.transform(data(slot)); }
    const Rotation& rotation(Slot slot) const { return instances_.rotation(slot, data(slot)); }
    Pose pose(Slot slot) const { return instances_.pose(data(slot)); }
    const Appearance& appearance(Slot slot) const { return instances_.appearance(slot); }
    // Everything but `visible` and `image` can be changed through this.
    Appearance& edit_appearance(Slot slot) {
        writes.note(slot);
        draw_index.note_new_look(slot);
        return instances_.edit_appearance(slot);
    }
    // The image that it shows now.
    ImageId image(Slot slot) const {
        return appearance(slot).timed ? timed_image(slot) : appearance(slot).image;
    }
    void set_image(Slot slot, ImageId image) {
        writes.note(slot);
        draw_index.note_new_look(slot);
        instances_.set_image(slot, image);
        if (appearance(slot).has_effect) redraw(slot);
    }
    bool can_collide(const InstanceData& data) const {
        return data.collides && !data.dying && layer(data.layer).collides;
    }

    bool belongs(Slot slot, GroupId group) const {
        if (!is_component_group(group)) return types().belongs(data(slot).type, group);
        const ComponentPool* pool = components.find_group(group);
        return pool != nullptr && pool->find(slot) != nullptr;
    }
    const LayerCensus& census() const { return census_; }
    MotionMark mark_motion() {
        settle();
        return motions_.mark();
    }
    bool was_placed(Slot slot) const {
        return motions_.changed_since(slot, data(slot), motions_.in_this_tick({}));
    }
    Placing placing_at(Slot slot, MotionMark mark) const {
        return motions_.placing_at(instances_, slot, motions_.in_this_tick(mark));
    }

    // Lifetime (world.cpp)
    InstanceKey spawn(TypeId type, LayerIndex layer, Vec2 position, const Spawn& options);
    void destroy(Slot slot);
    // The same for one that goes elsewhere with its children, and so has not died in the game's eyes.
    void depart(Slot slot);
    // Removes one at once and unannounced, as if it had never been spawned. Its children stay.
    void discard(Slot slot);
    // In order of destruction.
    std::span<const InstanceKey> dying() const { return dying_; }
    // How many of them a new listener is not to hear of. Those that a snapshot held are news to every
    // listener, since the game had to subscribe again.
    std::size_t dying_before_now() const { return dying_.size() == dying_restored_ ? 0 : dying_.size(); }
    void mark_dying_restored() { dying_restored_ = dying_.size(); }
    // One that is stale from the start.
    InstanceKey stale_key() { return make_key(++shared_.last_id, 0); }
    std::uint64_t last_id() const { return shared_.last_id; }
    bool has_stream() const { return upsets.is_started(); }
    void set_last_serial(std::uint64_t serial) { instances_.set_last_serial(serial); }
    // Frees their slots, which an iteration under way survives.
    void free_dying();
    // The same, and then it closes the gaps in the lists, so no iteration may be under way.
    void remove_dying();
    void begin_tick();
    void end_tick();
    void count_visits(std::size_t count) { stats.instances_ticked += ticking_ ? count : 0; }

    // Layers and Z order (world_layers.cpp)
    LayerIndex add_layer(const LayerDef& def);
    // Destroys its instances. It is freed at the end of the tick, or at once if there is nothing to wait for.
    void remove_layer(LayerIndex layer);
    // Takes one away again, if it is the newest and empty. The next to be added has its id.
    void discard_layer(LayerIndex layer);
    const LayerInfo& layer(LayerIndex index) const { return layers[index]; }
    LayerInfo& layer(LayerIndex index) { return layers[index]; }
    std::span<const LayerIndex> layer_order() const { return layers.order(); }
    void set_render_cells(LayerIndex layer, RenderCells mode);
    void set_y_sort(LayerIndex layer, bool y_sort, YSortPoint point);
    const ZOrder& z_order() const { return z_order_; }
    // By layer, and then by Z order.
    bool is_in_front(Slot slot, Slot other) const;
    // Goes directly above an instance of that layer, or to its bottom if that is `none`. It moves
    // this one alone, so a game's calls go through `followers`.
    void restack(Slot slot, LayerIndex layer, Slot below);

    // Poses (world_poses.cpp)
    void set_position(Slot slot, Vec2 position);
    void set_angle(Slot slot, double degrees);
    // The same two for most changes in a tick, with no call and no allocation. Each returns false, and has
    // changed no pose, if there is more to do.
    [[gnu::always_inline]] bool try_set_position(Slot slot, Double2 position) {
        InstanceData& data = instances_.data(slot);
        if (!try_change_placing(slot, data)) return false;
        data.position = Vec2(position);
        return true;
    }
    [[gnu::always_inline]] bool try_set_angle(Slot slot, double degrees) {
        InstanceData& data = instances_.data(slot);
        if (!data.turned || degrees == instances_.rotation(slot, data).angle() ||
            !Rotation::is_slanted(degrees) || !try_change_placing(slot, data))
            return false;
        instances_.slant(slot, data, degrees);
        return true;
    }
    // Both at once, for sums that are known to be finite.
    [[gnu::always_inline]] bool try_move_and_turn(Slot slot, Double2 offset, double turn) {
        InstanceData& data = instances_.data(slot);
        const double angle = instances_.rotation(slot, data).angle() + turn;
        const bool turns = angle != instances_.rotation(slot, data).angle();
        if (turns && !(data.turned && Rotation::is_slanted(angle))) return false;
        if (!try_change_placing(slot, data)) return false;
        data.position = Vec2(Double2(data.position) + offset);
        if (turns) instances_.slant(slot, data, angle);
        return true;
    }
    void teleport(Slot slot, Vec2 position);
    void set_size(Slot slot, Vec2 size);
    void snap_size(Slot slot, Vec2 size);
    // Neither it nor its descendants are drawn on their way in this tick. Unlike `teleport`, it reads no
    // pose.
    void jump_to_size(Slot slot, Vec2 size);
    void set_scale(Slot slot, Vec2 scale);
    void set_flip(Slot slot, glm::bvec2 flip);
    void set_origin(Slot slot, Vec2 origin);
    void set_shape(Slot slot, const Shape& shape);
    // Bit for bit, for an instance that has no relatives yet.
    void restore_transform(Slot slot, const Transform& transform);
    void restore_rotation(Slot slot, const Rotation& rotation);

    // Hierarchy (world_hierarchy.cpp)
    const Hierarchy& hierarchy() const { return hierarchy_; }
    Slot parent_of(Slot slot) const { return data(slot).related ? hierarchy_[slot].parent : none; }
    bool is_within(Slot slot, Slot root) const;
    // `none` detaches. It makes no cycle.
    void set_parent(Slot slot, Slot parent, ParentOptions options = {});
    // Gives it a parent and an anchor at once. It keeps its local pose, and not that in the layer.
    void mount(Slot slot, Slot parent, std::optional<Vec2> anchor);
    // Puts one that has just been spawned on a parent's top-left corner. Unlike those two, it reads no pose.
    void adopt(Slot slot, Slot parent, ParentOptions options);
    // Of an instance that has a parent.
    void set_anchor(Slot slot, std::optional<Vec2> anchor);
    // Attaches one that has no relatives yet, and works nothing out.
    void restore_parent(Slot slot, Slot parent, const LocalPose& local);
    // Of an instance that has a parent.
    LocalPose& edit_local(Slot slot) { return hierarchy_.mark_stale(slot, Hierarchy::Stale::self).local; }
    void settle() {
        if (!hierarchy_.stale_list().empty()) child_poses_.settle_stale();
    }
    // The same, if this instance's pose can depend on it.
    void settle(Slot slot) {
        if (parent_of(slot) != none) settle();
    }

    // Components (world_components.cpp). These keep track of drawables, so changes go through them.
    void* add_component(Slot slot, const ComponentType& type, FunctionRef<void(void*)> construct);
    void replace_component(Slot slot, const ComponentType& type, void* value);
    void remove_component(Slot slot, const ComponentType& type);
    void clear_components();
    // Null if it has no drawable.
    const ComponentType* drawable_type(Slot slot) const;
    // For a slot whose look `has_drawable`.
    const Drawable& drawable(Slot slot) const;

    // Collision cells (world_colliders.cpp)
    // What collides, at a pose that may have been moved or mapped from the instance's own.
    PlacedShape placed(const InstanceData& data, const Pose& pose) const {
        return data.compound ? compound_shape(data, pose)
                             : PlacedShape(instances_.transform(data).shape, pose);
    }
    // The pose to start from for that: of the unit square, or of a compound shape's pixels.
    Pose shape_pose(const InstanceData& data) const {
        return data.compound ? drawn_frame(slot_of(data.key), 1).pose : instances_.pose(data);
    }
    // How many instances have one.
    std::size_t compound_count() const { return compound_count_; }
    // Its compound shape has changed, come or gone.
    void reshape(Slot slot);
    // Only a part of it has, in the drawable's pixels.
    void reshape(Slot slot, const Rect& part);
    // The box that collision cells hold.
    Rect shape_bounds(const InstanceData& data) const {
        return data.plain_box ? instances_.plain_bounds(data) : placed_bounds(data);
    }
    void watch(GroupId group, std::weak_ptr<DirtyRegions> log);
    void set_collides(Slot slot, bool collides);
    void set_collision_cells(bool enabled);
    void set_layer_collides(LayerIndex index, bool collides);
    const ColliderIndex& collider_index() const { return broad_phase.index(); }
    // A group's grids, up to date but for their backlogs. The first call for a group makes them.
    std::span<const std::unique_ptr<Colliders>> colliders(GroupId group) {
        refresh();
        if (!collider_index().is_open(group)) broad_phase.open(group);
        return collider_index().grids(group);
    }
    void refresh() {
        settle();
        if (!dirty_colliders_.empty()) refresh_listed();
        if (!edits_.empty()) refresh_edited();
    }
    // The same, unless nothing depends on it and most of those listed are likely to move again.
    void refresh_if_heeded();
    // The slots of `collider_changes`, up to date.
    std::span<const Slot> changes() {
        refresh_if_heeded();
        return collider_changes.slots();
    }

    // Drawing (world_drawing.cpp)
    // Whether it is drawn. A game's own `visible` and `opacity` go through `followers`.
    void set_visible(Slot slot, bool visible);
    // At a share of the way from the last tick to this one.
    Pose drawn_pose(Slot slot, double share) const { return motions_.pose(instances_, slot, share); }
    const MotionLog& motions() const { return motions_; }
    Vec2 previous_position(Slot slot) const { return motions_.previous_position(slot, data(slot)); }
    double previous_angle(Slot slot) const { return motions_.previous_angle(instances_, slot); }
    bool has_turned(Slot slot) const { return previous_angle(slot) != rotation(slot).angle(); }
    PixelFrame drawn_frame(Slot slot, double share) const { return motions_.frame(instances_, slot, share); }
    // For a slot whose look `has_effect`.
    const Effect& effect(Slot slot) const;
    const OccluderBook& occluders() const { return occluders_; }
    // Its box or its depth may have changed.
    void redraw(Slot slot) { draw_index.note_change(slot, instances_.data(slot)); }
    // The same for a change of its drawable, by which its followers may be sorted.
    void redraw_stack(Slot slot);

    LayerStack layers;
    CameraRig camera_rig;
    ComponentStore components;
    Identities identities;
    DrawIndex draw_index;
    Followers followers{*this};
    SnapState snap_state;
    BroadPhase broad_phase;
    ColliderChanges collider_changes{instances_};
    RestTracker rest;
    SleepTracker sleep{*this, instances_};
    // See api/timed_images.hpp.
    std::function<ImageId(Slot)> timed_image;
    // Those with a timed image that have gained a component or changed layer, and may pass other filters now.
    PlaceSet regrouped;
    // For the state hash: those that have come, gone or changed, or have another neighbour below them or
    // among their siblings.
    SlotLog writes;
    // For a stream: those whose pose, parent or set of components has changed. Some moves in a tick are noted
    // only as that ends.
    SlotLog upsets;
    Stats stats;  // without the counts of cells
    Timings timings;

private:
    friend class ChildPoses;

    // Call one of the first two before a change of pose, and the third after one made in the layer's terms.
    // The second will do for the position and the angle.
    InstanceData& change_pose(Slot slot) {
        InstanceData& data = change_placing(slot);
        if (ticking_) motions_.record_transform(data, instances_.transform(data));
        return data;
    }
    InstanceData& change_placing(Slot slot);
    [[gnu::always_inline]] bool try_change_placing(Slot slot, InstanceData& data) {
        if (data.related || data.rests || data.still || !ticking_) return false;
        if (writes.lacks(slot)) return false;
        if (!motions_.try_record_placing(instances_, slot, data) || !DrawIndex::try_note_change(data))
            return false;
        if (data.listed.dirty_collider) return true;
        if (!has_room(dirty_colliders_)) return false;
        dirty_colliders_.emplace_back(slot);
        data.listed.dirty_collider = true;
        return true;
    }
    void welcome_child(Slot slot, Slot parent, ParentOptions options);
    void changed(Slot slot, PosePart part) {
        if (data(slot).related) child_poses_.tell_relatives(slot, part);
    }
    // Lists it for both kinds of cells, each of which catches up by itself.
    void mark_dirty(Slot slot) {
        if (data(slot).rests) rest.wake(slot);
        keep_loose(slot);
        if (!std::exchange(instances_.data(slot).listed.dirty_collider, true))
            dirty_colliders_.push_back(slot);
        writes.note(slot);
        upsets.note(slot);
        redraw(slot);
    }
    // Comes before any change to how an instance collides.
    void keep_loose(Slot slot) {
        if (data(slot).still) [[unlikely]]
            broad_phase.loosen(slot);
    }

    void kill(Slot slot);
    void remove(Slot slot);
    void trim_work_lists();
    void free_layer(LayerIndex layer);
    void free_emptied_layers();
    template <class Value>
    void set_transform_field(Slot slot, Value Transform::* field, Value value, PosePart part);
    void snap(Slot slot);
    void relate(Slot slot);
    void drop_drawable(Slot slot);
    void set_role(Slot slot, const ComponentType& type, bool has_it);
    void set_occludes(Slot slot, bool occludes);
    void refile(Slot slot);
    void regroup(Slot slot, const ComponentType& type);
    void refresh_listed();
    void refresh_edited();
    Rect placed_bounds(const InstanceData& data) const;
    PlacedShape compound_shape(const InstanceData& data, const Pose& frame) const;

    SharedWorldData& shared_;
    LayoutState& owner_;
    std::uint32_t serial_;
    bool ticking_ = false;

    InstanceTable instances_;
    MotionLog motions_;
    ZOrder z_order_;
    LayerCensus census_;
    std::vector<InstanceKey> dying_;
    std::size_t dying_restored_ = 0;
    std::vector<TypeId> freed_types_;  // of the instances that have been freed and are still in member lists

    Hierarchy hierarchy_;
    ChildPoses child_poses_{*this};
    IndexMap drawable_pools_;  // from slot to the type number of its drawable
    const ComponentType* effect_type_ = nullptr;
    OccluderBook occluders_;

    std::vector<Slot> dirty_colliders_;
    ColliderIndex::Moves planned_moves_;  // kept, since making it costs more than refreshing one body
    std::size_t most_listed_ = 0;         // in that list, since the tick began
    std::uint64_t filed_serial_ = 0;      // the last instance made before that list was last emptied
    std::vector<ShapeEdit> edits_;        // in their drawables' pixels, since the last refresh
    std::size_t compound_count_ = 0;
};

}  // namespace strata::detail
