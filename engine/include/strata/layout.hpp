/// @file
/// Levels, menus and other scenes.
#pragma once

#include <strata/detail/component_walk.hpp>
#include <strata/detail/handle.hpp>
#include <strata/detail/pair_walk.hpp>
#include <strata/detail/state_bag.hpp>
#include <strata/function_ref.hpp>
#include <strata/fwd.hpp>
#include <strata/instance.hpp>
#include <strata/layer_def.hpp>
#include <strata/layout_def.hpp>
#include <strata/phase.hpp>
#include <strata/stats.hpp>
#include <strata/subscription.hpp>
#include <strata/visit.hpp>

#include <cstddef>
#include <functional>
#include <limits>
#include <optional>
#include <string_view>
#include <vector>

namespace strata {

/// A handle to one scene: a stack of layers with its cameras and callbacks. See Engine::add_layout.
///
/// Any callback may spawn, destroy, move, subscribe or query. An iteration under way skips instances
/// that are destroyed and does not see new ones. A visiting callback returns Visit or nothing.
class STRATA_NO_DANGLING Layout : public detail::Handle<Layout, detail::LayoutState> {
public:
    /// A null handle.
    Layout() = default;
    /// False for a null handle, and once the layout is removed.
    explicit operator bool() const;

    /// The name that it was added with.
    std::string_view name() const;
    /// The engine that it belongs to.
    Engine& engine() const;
    /// Its own random numbers, seeded from EngineConfig::seed and the number of layouts added before it.
    Random& random() const;
    /// The layout's one `T`, for what a system keeps apart from any instance. It is made on first use, from
    /// the layout if it has such a constructor, and lasts as long as the layout.
    template <class T> T& state() const { return states().get<T>(*this); }

    /// True while `restore_snapshot` fills it, so that an `install`, an `on_added` hook or a state's
    /// constructor can skip what the save already holds.
    bool restoring() const;
    /// Whether it is part of the whole game that saves and state hashes hold. See LayoutDef::saved.
    bool saved() const;
    void set_saved(bool saved) const;

    /// @name Layers, cameras and views
    /// @{

    /// Adds a layer in front of the others.
    Layer add_layer(const LayerDef& def) const;
    /// Takes a layer out of the layout, its views and the other layers' masks, and destroys its instances as
    /// Instance::destroy does. Harmless to repeat. Throws `invalid_argument` for one of another layout.
    void remove_layer(Layer layer) const;
    /// The backmost layer of a name. Throws `not_found`.
    Layer layer(std::string_view name) const;
    /// The backmost layer of a name; null if there is none.
    Layer find_layer(std::string_view name) const;
    /// Every layer, back to front.
    std::vector<Layer> layers() const;

    /// The main camera. It decides where differently transformed layers meet for collision.
    Camera camera() const;
    /// Adds a camera for an extra View.
    Camera add_camera() const;

    /// A copy of what App draws, in order. It starts as one default View. Setting it throws
    /// `invalid_argument` for a camera or layer of another layout.
    std::vector<View> views() const;
    void set_views(const std::vector<View>& views) const;
    /// A parameter of its views' effects, as Layer::param is of a layer's.
    ParamValue view_param(std::string_view name) const;
    void set_view_param(std::string_view name, const ParamValue& value) const;

    /// @}

    /// The part of the world that the cameras are kept in, if any. Instances may be anywhere.
    std::optional<Rect> bounds() const;
    void set_bounds(std::optional<Rect> bounds) const;
    /// What views are cleared to.
    Color background() const;
    void set_background(Color color) const;
    /// The light on lit layers where no Light reaches. White shows them in their own colours.
    Color ambient() const;
    void set_ambient(Color color) const;
    /// False: queries test every instance, with the same answers.
    bool collision_cells() const;
    void set_collision_cells(bool enabled) const;
    /// False: no component rests, with the same results. See `each_busy`.
    bool rest() const;
    void set_rest(bool allowed) const;

    /// @name Time
    /// @{

    /// A factor on the `dt` of callbacks. Not negative; at 0 they still run, with `dt == 0`.
    double time_scale() const;
    void set_time_scale(double scale) const;
    /// The sum of every `dt` so far, in seconds.
    double time() const;
    /// The same as if the time scale had always been 1.
    double unscaled_time() const;

    /// @}
    /// @name Instances
    /// These include instances that do not collide.
    /// @{

    /// How many living instances pass a filter. Free for types and families, also on a layer or with
    /// exceptions, and for a component. Otherwise it costs as much as `each`.
    std::size_t count(const Filter& filter) const;
    /// How many living instances have a component, asleep or not.
    template <class T> std::size_t count() const { return count_components(detail::component_type<T>()); }
    /// How many of those `each` skips because they are asleep.
    template <class T> std::size_t count_asleep() const {
        return count_sleepers(detail::component_type<T>());
    }

