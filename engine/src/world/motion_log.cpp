#include "world/motion_log.hpp"

namespace strata::detail {
namespace {

Vec2 farthest_corner(const Rect& part, Vec2 from) {
    return upper(magnitudes(part.min - from), magnitudes(part.max - from));
}

// Around a motion during which the instance may have faced any way.
Rect turning_bounds(Vec2 from, Vec2 to, Vec2 reach) {
    return grown(Rect::between(from, to), Vec2(std::sqrt(dot(reach, reach))));
}

}  // namespace

void MotionLog::add_waypoint(const InstanceTable& instances, const InstanceData& data) {
    std::uint32_t& last = last_waypoints_[data.motion];
    if (last != none && last >= waypoints_at_mark_) return;
    waypoints_.push_back({{data.position, instances.rotation(data).angle()}, data.motion, last});
    last = size32(waypoints_) - 1;
}

PixelFrame MotionLog::frame(const InstanceTable& instances, Slot slot, double share) const {
    const InstanceData& data = instances.data(slot);
    PixelFrame frame{pose(instances, slot, share), data.size};
    frame.pose.extent = instances.transform(data).stretch;
    if (is_moving(slot, data)) {
        const OldTransform before = transform_before(instances, data);
        frame.size = blend(before.size, frame.size, share);
        frame.pose.extent = blend_stretch(before.stretch, frame.pose.extent, share);
    }
    frame.pose.origin *= frame.size;
    return frame;
}

// All in lanes: by way of `farthest_corner` and `transform_before`, sorting movers by y takes twice as long.
Rect MotionLog::rough_bounds(const InstanceTable& instances, Slot slot) const {
    const InstanceData& data = instances.data(slot);
    const Transform& transform = instances.transform(data);
    const Double2 to(data.position), origin(transform.origin);
    Double2 from = to;
    Double2 extent = magnitudes(Double2(data.size) * Double2(transform.stretch));
    if (is_moving(slot, data)) {
        const Motion& before = motions_[data.motion];
        from = Double2(before.position);
        if (before.old_transform < only_drawn) {
            const OldTransform& old = old_transforms_[before.old_transform];
            extent = upper(extent, magnitudes(Double2(old.size) * Double2(old.stretch)));
        }
    }
    // The sum of the sides is more than the diagonal, and the factor keeps it so for a line.
    const Double2 sides = upper(magnitudes(origin), magnitudes(Double2(1.0) - origin)) * extent;
    const Double2 reach = (both_x(sides) + both_y(sides)) * Double2(1.001);
    return {Vec2(lower(from, to) - reach), Vec2(upper(from, to) + reach)};
}

Rect MotionLog::swept_bounds(const InstanceTable& instances, Slot slot,
                             FunctionRef<Rect(Vec2)> part_at_size) const {
    const PixelFrame now = frame(instances, slot, 1);
    const Rect part = part_at_size(now.size);
    if (!is_moving(slot, instances.data(slot))) return now.pose.bounds(part);

    const PixelFrame before = frame(instances, slot, 0);
    const Rect part_before = before.size == now.size ? part : part_at_size(before.size);
    const Rect ends = merged(before.pose.bounds(part_before), now.pose.bounds(part));
    const bool turned = previous_angle(instances, slot) != instances.rotation(instances.data(slot)).angle();
    if (!turned && (before.size == now.size || before.pose.extent == now.pose.extent)) return ends;

    const Vec2 reach =
        upper(farthest_corner(part_before, before.pose.origin), farthest_corner(part, now.pose.origin)) *
        upper(magnitudes(before.pose.extent), magnitudes(now.pose.extent));
    return merged(ends, turning_bounds(before.pose.position, now.pose.position, reach));
}

}  // namespace strata::detail
