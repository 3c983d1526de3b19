#pragma once

#include "geometry/placed_shape.hpp"
#include "world/broad_phase.hpp"
#include "world/camera_rig.hpp"
#include "world/component_store.hpp"
#include "world/draw_index.hpp"
#include "world/followers.hpp"
#include "world/hierarchy.hpp"
#include "world/layer_census.hpp"
#include "world/layer_stack.hpp"
#include "world/motion_log.hpp"
#include "world/occluder_book.hpp"
#include "world/snap_state.hpp"
#include "world/z_order.hpp"

#include <strata/layout_def.hpp>

namespace strata {
class SortedPieces;
}

namespace strata::detail {

class LayoutState;

// What the layouts of one engine share.
struct SharedWorldData {
    Vec2 viewport{};
    ImageStore images{};
    TypeRegistry types{};
    std::uint64_t last_id = 0;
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
        note_write(slot);
        draw_index.note_new_look(slot);
        return instances_.edit_appearance(slot);
    }
    // The image that it shows now.
    ImageId image(Slot slot) const {
        return appearance(slot).timed ? timed_image(slot) : appearance(slot).image;
    }
    void set_image(Slot slot, ImageId image) {
        note_write(slot);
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
    // Appends a group's keys in id order, among them some that are no longer alive.
    void list_members(GroupId group, std::vector<InstanceKey>& out) const;
    std::size_t count_members(GroupId group) const;
    const LayerCensus& census() const { return census_; }
    // Exact, except for a component.
    std::size_t most_members_on(LayerIndex layer, GroupId group) const {
        return is_component_group(group) ? std::min(count_members(group), census_.count(layer, every_type))
                                         : census_.count(layer, group);
    }
    // Calls fn(data), in no order, for those of them whose pose the latest tick has changed since a mark.
    void each_moved(GroupId group, MotionMark since, FunctionRef<void(const InstanceData&)> fn);
    // Fills an empty list with the same, in id order.
    void list_moved(GroupId group, std::vector<InstanceKey>& out, MotionMark since = {});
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
    // Frees their slots, which an iteration under way survives.
    void free_dying();
    // The same, and then it closes the gaps in the lists, so no iteration may be under way.
    void remove_dying();
    void begin_tick();
    void end_tick();
    void count_visits(std::size_t count) { stats.instances_ticked += ticking_ ? count : 0; }

    // For the state hash. From `track_writes` on, `written` gains each slot whose instance has come, gone or
    // changed, or has another neighbour below it or among its siblings. It starts with all of them.
    void track_writes() {
        tracks_writes_ = true;
        written_.fill(instances_.slot_count());
    }
    PlaceSet& written() { return written_; }
    void note_write(Slot slot) {
        if (tracks_writes_ && slot != none) written_.insert(slot);
    }
    void set_last_serial(std::uint64_t serial) { instances_.set_last_serial(serial); }

    // For a stream. From `track_upsets` on, `upset` gains each slot whose pose, parent or set of components
    // has changed. Some moves in a tick are added only as that ends.
    void track_upsets() { tracks_upsets_ = true; }
    PlaceSet& upset() { return upset_; }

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
    // Of an instance that has a parent.
    void set_anchor(Slot slot, std::optional<Vec2> anchor);
    // Attaches one that has no relatives yet, and works nothing out.
    void restore_parent(Slot slot, Slot parent, const LocalPose& local);
    // Of an instance that has a parent.
    LocalPose& edit_local(Slot slot) { return mark_stale(slot, Hierarchy::Stale::self).local; }
    void settle() {
        if (!dirty_children_.empty()) settle_listed();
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
    // A component at rest is left out of its system's loop, until it is lent or its instance changes.
    bool allows_rest() const { return allows_rest_; }
    void set_rest(bool allowed);
    void rest_component(ComponentPool& pool, std::size_t place);
    void wake_components(Slot slot);
    // Null if it has no drawable.
    const ComponentType* drawable_type(Slot slot) const;
    // For a slot whose look `has_drawable`.
    const Drawable& drawable(Slot slot) const;

    // Sleep (world_sleep.cpp). Children sleep with their parent.
    void set_sleeps_itself(Slot slot, bool sleeps);
    // Notes that a sleeper's box may have changed. Nothing happens to one that is awake.
    void stir(Slot slot) {
        if (data(slot).asleep) stirred_.insert(slot);
    }
    // Calls fn(slot) once for each living sleeper that has been stirred, or has a descendant that has.
    void drain_stirred(FunctionRef<void(Slot)> fn);
    // Is told of each living instance that has fallen asleep or woken. It may be null.
    void (*sleep_changed)(LayoutState&, InstanceKey, bool asleep) = nullptr;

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
    // The slots whose collisions may have changed since `clear_changes`. They are kept only while `wanted`.
    std::span<const Slot> changes();
    // The same for compound shapes of which only a part has, in their layers' coordinates.
    struct Edit {
        InstanceKey key;
        Rect part;
    };
    std::span<const Edit> changed_parts() const { return changed_parts_; }
    void clear_changes(bool wanted);
    void note_change(Slot slot) {
        if (keeps_changes_) enlist(changed_, instances_.data(slot).listed.changed, slot);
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
    // The box around what it shows now: its image, or its drawable's bounds.
    Rect drawn_bounds(Slot slot) const;
    // A box around what it shows at any moment between the last two ticks, and the same for its shape.
    Rect swept_bounds(Slot slot) const;
    Rect swept_shape_bounds(Slot slot) const;
    // For a slot whose look `has_effect`: that, and how far beyond its box any effect could draw.
    const Effect& effect(Slot slot) const;
    double effect_reach(Slot slot) const;
    const OccluderBook& occluders() const { return occluders_; }
    // Whether its shape can be seen to lie within what it shows.
    bool shows_whole_shape(Slot slot) const;
    // Where it stands among the instances of a y-sorted layer.
    double sort_y(Slot slot) const;
    // Null unless it has a drawable whose pieces its layer sorts. It is then listed before any of them is
    // due.
    const SortedPieces* sorted_pieces(Slot slot) const;
    // Its box or its depth may have changed.
    void redraw(Slot slot) { draw_index.note_change(slot, instances_.data(slot)); }
    // The same for a change of its drawable, by which its followers may be sorted.
    void redraw_stack(Slot slot);

    LayerStack layers;
    CameraRig camera_rig;
    ComponentStore components;
    DrawIndex draw_index;
    Followers followers{*this};
    SnapState snap_state;
    BroadPhase broad_phase;
    // See api/timed_images.hpp.
    std::function<ImageId(Slot)> timed_image;
    PlaceSet regrouped;
    Stats stats;  // without the counts of cells
    Timings timings;

private:
    struct Inheritance;
    // What a setter changed. `box` is the size or the origin, which only anchors depend on.
    enum class PosePart { position, angle, scale, flip, box };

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
        if (tracks_writes_ && !written_.contains(slot)) return false;
        if (!motions_.try_record_placing(instances_, slot, data) || !DrawIndex::try_note_change(data))
            return false;
        if (data.listed.dirty_collider) return true;
        if (!has_room(dirty_colliders_)) return false;
        dirty_colliders_.emplace_back(slot);
        data.listed.dirty_collider = true;
        return true;
    }
    void changed(Slot slot, PosePart part) {
        if (data(slot).related) tell_relatives(slot, part);
    }
    Hierarchy::Node& mark_stale(Slot slot, Hierarchy::Stale stale) {
        Hierarchy::Node& node = hierarchy_[slot];
        if (node.stale == Hierarchy::Stale::nothing) dirty_children_.push_back(slot);
        node.stale = std::max(node.stale, stale);
        return node;
    }
    // Lists it for both kinds of cells, each of which catches up by itself.
    void mark_dirty(Slot slot) {
        if (data(slot).rests) wake_components(slot);
        keep_loose(slot);
        enlist(dirty_colliders_, instances_.data(slot).listed.dirty_collider, slot);
        note_write(slot);
        note_upset(slot);
        redraw(slot);
    }
    void note_upset(Slot slot) {
        if (tracks_upsets_) upset_.insert(slot);
    }
    // Comes before any change to how an instance collides.
    void keep_loose(Slot slot) {
        if (data(slot).still) [[unlikely]]
            broad_phase.loosen(slot);
    }
    static void enlist(std::vector<Slot>& list, bool& listed, Slot slot) {
        if (listed) return;
        listed = true;
        list.push_back(slot);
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
    void tell_relatives(Slot slot, PosePart part);
    void derive_local(Slot slot, PosePart part);
    void settle_listed();
    void settle_deep(std::span<const Slot> listed);
    std::size_t settle_subtree(Slot top);
    Inheritance inheritance(Slot parent) const;
    void place(Slot slot, const LocalPose& local, const Inheritance& from);
    void rescale_child(Slot slot, Vec2 scale, glm::bvec2 flip);
    void move_anchors(Slot top, bool with_top, FunctionRef<void()> change);
    Vec2 as_before_tick(Slot parent, Vec2 offset) const;
    void draw_with_parent(Slot slot);
    void draw_snapped_with_parents();
    void update_sleep(Slot top);
    void wake_layer(LayerIndex layer);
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
    bool allows_rest_;
    bool tracks_writes_ = false;
    PlaceSet written_;
    bool tracks_upsets_ = false;
    PlaceSet upset_;

    InstanceTable instances_;
    MotionLog motions_;
    ZOrder z_order_;
    LayerCensus census_;
    std::vector<InstanceKey> dying_;
    std::size_t dying_restored_ = 0;
    std::vector<TypeId> freed_types_;  // of the instances that have been freed and are still in member lists

    Hierarchy hierarchy_;
    std::vector<Slot> dirty_children_;
    std::vector<Slot> snapped_children_;  // in this tick, apart from their parents
    IndexMap drawable_pools_;             // from slot to the type number of its drawable
    const ComponentType* effect_type_ = nullptr;
    OccluderBook occluders_;
    PlaceSet stirred_;                                 // by slot
    std::vector<const ComponentPool*> resting_pools_;  // those of which a component has ever rested

    std::vector<Slot> dirty_colliders_;
    ColliderIndex::Moves planned_moves_;  // kept, since making it costs more than refreshing one body
    std::size_t most_listed_ = 0;         // in that list, since the tick began
    std::uint64_t filed_serial_ = 0;      // the last instance made before that list was last emptied
    std::vector<Edit> edits_;             // of compound shapes, since the last refresh
    std::vector<Slot> changed_;
    std::vector<Edit> changed_parts_;
    bool keeps_changes_ = false;
    std::size_t compound_count_ = 0;
};

}  // namespace strata::detail