    /// Calls `fn(Instance, Components&...)` for each living instance that has all the components. It costs
    /// as much as the rarest of them, and goes in that one's order of storage, which is the same in every
    /// run. It wakes the components that `fn` does not take as `const`. It skips instances that are asleep.
    template <class... Components, class Fn> void each(Fn&& fn) const {
        static_assert(sizeof...(Components) > 0, "name a component, or give a filter");
        detail::ComponentWalk(*this).each<detail::AsTaken<Fn, Components, Components...>...>(fn);
    }
    /// The same for those that also pass a filter, at the cost of the filter if that is narrower. With no
    /// components, it calls `fn(Instance)` in id order.
    template <class... Components, class Fn> void each(const Filter& filter, Fn&& fn) const {
        if constexpr (sizeof...(Components) == 0) {
            visit_each(filter, visitor(fn));
        } else {
            detail::ComponentWalk(*this).each<detail::AsTaken<Fn, Components, Components...>...>(filter, fn);
        }
    }

    /// The same as `each` over components, but only for the instances that are asleep. They stay so.
    template <class... Components, class Fn> void each_asleep(Fn&& fn) const {
        each_among<detail::Sleepers::only, Components...>(fn);
    }
    /// The same whether they are asleep or not.
    template <class... Components, class Fn> void each_including_asleep(Fn&& fn) const {
        each_among<detail::Sleepers::included, Components...>(fn);
    }

    /// A system's loop: calls `step(Instance, T&)` in the order of `each`, but not for a `T` that is at rest.
    /// One comes to rest when its step returns Activity::idle. It wakes when a mutable reference to it is
    /// handed out, when its instance's pose, shape, layer or parent changes, and on Instance::wake_components
    /// or `wake_all`. Rest only saves time, unlike sleep, which stops an instance: see SleepWhenFar.
    ///
    /// A component that is idle need not rest, so a step must be harmless to repeat. A step that returns
    /// nothing leaves all as they are. Only one system should put a type of component to rest.
    template <class T, class Step> void each_busy(Step&& step) const {
        each_busy<T>(step, [](Instance, const T&) { return true; });
    }
    /// The same, asking `may_rest(Instance, const T&)` just before one rests. That is the place to note what
    /// else it depends on: see WakeZones.
    template <class T, class Step, class MayRest> void each_busy(Step&& step, MayRest&& may_rest) const {
        detail::ComponentWalk(*this).each_busy<detail::AsTaken<Step, T, T>>(step, may_rest);
    }
    /// Wakes every `T` that is at rest, for when something has changed that they all depend on.
    template <class T> void wake_all() const { wake_components(detail::component_type<T>()); }

    /// Calls `fn(Instance)`, in id order, for those that pass a filter and that this tick has spawned, moved,
    /// turned or resized so far. It costs at most as much as all that has moved. See
    /// Instance::previous_position.
    template <class Fn> void each_moved(const Filter& filter, Fn&& fn) const {
        visit_moved(filter, visitor(fn));
    }

    /// @}
    /// @name Queries
    /// In world coordinates, against exact shapes, in id order with ties to the lowest id. Touching is not
    /// overlapping. NaN, infinity, a negative radius and an inside-out rectangle throw `invalid_argument`.
    /// @{

    /// Calls `fn(Instance)` for each shape that contains a point.
    template <class Fn> void query_point(Vec2 point, const Filter& filter, Fn&& fn) const {
        visit_point(point, filter, visitor(fn));
    }
    /// Calls `fn(Instance)` for each shape that overlaps a rectangle.
    template <class Fn> void query_rect(Rect rect, const Filter& filter, Fn&& fn) const {
        visit_rect(rect, filter, visitor(fn));
    }
    /// Calls `fn(Instance)` for each shape that overlaps a circle.
    template <class Fn> void query_circle(Vec2 center, double radius, const Filter& filter, Fn&& fn) const {
        visit_circle(center, radius, filter, visitor(fn));
    }
    /// The first shape that a ray enters. One that starts inside a shape, such as a tilemap's wall, hits that
    /// shape only where it comes in again. To bounce a ray, start the next at the point of the hit.
    std::optional<RayHit> raycast(Vec2 from, Vec2 to, const Filter& filter) const;
    /// Every shape that a ray enters, once each, nearest first.
    std::vector<RayHit> raycast_all(Vec2 from, Vec2 to, const Filter& filter) const;
    /// The colliding instance whose position is nearest and at most `within` pixels away; null if none.
    Instance nearest(Vec2 point, const Filter& filter,
                     double within = (std::numeric_limits<double>::max)()) const;
    /// Calls `fn(a, b)` once for each overlapping pair. Where both fit both filters, `a` has the lower id.
    template <class Fn>
    void each_overlap(const Filter& a, const Filter& b, Fn&& fn, Order order = Order::by_id) const {
        visit_pairs(a, b, order, [&](const detail::PairWalk& walk) { walk.each(fn); });
    }

