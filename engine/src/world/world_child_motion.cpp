// How children are drawn between two ticks when their places on their parents have changed at once. The
// change is not interpolated and the parent's motion is, so a child never comes away from its parent.
#include "base/scratch.hpp"
#include "world/world.hpp"

namespace strata::detail {

// Makes a change to where anchors lie, for the subtree of `top`.
void World::move_anchors(Slot top, bool with_top, FunctionRef<void()> change) {
    const Slot first_child = data(top).related ? hierarchy_[top].first_child : none;
    const Slot first = with_top ? top : first_child;
    if (!ticking_ || first == none) {
        change();
        return;
    }
    settle();
    Scratch<Vec2> places;
    hierarchy_.each_from(first, top,
                         [&](Slot slot, Hierarchy::Node&) { places.push_back(data(slot).position); });
    change();
    settle();
    const Slot parent = hierarchy_[first].parent;
    auto place = places.begin();
    hierarchy_.each_from(first, top, [&](Slot slot, Hierarchy::Node&) {
        const Vec2 from = *place++;
        const Vec2 to = data(slot).position;
        if (from != to)
            motions_.jump(slot, data(slot), from, to + (as_before_tick(parent, to - from) - (to - from)));
    });
}

// What an offset that is fixed to an instance was before this tick turned or scaled that.
Vec2 World::as_before_tick(Slot parent, Vec2 offset) const {
    const Pose before = drawn_frame(parent, 0).pose;
    const Pose now = drawn_frame(parent, 1).pose;
    if (before.axis == now.axis && before.extent == now.extent) return offset;
    const Vec2 earlier = turn(turn_back(offset, now.axis) / now.extent * before.extent, before.axis);
    return std::isfinite(earlier.x + earlier.y) ? earlier : offset;
}

void World::draw_with_parent(Slot slot) {
    const Slot parent = hierarchy_[slot].parent;
    const Vec2 offset = data(slot).position - data(parent).position;
    const Vec2 way =
        drawn_pose(parent, 0).position - data(parent).position + (as_before_tick(parent, offset) - offset);
    motions_.draw_from(instances_, slot, instances_.data(slot), data(slot).position + way);
    redraw(slot);
}

void World::draw_snapped_with_parents() {
    const auto lags = [this](Slot slot) {
        const Slot parent = parent_of(slot);
        return parent != none && motions_.is_snapped(slot, data(slot)) &&
               motions_.is_moving(parent, data(parent));
    };
    for (const Slot top : snapped_children_) {
        if (data(top).key == 0 || !lags(top)) continue;
        hierarchy_.each_from(top, top, [&](Slot slot, Hierarchy::Node&) {
            if (lags(slot)) draw_with_parent(slot);
        });
    }
    snapped_children_.clear();
}

}  // namespace strata::detail
