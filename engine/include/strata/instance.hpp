/// @file
/// The things in a layout.
#pragma once

#include <strata/color.hpp>
#include <strata/detail/api_call.hpp>
#include <strata/detail/component_type.hpp>
#include <strata/detail/handle.hpp>
#include <strata/detail/instance_key.hpp>
#include <strata/function_ref.hpp>
#include <strata/fwd.hpp>
#include <strata/parent_options.hpp>
#include <strata/shape.hpp>
#include <strata/visit.hpp>

#include <cstdint>
#include <optional>
#include <vector>

namespace strata {

struct SweepHit;

/// Options for Instance::sweep.
struct SweepOptions {
    Vec2 offset{};  ///< Starts from this far off the instance's position.
    /// Unless zero, only surfaces that face this way stop it, and none of a shape or a tile that it overlaps
    /// at the start. {0, -1} suits a platform that can be jumped through.
    Vec2 one_way{};
    /// For `one_way`, shapes and tiles whose tops join are one surface, as far as they are no steeper than
    /// this many degrees. No part of a surface stops what has sunk into it.
    double max_slope = 50;
};

/// A handle to one thing on a layer. See Layer::spawn.
///
/// A destroyed instance stays usable until the tick ends. After that, every method but `alive`, `id` and
/// `destroy` throws `stale_handle`. NaN and infinity throw `invalid_argument`.
///
/// Changes to position, angle, size and scale that are made during a tick are drawn interpolated.
/// Changes made between ticks show at once.
class STRATA_NO_DANGLING Instance : public detail::Handle<Instance, detail::LayoutState> {
public:
    /// A null handle.
    Instance() = default;

    /// @name Identity
    /// @{

    /// False for a null handle, and from the moment of `destroy`.
    bool alive() const;
    /// The same as `alive`.
    explicit operator bool() const { return alive(); }
    /// Stops it and its children colliding and drawing at once; they are removed when the tick ends.
    /// Harmless to repeat.
    void destroy() const;
    /// Whether it is being removed only because it goes elsewhere, with a part of a stream or to another
    /// layout. `on_removed` and `on_separation` can tell that from a death by this.
    bool leaving() const;
    /// Rises with creation and is never reused within an engine; 0 for a null handle.
    std::uint64_t id() const { return key_ >> detail::slot_bits; }
    /// What it was spawned as.
    ObjectType type() const;
    /// Whether it passes a filter.
    bool is(const Filter& filter) const;

    /// @}
    /// @name Sleep
    /// A sleeper's behaviours, timers, tweens, clips and particles stand still. See SleepWhenFar.
    /// @{

    /// Whether it sleeps: by hand, because it is far, or with its parent.
    bool asleep() const;
    /// True puts it and its children to sleep at once, however near, until this is called with false. False
    /// wakes it, unless its parent sleeps; if it is far, SleepWhenFar puts it back when the next tick begins.
    void set_asleep(bool asleep) const;

    /// @}
    /// @name Pose
    /// All in its layer, with whatever it inherits from a parent.
    /// @{

    /// Where its origin is, in its layer's coordinates.
    Vec2 position() const { return stored_position(); }
    void set_position(Vec2 position) const;
    /// Adds to the position.
    void move_by(Vec2 offset) const;
    /// Sets the position without drawing the way there.
    void teleport(Vec2 position) const;
    /// Where it was when the latest tick began. If it has been spawned or teleported since, or moved between
    /// ticks, this is its position.
    Vec2 previous_position() const;

    /// Clockwise degrees about the origin. It is drawn turning the shorter way.
    double angle() const;
    void set_angle(double degrees) const;
    /// Its angle when it was at `previous_position`.
    double previous_angle() const;

    /// Width and height before scaling. Neither may be negative.
    Vec2 size() const;
    void set_size(Vec2 size) const;
    /// Sets the size without drawing the way there, as a change of picture needs. Motion stays smooth.
    void snap_size(Vec2 size) const;

    /// A factor on the size, which children inherit. A negative one mirrors, as a flip does.
    Vec2 scale() const;
    void set_scale(Vec2 scale) const;

    /// The point that lies at the position, in fractions of the size.
    Vec2 origin() const;
    void set_origin(Vec2 origin) const;

    /// Whether image and shape are mirrored about the origin, left to right (x) and top to bottom (y).
    glm::bvec2 flip() const;
    void set_flip(bool x, bool y) const;
    void set_flip(glm::bvec2 flip) const { set_flip(flip.x, flip.y); }