    /// @}
    /// @name Picking
    /// @{

    /// Of the instances that pass a filter, the frontmost whose shape lies under a point of the screen in the
    /// layout's views; null if none. It need not collide. What is not shown, has an opacity of 0 or is
    /// outside its layer's clip is skipped. A shape has its top and left edges on the screen, and not the
    /// other two.
    Instance top_at(Vec2 screen_point, const Filter& filter) const;
    /// The same in one view, which need not be among the layout's.
    Instance top_at(Vec2 screen_point, const Filter& filter, const View& view) const;

    /// @}
    /// @name Events
    /// Pairs are sampled once a tick and reported as by `each_overlap`. If a callback throws, the tick
    /// ends there, and the events not yet delivered fire in the next one.
    /// @{

    /// Fires when a pair starts to overlap or to pass the filters, and again only after it has parted.
    /// It is skipped if an earlier callback destroyed either instance.
    Subscription on_collision(const Filter& a, const Filter& b,
                              std::function<void(Instance, Instance)> fn) const;
    /// Fires when a pair parts, stops passing the filters or loses a member, whose handle is still usable.
    Subscription on_separation(const Filter& a, const Filter& b,
                               std::function<void(Instance, Instance)> fn) const;
    /// Fires at the end of the tick for each instance destroyed from now on, whose handle is still usable.
    /// Removing the layout does not fire it.
    Subscription on_destroyed(const Filter& filter, std::function<void(Instance)> fn) const;
    /// The same for one instance of this layout. The subscription ends with it.
    Subscription on_destroyed(Instance instance, std::function<void(Instance)> fn) const;
    /// Fires at once when an instance gains a component, or has it replaced. The hooks that `T::install` has
    /// subscribed come first. If one throws, the change stands and the others still hear of it.
    template <class T> Subscription on_added(std::function<void(Instance, T&)> fn) const {
        return on_component(detail::component_type<T>(), true, untyped(std::move(fn)));
    }
    /// Fires at once when a component is removed or about to be replaced, and after `on_destroyed` when its
    /// instance is destroyed. Removing the layout does not fire it.
    template <class T> Subscription on_removed(std::function<void(Instance, T&)> fn) const {
        return on_component(detail::component_type<T>(), false, untyped(std::move(fn)));
    }
    /// Runs every tick with the step in seconds. A phase runs by `order`, then by creation.
    Subscription on_tick(std::function<void(double dt)> fn, Phase phase = Phase::update, int order = 0) const;

    /// @}

    /// The work done since the last tick began.
    Stats stats() const;
    /// The time spent since the last tick began.
    Timings timings() const;

private:
    using Visitor = FunctionRef<Visit(Instance)>;

    template <class Fn> static auto visitor(Fn& fn) {
        return [&fn](Instance instance) { return detail::call_visitor(fn, instance); };
    }
    template <class T>
    static std::function<void(Instance, void*)> untyped(std::function<void(Instance, T&)> fn) {
        if (!fn) return nullptr;
        return [fn = std::move(fn)](Instance instance, void* component) {
            fn(instance, *static_cast<T*>(component));
        };
    }
    template <detail::Sleepers Which, class... Components, class Fn> void each_among(Fn& fn) const {
        static_assert(sizeof...(Components) > 0, "name a component");
        detail::ComponentWalk(*this).each_among<Which, detail::AsTaken<Fn, Components, Components...>...>(fn);
    }
    std::size_t count_sleepers(const detail::ComponentType& type) const;
    detail::StateBag& states() const;
    void wake_components(const detail::ComponentType& type) const;
    std::size_t count_components(const detail::ComponentType& type) const;
    Subscription on_component(const detail::ComponentType& type, bool added,
                              std::function<void(Instance, void*)> fn) const;
    void visit_each(const Filter& filter, Visitor fn) const;
    void visit_moved(const Filter& filter, Visitor fn) const;
    void visit_point(Vec2 point, const Filter& filter, Visitor fn) const;
    void visit_rect(Rect rect, const Filter& filter, Visitor fn) const;
    void visit_circle(Vec2 center, double radius, const Filter& filter, Visitor fn) const;
    void visit_pairs(const Filter& a, const Filter& b, Order order,
                     FunctionRef<void(const detail::PairWalk&)> fn) const;
};

}  // namespace strata

template <> struct std::hash<strata::Layout> : strata::detail::HandleHash {};
