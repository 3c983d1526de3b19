#include "api/zone_grid.hpp"
#include "base/scratch.hpp"
#include "behaviors/behavior_system.hpp"
#include "behaviors/movement/body.hpp"
#include "behaviors/movement/idle_readers.hpp"
#include "geometry/vector.hpp"
#include "runtime/tick_order.hpp"

#include <strata/camera_behaviors.hpp>
#include <strata/edges.hpp>
#include <strata/platformer.hpp>
#include <strata/top_down.hpp>

namespace strata {
namespace detail {
namespace {

// Whether the view goes wherever the instance does.
bool leads_the_view(Instance instance, Layout layout) {
    const CameraFollow* follow = instance.find<const CameraFollow>();
    if (follow == nullptr || follow->bounds || layout.count<CameraFollow>() > 1) return false;
    const Vec2 view = layout.camera().view_size() / layout.camera().zoom();
    return (!follow->camera || follow->camera == layout.camera()) && follow->dead_zone.x < view.x &&
           follow->dead_zone.y < view.y;
}

template <class Component> bool goes_by_view(const Component& component, const std::optional<Rect>& bounds) {
    return !component.rect && !(component.edges == Edges::layout && bounds);
}

// A layer's view, and how far its edges may go from there.
struct ViewLeeway {
    Layer layer;
    double distance = 0;
    Rect view{};

    bool holds() const {
        const Rect now = layer.view_bounds();
        return std::max(longer_side(now.min - view.min), longer_side(now.max - view.max)) <= distance;
    }
    // A later one joins the list of an earlier one that still holds.
    bool operator==(const ViewLeeway& other) const {
        return layer == other.layer && distance == other.distance;
    }
};

// A power of two, so that there are few lists. It is under half of the room, since the view may be that far
// to one side of a list's and go as far to the other.
double leeway_in(const Rect& area, Instance instance) {
    const Rect box = merged(instance.bounds(), {instance.position(), instance.position()});
    const Vec2 room = lower(box.min - area.min, area.max - box.max);
    const double half = std::min(std::min(room.x, room.y) / 2 - zone_margin, 1e9);
    return half >= 1 ? std::ldexp(1.0, std::ilogb(half)) : 0;
}

template <class Component> struct EdgesSeen : TransientState {
    std::optional<Rect> bounds;
    IdleReaders<ViewLeeway> views;
};

// Calls step(instance, component, area) for each that is awake, with the rectangle that its edges make. An
// idle one that goes by the view rests until an edge may have reached it, unless `takes_charge(instance,
// component)`.
template <class Component, class Step, class TakesCharge>
void each_with_area(Layout layout, const Step& step, const TakesCharge& takes_charge) {
    const std::optional<Rect> bounds = layout.bounds();
    auto& seen = layout.state<EdgesSeen<Component>>();
    if (std::exchange(seen.bounds, bounds) != bounds) layout.wake_all<Component>();
    Layer viewed;  // neighbours are mostly on one layer, whose view is worked out once
    Rect view, area;
    const auto view_of = [&](Layer layer) {
        if (std::exchange(viewed, layer) != layer) view = layer.view_bounds();
        return view;
    };
    const auto follow_camera = [&] {
        viewed = {};
        seen.views.wake_unless([](const ViewLeeway& leeway) { return leeway.holds(); });
    };
    const auto measure = [&](Instance instance, Component& component) {
        const bool by_view = goes_by_view(component, bounds);
        if (by_view && component.edges == Edges::layout && leads_the_view(instance, layout))
            return Activity::busy;
        const Rect edges = by_view ? view_of(instance.layer()) : component.rect ? *component.rect : *bounds;
        area = grown(edges, Vec2(component.margin));
        // A margin can shrink it to its middle, and no further.
        area = {lower(area.min, edges.center()), upper(area.max, edges.center())};
        const Activity activity = step(instance, component, area);
        // The camera cuts at once to one that has been teleported.
        if (activity == Activity::busy && (instance.has<CameraFollow>() || has_children(instance)))
            follow_camera();
        return activity;
    };
    follow_camera();
    step_busy<Component>(layout, measure, [&](Instance instance, const Component& component) {
        if (goes_by_view(component, bounds) && !takes_charge(instance, component))
            seen.views.add(instance, {viewed, leeway_in(area, instance), view});
        return true;
    });
}

template <class Component, class Step> void each_with_area(Layout layout, const Step& step) {
    each_with_area<Component>(layout, step, [](Instance, const Component&) { return false; });
}

Rect box_at_edges(Instance instance, bool by_position) {
    return by_position ? Rect{instance.position(), instance.position()} : instance.bounds();
}

Activity wrap_around(Instance instance, const Wrap& wrap, const Rect& area) {
    const Rect box = box_at_edges(instance, wrap.by_position);
    const Vec2 lap = area.size() + box.size();
    const Vec2 past_max = box.min - area.max;
    const Vec2 past_min = area.min - box.max;
    Vec2 shift{};
    for (int axis = 0; axis < 2; ++axis) {
        if (lap[axis] == 0) continue;
        if (past_max[axis] > 0) shift[axis] = -lap[axis] * std::ceil(past_max[axis] / lap[axis]);
        if (past_min[axis] > 0) shift[axis] = lap[axis] * std::ceil(past_min[axis] / lap[axis]);
    }
    if (shift != Vec2{}) instance.teleport(instance.position() + shift);
    return idle_if(shift == Vec2{});
}

// Or a walker would have to brake before it could leave the edge.
template <class Walker> void stop_at_edge(Instance instance, Vec2 shift) {
    Walker* const walker = instance.find<Walker>();
    if (walker == nullptr) return;
    for (int axis = 0; axis < 2; ++axis) {
        if (walker->velocity[axis] * shift[axis] < 0) walker->velocity[axis] = 0;
    }
}

bool wholly_outside(const Rect& box, const Rect& area) {
    return box.max.x < area.min.x || area.max.x < box.min.x || box.max.y < area.min.y ||
           area.max.y < box.min.y;
}

Activity keep_in_area(Instance instance, const KeepInside& bound, const Rect& area) {
    const Rect box = box_at_edges(instance, bound.by_position);
    const Vec2 least = area.min - box.min;
    const Vec2 most = area.max - box.max;
    Vec2 shift{};
    for (int axis = 0; axis < 2; ++axis) {
        shift[axis] = least[axis] <= most[axis] ? std::clamp(0.0, least[axis], most[axis])
                                                : (least[axis] + most[axis]) / 2;
    }
    if (shift == Vec2{}) return Activity::idle;
    const Vec2 from = instance.position();
    instance.move_by(shift);
    if (!wholly_outside(instance.bounds(), shifted(area, shift)))
        retrace({instance, from, instance.position()});
    stop_at_edge<Platformer>(instance, shift);
    stop_at_edge<TopDown>(instance, shift);
    return Activity::busy;
}

class OutsideLayout : TransientState {
public:
    explicit OutsideLayout(Layout layout) : layout_(layout) {}

