#pragma once

#include "world/instance_table.hpp"

namespace strata::detail {

// The poses that instances had before the latest tick changed them, for drawing between two ticks.
//
// A body's `motion` is valid only if that entry names the body back, so clearing visits no body.
class MotionLog {
public:
    void clear() { motions_.clear(); }

    // Call before a change to be interpolated.
    void record(Slot slot, Body& body, const Form& form) {
        if (has_entry(slot, body)) return;
        body.motion = size32(motions_);
        // Field by field: a temporary would be written in small pieces and read in large ones, which stalls.
        Motion& motion = motions_.emplace_back();
        motion.position = body.position;
        motion.extent = body.size * form.stretch;
        motion.angle = form.angle;
        motion.slot = slot;
    }

    // Nothing about the instance is interpolated until the log is cleared.
    void snap(Slot slot, Body& body, const Form& form) {
        record(slot, body, form);
        motions_[body.motion].snapped = true;
    }

    bool is_moving(Slot slot, const Body& body) const {
        return has_entry(slot, body) && !motions_[body.motion].snapped;
    }

    // The pose at a share of the way from the last tick to this one.
    Pose pose(const InstanceTable& instances, Slot slot, double share) const {
        const Body& body = instances.body(slot);
        Pose pose = instances.pose(body);
        if (share >= 1 || !is_moving(slot, body)) return pose;

        const Motion& before = motions_[body.motion];
        pose.position = blend(before.position, pose.position, share);
        // A flip is a cut; blending through zero would squash the sprite for a frame.
        const Vec2 from{std::copysign(before.extent.x, pose.extent.x),
                        std::copysign(before.extent.y, pose.extent.y)};
        pose.extent = blend(from, pose.extent, share);
        const double angle = instances.form(body).angle;
        if (before.angle != angle) pose.axis = heading(blend_angle(before.angle, angle, share));
        return pose;
    }

    // A box around every pose on that way.
    Rect swept_bounds(const InstanceTable& instances, Slot slot) const;

private:
    struct Motion {
        Vec2 position;
        Vec2 extent;
        double angle;
        Slot slot;
        bool snapped;
    };

    bool has_entry(Slot slot, const Body& body) const {
        return body.motion < motions_.size() && motions_[body.motion].slot == slot;
    }

    std::vector<Motion> motions_;
};

}  // namespace strata::detail
