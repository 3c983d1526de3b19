#include "world/motion_log.hpp"

namespace strata::detail {

Rect MotionLog::swept_bounds(const InstanceTable& instances, Slot slot) const {
    const Body& body = instances.body(slot);
    const Pose now = instances.pose(body);
    if (!is_moving(slot, body)) return now.bounds();

    // Without a turn, corners travel in straight lines.
    const Motion& before = motions_[body.motion];
    if (before.angle == instances.form(body).angle)
        return merged(pose(instances, slot, 0).bounds(), now.bounds());

    const Vec2 farthest_corner = upper(magnitudes(now.origin), magnitudes(1.0 - now.origin)) *
                                 upper(magnitudes(before.extent), magnitudes(now.extent));
    const double radius = std::sqrt(dot(farthest_corner, farthest_corner));
    return merged(now.bounds(), grown(Rect::between(before.position, now.position), Vec2(radius)));
}

}  // namespace strata::detail