    /// The upright box around the scaled and rotated image, in its layer's coordinates.
    Rect bounds() const;
    /// Where a point of the image is in the layer. (0,0) is the image's top-left corner, (1,1) its
    /// bottom-right.
    Vec2 point_at(Vec2 fraction) const;
    /// The same point as a frame drawn now shows it, between two ticks: for drawing over the frame.
    Vec2 drawn_point_at(Vec2 fraction) const;
    /// Converts between the layer and the pixels of its unscaled box, which are a Drawable's coordinates.
    /// `from_layer` throws `invalid_argument` at a scale of zero.
    Vec2 to_layer(Vec2 pixel) const;
    Vec2 from_layer(Vec2 point) const;

    /// @}
    /// @name Hierarchy
    /// A child inherits its parent's position, angle, scale and flips, and never lags behind. It keeps its
    /// own size, look, layer and Z order, but for what ParentOptions ask. Without a parent, the local pose is
    /// the pose in the layer. Local values beyond 1e100 throw `invalid_argument`.
    /// @{

    /// Null if it has none.
    Instance parent() const;
    /// Keeps the pose in the layer; null detaches. A destroyed parent destroys it. Throws `invalid_argument`
    /// for a cycle, and for a parent in another layout. With the same parent, only the options change.
    void set_parent(Instance parent, ParentOptions options = {}) const;
    /// All off if it has no parent.
    ParentOptions parent_options() const;
    /// The living children, in the order of attachment.
    std::vector<Instance> children() const;
    /// Calls `fn(Instance)` for each of those.
    template <class Fn> void each_child(Fn&& fn) const {
        visit_children([&](Instance child) { return detail::call_visitor(fn, child); });
    }

    /// From the anchor, in the parent's pixels before its scale, flips and angle.
    Vec2 local_position() const { return stored_local_position(); }
    void set_local_position(Vec2 position) const;
    /// Degrees added to the parent's angle, or taken from it where the parent is mirrored.
    double local_angle() const;
    void set_local_angle(double degrees) const;
    /// A factor on the parent's scale.
    Vec2 local_scale() const;
    void set_local_scale(Vec2 scale) const;
    /// Flips on top of the parent's.
    glm::bvec2 local_flip() const;
    void set_local_flip(bool x, bool y) const;
    void set_local_flip(glm::bvec2 flip) const { set_local_flip(flip.x, flip.y); }
    /// Where the local position counts from, in fractions of the parent's size. Unset, as it is after a
    /// change of parent: the parent's origin. Setting it without a parent throws `invalid_argument`.
    std::optional<Vec2> anchor() const;
    void set_anchor(std::optional<Vec2> anchor) const;

    /// @}
    /// @name Components
    /// Any movable struct is one: see component.hpp. A reference to one lasts until the tick ends. A mutable
    /// one wakes a component that is at rest, so ask for a `const T` where you only read.
    /// @{

    /// Adds a component, or replaces the one of its type.
    template <class T>
        requires(!detail::only_describes_a_component<T>)
    T& add(T component = {}) const {
        const detail::ApiCall call;
        detail::validate_component(component);
        return *static_cast<T*>(add_component(detail::component_type<T>(), &component));
    }
    /// Throws `not_found` if it has none.
    template <class T> T& get() const {
        return *static_cast<T*>(get_component(detail::component_type<T>(), !std::is_const_v<T>));
    }
    /// Null if it has none.
    template <class T> T* find() const {
        return static_cast<T*>(find_component(detail::component_type<T>(), !std::is_const_v<T>));
    }
    /// Whether it has one.
    template <class T> bool has() const { return find<const T>() != nullptr; }
    /// Wakes those that are at rest. See Layout::each_busy.
    void wake_components() const;
    /// Nothing happens if it has none, or is destroyed and so about to lose them all.
    template <class T> void remove() const { remove_component(detail::component_type<T>()); }

    /// @}
    /// @name Look
    /// @{

    /// What it shows, stretched to its size; null shows nothing. Setting it keeps the size.
    Image image() const;
    void set_image(const Image& image) const;
    /// The component that it shows instead; null if it has none.
    const Drawable* drawable() const;

    /// False hides it. This plays no part in collision.
    bool visible() const;
    void set_visible(bool visible) const;
    /// Whether it is visible, and so is each ancestor whose visibility it follows. Its layer plays no part.
    bool shown() const;

    /// From 0 (unseen) to 1. Values outside are clamped, so that a fade may overshoot.
    double opacity() const;
    void set_opacity(double opacity) const;
    /// Its opacity times that of each ancestor whose opacity it follows. Its layer plays no part.
    double shown_opacity() const;

