#include "behaviors/behavior_system.hpp"
#include "behaviors/movement/body.hpp"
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
    const CameraFollow* follow = instance.find<CameraFollow>();
    if (follow == nullptr || follow->bounds || layout.count<CameraFollow>() > 1) return false;
    const Vec2 view = layout.camera().view_size() / layout.camera().zoom();
    return (!follow->camera || follow->camera == layout.camera()) && follow->dead_zone.x < view.x &&
           follow->dead_zone.y < view.y;
}

// Calls fn(instance, component, area) for each, with the rectangle that its edges make.
template <class Component, class Fn> void each_with_area(Layout layout, const Fn& fn) {
    const std::optional<Rect> bounds = layout.bounds();
    Layer viewed;  // neighbours are mostly on one layer, whose view is worked out once
    Rect view;
    const auto view_of = [&](Layer layer) {
        if (std::exchange(viewed, layer) != layer) view = layer.view_bounds();
        return view;
    };
    layout.each<Component>([&](Instance instance, Component& component) {
        if (!component.rect && component.edges == Edges::layout && !bounds &&
            leads_the_view(instance, layout))
            return;
        const Rect edges = component.rect                               ? *component.rect
                           : component.edges == Edges::layout && bounds ? *bounds
                                                                        : view_of(instance.layer());
        const Rect area = grown(edges, Vec2(component.margin));
        // A margin can shrink it to its middle, and no further.
        fn(instance, component, Rect{lower(area.min, edges.center()), upper(area.max, edges.center())});
    });
}

Rect box_at_edges(Instance instance, bool by_position) {
    return by_position ? Rect{instance.position(), instance.position()} : instance.bounds();
}

void wrap_around(Instance instance, const Wrap& wrap, const Rect& area) {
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

void keep_in_area(Instance instance, const KeepInside& bound, const Rect& area) {
    const Rect box = box_at_edges(instance, bound.by_position);
    const Vec2 least = area.min - box.min;
    const Vec2 most = area.max - box.max;
    Vec2 shift{};
    for (int axis = 0; axis < 2; ++axis) {
        shift[axis] = least[axis] <= most[axis] ? std::clamp(0.0, least[axis], most[axis])
                                                : (least[axis] + most[axis]) / 2;
    }
    if (shift == Vec2{}) return;
    const Vec2 from = instance.position();
    instance.move_by(shift);
    if (!wholly_outside(instance.bounds(), shifted(area, shift)))
        retrace({instance, from, instance.position()});
    stop_at_edge<Platformer>(instance, shift);
    stop_at_edge<TopDown>(instance, shift);
}

// Found in this tick's movement, and destroyed after its collision events, unless they have brought it back.
struct OutsideLayout : TransientState {
    std::vector<std::pair<Instance, Rect>> with_areas;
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
    auto* leavers = &layout.state<OutsideLayout>().with_areas;
    const auto judge = [leavers](Instance instance, DestroyOutside& rule, const Rect& area) {
        if (!wholly_outside(instance.bounds(), area)) {
            rule.wait_for_entry = false;
        } else if (!rule.wait_for_entry) {
            leavers->emplace_back(instance, area);
        }
    };
    on_checked_tick<DestroyOutside>(layout, Phase::movement, tick_order::find_outside, [=](double) {
        leavers->clear();
        each_with_area<DestroyOutside>(layout, judge);
    });
    const auto destroy = [leavers](double) {
        for (const auto& [instance, area] : *leavers) {
            if (instance.alive() && instance.has<DestroyOutside>() && wholly_outside(instance.bounds(), area))
                instance.destroy();
        }
        leavers->clear();
    };
    layout.on_tick(destroy, Phase::update, tick_order::destroy_outside);
}

void DestroyOutside::validate() const {
    known(edges, Edges::view, "DestroyOutside::edges");
    if (rect) well_formed(*rect, "DestroyOutside::rect");
    finite(margin, "DestroyOutside::margin");
}

}  // namespace strata
