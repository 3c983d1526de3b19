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
    waypoints_.push_back({{data.position, instances.transform(data).angle}, data.motion, last});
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

Rect MotionLog::swept_bounds_of_any(const InstanceTable& instances, Slot slot) const {
    const InstanceData& data = instances.data(slot);
    const Pose now = instances.pose(data);
    if (!is_moving(slot, data)) return now.bounds();

    // Without a turn, corners travel in straight lines.
    const OldTransform before = transform_before(instances, data);
    if (before.angle == instances.transform(data).angle)
        return merged(pose(instances, slot, 0).bounds(), now.bounds());

    const Vec2 extent = upper(magnitudes(before.size * before.stretch), magnitudes(now.extent));
    const Vec2 reach = farthest_corner({{0, 0}, {1, 1}}, now.origin) * extent;
    return merged(now.bounds(), turning_bounds(motions_[data.motion].position, now.position, reach));
}

Rect MotionLog::swept_bounds(const InstanceTable& instances, Slot slot,
                             FunctionRef<Rect(Vec2)> part_at_size) const {
    const PixelFrame now = frame(instances, slot, 1);
    const Rect part = part_at_size(now.size);
    if (!is_moving(slot, instances.data(slot))) return now.pose.bounds(part);

    const PixelFrame before = frame(instances, slot, 0);
    const Rect part_before = before.size == now.size ? part : part_at_size(before.size);
    const Rect ends = merged(before.pose.bounds(part_before), now.pose.bounds(part));
    const bool turned = previous_angle(instances, slot) != instances.transform(instances.data(slot)).angle;
    if (!turned && (before.size == now.size || before.pose.extent == now.pose.extent)) return ends;

    const Vec2 reach =
        upper(farthest_corner(part_before, before.pose.origin), farthest_corner(part, now.pose.origin)) *
        upper(magnitudes(before.pose.extent), magnitudes(now.pose.extent));
    return merged(ends, turning_bounds(before.pose.position, now.pose.position, reach));
}

}  // namespace strata::detail