    /// A colour that multiplies the image. White changes nothing.
    Color tint() const;
    void set_tint(Color tint) const;

    /// A colour that replaces the image's colours and keeps its outline. Alpha is the strength: 0 is off, and
    /// `Color{}` is full white.
    Color flash() const;
    void set_flash(Color flash) const;

    /// How it mixes with what is behind it.
    Blend blend() const;
    void set_blend(Blend blend) const;

    /// @}
    /// @name Layer and Z order
    /// Children that follow its Z order go along, and nothing comes between them and their parent. Such a
    /// child itself moves only among its siblings.
    /// @{

    /// The layout that it is in.
    Layout layout() const;
    /// The layer that it is on.
    Layer layer() const;
    /// Keeps the coordinates and goes on top. Throws `invalid_argument` for a layer of another layout, and
    /// for any layer but its own if it follows its parent's Z order.
    void move_to_layer(Layer layer) const;
    /// Goes in front of the rest of its layer.
    void move_to_top() const;
    /// Goes behind the rest of its layer.
    void move_to_bottom() const;
    /// Goes directly in front of another instance of its layout, on that one's layer.
    void move_above(Instance other) const;
    /// Goes directly behind another instance of its layout, on that one's layer.
    void move_below(Instance other) const;

    /// @}
    /// @name Collision
    /// Vectors are in this instance's layer. An instance never finds itself, and one that is destroyed,
    /// does not collide or is on a layer that does not collide finds nothing.
    /// @{

    /// Whether queries can find it.
    bool collides() const;
    void set_collides(bool collides) const;

    /// The part that collides.
    Shape shape() const;
    void set_shape(const Shape& shape) const;
    /// The upright box around what collides, which for a tilemap is its tiles and may be larger.
    Rect shape_bounds() const;

    /// Whether the two shapes reach into each other. Touching is not overlapping.
    bool overlaps(Instance other) const;
    /// A move that takes this instance out of another, the shortest if both are convex; nothing if they do
    /// not overlap.
    std::optional<Penetration> penetration(Instance other) const;
    /// The instance of lowest id that this one would overlap if moved by `offset`; null if none.
    Instance first_overlap(const Filter& filter, Vec2 offset = {}) const;
    /// Calls `fn(Instance)` for each instance that this one overlaps, in id order.
    template <class Fn> void each_overlap(const Filter& filter, Fn&& fn) const {
        visit_overlaps(filter, [&](Instance other) { return detail::call_visitor(fn, other); });
    }
    /// The first instance that this one would run into along `motion`. Nothing moves. Sliding along a
    /// surface is no hit; an overlap at the start is a hit at fraction 0 only if the motion deepens it.
    std::optional<SweepHit> sweep(Vec2 motion, const Filter& filter, const SweepOptions& options = {}) const;
    /// The same against one instance.
    std::optional<SweepHit> sweep(Vec2 motion, Instance other, const SweepOptions& options = {}) const;
    /// Makes the two count as overlapping the next time that collision events are sampled: for a behaviour
    /// that has stopped this instance against the other. It then stands while no time passes. Queries are not
    /// affected.
    void report_contact(Instance other) const;

    /// @}

private:
    // By reference, since a Vec2 that comes back in two registers stalls a caller's vectorised arithmetic.
    const Vec2& stored_position() const;
    const Vec2& stored_local_position() const;
    void* add_component(const detail::ComponentType& type, void* value) const;
    void* get_component(const detail::ComponentType& type, bool for_writing) const;
    void* find_component(const detail::ComponentType& type, bool for_writing) const;
    void remove_component(const detail::ComponentType& type) const;
    void visit_children(FunctionRef<Visit(Instance)> fn) const;
    void visit_overlaps(const Filter& filter, FunctionRef<Visit(Instance)> fn) const;
};

/// Where a ray enters a shape, in world coordinates.
struct RayHit {
    Instance instance;    ///< What it hit.
    Vec2 point{};         ///< Where.
    Vec2 normal{};        ///< Of unit length, facing the ray.
    double distance = 0;  ///< From the ray's start, in pixels.
};

/// Where a moving shape first meets another.
struct SweepHit {
    Instance instance;    ///< What it hit.
    Vec2 normal{};        ///< Of unit length, opposing the motion.
    double fraction = 0;  ///< The share of the motion that is free, in [0, 1).
};

}  // namespace strata

template <> struct std::hash<strata::Instance> : strata::detail::HandleHash {};
