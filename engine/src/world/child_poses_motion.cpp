// How children are drawn between two ticks when their places on their parents have changed at once. The
// change is not interpolated and the parent's motion is, so a child never comes away from its parent.
#include "base/scratch.hpp"
#include "world/world.hpp"

namespace strata::detail {

void ChildPoses::move_anchors(Slot top, bool with_top, FunctionRef<void()> change) {
    const Slot first_child = world_.data(top).related ? world_.hierarchy_[top].first_child : none;
    const Slot first = with_top ? top : first_child;
    if (!world_.ticking_ || first == none) {
        change();
        return;
    }
    world_.settle();
    Scratch<Vec2> places;
    world_.hierarchy_.each_from(
        first, top, [&](Slot slot, Hierarchy::Node&) { places.push_back(world_.data(slot).position); });
    change();
    world_.settle();
    const Slot parent = world_.hierarchy_[first].parent;
    auto place = places.begin();
    world_.hierarchy_.each_from(first, top, [&](Slot slot, Hierarchy::Node&) {
        const Vec2 from = *place++;
        const Vec2 to = world_.data(slot).position;
        if (from != to)
            world_.motions_.jump(slot, world_.data(slot), from,
                                 to + (as_before_tick(parent, to - from) - (to - from)));
    });
}

// What an offset that is fixed to an instance was before this tick turned or scaled that.
Vec2 ChildPoses::as_before_tick(Slot parent, Vec2 offset) const {
    const Pose before = world_.drawn_frame(parent, 0).pose;
    const Pose now = world_.drawn_frame(parent, 1).pose;
    if (before.axis == now.axis && before.extent == now.extent) return offset;
    const Vec2 earlier = turn(turn_back(offset, now.axis) / now.extent * before.extent, before.axis);
    return std::isfinite(earlier.x + earlier.y) ? earlier : offset;
}

void ChildPoses::draw_with_parent(Slot slot) {
    const Slot parent = world_.hierarchy_[slot].parent;
    const Vec2 offset = world_.data(slot).position - world_.data(parent).position;
    const Vec2 way = world_.drawn_pose(parent, 0).position - world_.data(parent).position +
                     (as_before_tick(parent, offset) - offset);
    world_.motions_.draw_from(world_.instances_, slot, world_.instances_.data(slot),
                              world_.data(slot).position + way);
    world_.redraw(slot);
}

void ChildPoses::draw_snapped_with_parents() {
    const auto lags = [this](Slot slot) {
        const Slot parent = world_.parent_of(slot);
        return parent != none && world_.motions_.is_snapped(slot, world_.data(slot)) &&
               world_.motions_.is_moving(parent, world_.data(parent));
    };
    for (const Slot top : snapped_) {
        if (world_.data(top).key == 0 || !lags(top)) continue;
        world_.hierarchy_.each_from(top, top, [&](Slot slot, Hierarchy::Node&) {
            if (lags(slot)) draw_with_parent(slot);
        });
    }
    snapped_.clear();
}

}  // namespace strata::detail