    void find_leavers() {
        leavers_.clear();
        wake_entrants();
        const auto judge = [this](Instance instance, DestroyOutside& rule, const Rect& area) {
            if (!wholly_outside(instance.bounds(), area)) {
                rule.wait_for_entry = false;
            } else if (!rule.wait_for_entry) {
                leavers_.emplace_back(instance, area);
                return Activity::busy;
            }
            return Activity::idle;
        };
        each_with_area<DestroyOutside>(layout_, judge, [this](Instance instance, const DestroyOutside& rule) {
            if (rule.wait_for_entry) await_view(instance, rule);
            return rule.wait_for_entry;
        });
    }

    // After the collision events, unless they have brought it back.
    void destroy_leavers() {
        for (const auto& [instance, area] : leavers_) {
            if (instance.alive() && instance.has<DestroyOutside>() && wholly_outside(instance.bounds(), area))
                instance.destroy();
        }
        leavers_.clear();
    }

private:
    void await_view(Instance instance, const DestroyOutside& rule) {
        auto list = std::ranges::find(waiting_, instance.layer(), &std::pair<Layer, ZoneGrid>::first);
        if (list == waiting_.end()) list = waiting_.emplace(list, instance.layer(), ZoneGrid(layout_));
        list->second.set(instance, grown(instance.bounds(), Vec2(std::max(rule.margin, 0.0) + zone_margin)));
    }

    void wake_entrants() {
        Scratch<ZoneGrid::Zone> entrants;
        std::erase_if(waiting_, [](const auto& list) { return !list.first; });
        for (auto& [layer, zones] : waiting_) zones.take_in(layer.view_bounds(), entrants);
        for (const ZoneGrid::Zone& zone : entrants) zone.instance.wake_components();
    }

    Layout layout_;
    std::vector<std::pair<Instance, Rect>> leavers_;   // of this tick, with their areas
    std::vector<std::pair<Layer, ZoneGrid>> waiting_;  // those that rest until the view comes to them
};

}  // namespace
}  // namespace detail

using namespace detail;

void Wrap::install(Layout layout) {
    on_checked_tick<Wrap>(layout, Phase::movement, tick_order::wrap,
                          [layout](double) { each_with_area<Wrap>(layout, wrap_around); });
}

void Wrap::validate() const {
    known(edges, Edges::view, "Wrap::edges");
    if (rect) well_formed(*rect, "Wrap::rect");
    finite(margin, "Wrap::margin");
}

void KeepInside::install(Layout layout) {
    on_checked_tick<KeepInside>(layout, Phase::movement, tick_order::keep_inside,
                                [layout](double) { each_with_area<KeepInside>(layout, keep_in_area); });
}

void KeepInside::validate() const {
    known(edges, Edges::view, "KeepInside::edges");
    if (rect) well_formed(*rect, "KeepInside::rect");
    finite(margin, "KeepInside::margin");
}

void DestroyOutside::install(Layout layout) {
    auto* system = &layout.state<OutsideLayout>();
    on_checked_tick<DestroyOutside>(layout, Phase::movement, tick_order::find_outside,
                                    [system](double) { system->find_leavers(); });
    layout.on_tick([system](double) { system->destroy_leavers(); }, Phase::update,
                   tick_order::destroy_outside);
}

void DestroyOutside::validate() const {
    known(edges, Edges::view, "DestroyOutside::edges");
    if (rect) well_formed(*rect, "DestroyOutside::rect");
    finite(margin, "DestroyOutside::margin");
}

}  // namespace strata
