#pragma once

#include "base/prefetch.hpp"
#include "world/instance_table.hpp"

#include <strata/function_ref.hpp>

namespace strata::detail {

// Where a Drawable's coordinates lie in its layer: `pose.at` takes pixels of a box of `size`.
struct PixelFrame {
    Pose pose;
    Vec2 size{};
};

// The poses that instances had before the latest tick changed them, for drawing between two ticks.
//
// A body's `motion` is valid only if that entry names the body back, so clearing visits no body.
class MotionLog {
public:
    void clear() {
        motions_.clear();
        stances_.clear();
    }
    std::size_t size() const { return motions_.size(); }
    bool has_entry(Slot slot, const Body& body) const {
        return body.motion < motions_.size() && motions_[body.motion].slot == slot;
    }
    void prefetch_entry(const Body& body) const {
        if (body.motion < motions_.size()) prefetch(motions_[body.motion]);
    }

    // Call before a change of position that is to be interpolated.
    void record_position(Slot slot, Body& body) {
        if (has_entry(slot, body)) return;
        body.motion = size32(motions_);
        // Field by field: a temporary would be written in small pieces and read in large ones, which stalls.
        Motion& motion = motions_.emplace_back();
        motion.position = body.position;
        motion.slot = slot;
    }

    // The same for any other change of pose.
    void record(Slot slot, Body& body, const Form& form) {
        record_position(slot, body);
        Motion& motion = motions_[body.motion];
        if (motion.stance != none) return;
        motion.stance = size32(stances_);
        Stance& stance = stances_.emplace_back();
        stance.size = body.size;
        stance.stretch = form.stretch;
        stance.angle = form.angle;
    }

    // Nothing about the instance is interpolated until the log is cleared.
    void snap(Slot slot, Body& body) {
        record_position(slot, body);
        motions_[body.motion].stance = snapped;
    }

    // The same for the size alone, as it is now.
    void snap_size(Slot slot, const Body& body) {
        if (has_entry(slot, body) && motions_[body.motion].stance < snapped)
            stances_[motions_[body.motion].stance].size = body.size;
    }

    // Calls fn(body) for each that has an entry.
    template <class Fn> void each(const InstanceTable& instances, const Fn& fn) const {
        for (std::uint32_t at = 0; at < motions_.size(); ++at) {
            const Body& body = instances.body(motions_[at].slot);
            if (body.motion == at && body.key != 0) fn(body);
        }
    }

    bool is_moving(Slot slot, const Body& body) const {
        return has_entry(slot, body) && motions_[body.motion].stance != snapped;
    }

    bool is_snapped(Slot slot, const Body& body) const {
        return has_entry(slot, body) && motions_[body.motion].stance == snapped;
    }

    Vec2 previous_position(Slot slot, const Body& body) const {
        return is_moving(slot, body) ? motions_[body.motion].position : body.position;
    }

    double previous_angle(const InstanceTable& instances, Slot slot) const {
        const Body& body = instances.body(slot);
        return is_moving(slot, body) ? stance_before(instances, body).angle : instances.form(body).angle;
    }

    // The pose at a share of the way from the last tick to this one.
    Pose pose(const InstanceTable& instances, Slot slot, double share) const {
        const Body& body = instances.body(slot);
        Pose pose = instances.pose(body);
        if (share >= 1 || !is_moving(slot, body)) return pose;

        pose.position = blend(motions_[body.motion].position, pose.position, share);
        if (motions_[body.motion].stance == none) return pose;
        const Stance before = stance_before(instances, body);
        pose.extent = blend_stretch(before.size * before.stretch, pose.extent, share);
        const double angle = instances.form(body).angle;
        if (before.angle != angle) pose.axis = heading(blend_angle(before.angle, angle, share));
        return pose;
    }

    PixelFrame frame(const InstanceTable& instances, Slot slot, double share) const;

    // A box around every pose on that way, and the same for a part of the frame that depends on its size.
    Rect swept_bounds(const InstanceTable& instances, Slot slot) const {
        const Body& body = instances.body(slot);
        Pose pose = instances.pose(body);
        if (!pose.upright()) return swept_bounds_of_any(instances, slot);
        const Rect now = pose.upright_bounds();
        if (!is_moving(slot, body)) return now;

        // Most that moves is upright and only slides.
        const Motion& before = motions_[body.motion];
        if (before.stance != none) return swept_bounds_of_any(instances, slot);
        pose.position = before.position;
        return merged(pose.upright_bounds(), now);
    }
    Rect swept_bounds(const InstanceTable& instances, Slot slot, FunctionRef<Rect(Vec2)> part_at_size) const;

private:
    static constexpr std::uint32_t snapped = none - 1;

    // Most instances only change position, so the rest of a pose is kept apart.
    struct Motion {
        Vec2 position;
        Slot slot = none;
        std::uint32_t stance = none;  // `none` if that has not changed, or `snapped`
    };
    struct Stance {
        Vec2 size;
        Vec2 stretch;
        double angle;
    };

    // Of one that is moving.
    Stance stance_before(const InstanceTable& instances, const Body& body) const {
        const std::uint32_t at = motions_[body.motion].stance;
        return at != none ? stances_[at]
                          : Stance{body.size, instances.form(body).stretch, instances.form(body).angle};
    }

    Rect swept_bounds_of_any(const InstanceTable& instances, Slot slot) const;
    // A flip is a cut; blending through zero would squash the sprite for a frame.
    static Vec2 blend_stretch(Vec2 from, Vec2 to, double share) {
        return blend({std::copysign(from.x, to.x), std::copysign(from.y, to.y)}, to, share);
    }

    std::vector<Motion> motions_;
    std::vector<Stance> stances_;
};

}  // namespace strata::detail
