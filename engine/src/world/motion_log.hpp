#pragma once

#include "base/prefetch.hpp"
#include "base/scratch.hpp"
#include "world/instance_table.hpp"
#include "world/motion_mark.hpp"

#include <strata/function_ref.hpp>

namespace strata::detail {

// Where a Drawable's coordinates lie in its layer: `pose.at` takes pixels of a box of `size`.
struct PixelFrame {
    Pose pose;
    Vec2 size{};
};

struct Placing {
    Vec2 position{};
    double angle = 0;
};

// The poses that instances had before the latest tick changed them, for drawing between two ticks, and the
// poses that they had at marked moments within it, for sweeps.
//
// An instance's `motion` is valid only if that entry names the instance back, so clearing visits no instance.
class MotionLog {
public:
    void clear() {
        last_size_ = motions_.size();
        motions_.clear();
        old_transforms_.clear();
        waypoints_.clear();
        last_waypoints_.clear();
        ++tick_;
    }
    std::uint64_t tick() const { return tick_; }
    // How many have moved in this tick or in the one before, whichever is more.
    std::size_t most_lately() const { return std::max(motions_.size(), last_size_); }
    bool has_entry(Slot slot, const InstanceData& data) const {
        return data.motion < motions_.size() && motions_[data.motion].slot == slot;
    }

    // Call before a change of position or angle that is to be interpolated.
    void record_placing(const InstanceTable& instances, Slot slot, InstanceData& data) {
        if (!has_entry(slot, data)) add_entry(instances, slot, data);
    }

    // This and `record_waypoint` in one, unless there is a waypoint to add or memory to allocate.
    [[gnu::always_inline]] bool try_record_placing(const InstanceTable& instances, Slot slot,
                                                   InstanceData& data) {
        if (has_entry(slot, data)) return data.motion >= last_waypoints_.size();
        if (!has_room(motions_)) return false;
        add_entry(instances, slot, data);
        return true;
    }

    // Call after `record_placing`, and before any other change of pose.
    void record_transform(const InstanceData& data, const Transform& transform) {
        Motion& motion = motions_[data.motion];
        if (motion.old_transform != none) return;
        motion.old_transform = size32(old_transforms_);
        OldTransform& old_transform = old_transforms_.emplace_back();
        old_transform.size = data.size;
        old_transform.stretch = transform.stretch;
    }

    // Nothing about the instance is interpolated until the log is cleared.
    void snap(const InstanceTable& instances, Slot slot, InstanceData& data) {
        record_placing(instances, slot, data);
        motions_[data.motion].old_transform = snapped;
    }

    // It has jumped from one place to another, and the rest of its motion in this tick stays.
    void jump(Slot slot, const InstanceData& data, Vec2 from, Vec2 to) {
        if (is_moving(slot, data))
            motions_[data.motion].position = to + (motions_[data.motion].position - from);
    }

    // Once the tick is over, has it drawn coming from a place although it has not been there.
    void draw_from(const InstanceTable& instances, Slot slot, InstanceData& data, Vec2 position) {
        record_placing(instances, slot, data);
        motions_[data.motion].position = position;
        motions_[data.motion].old_transform = only_drawn;
    }

    // The same as `snap` for the size alone, as it is now.
    void snap_size(Slot slot, const InstanceData& data) {
        if (has_entry(slot, data) && motions_[data.motion].old_transform < only_drawn)
            old_transforms_[motions_[data.motion].old_transform].size = data.size;
    }

    MotionMark mark() {
        resize_with_room(last_waypoints_, motions_.size(), none);
        waypoints_at_mark_ = size32(waypoints_);
        return {tick_, size32(motions_), waypoints_at_mark_};
    }
    MotionMark in_this_tick(MotionMark mark) const { return mark.tick == tick_ ? mark : MotionMark{tick_}; }

    // Call before any change of pose, ahead of `record_placing`.
    void record_waypoint(const InstanceTable& instances, Slot slot, const InstanceData& data) {
        if (data.motion < last_waypoints_.size() && motions_[data.motion].slot == slot)
            add_waypoint(instances, data);
    }

    // These take a mark of this tick.
    std::size_t count_since(MotionMark mark) const {
        return motions_.size() - mark.motions + waypoints_.size() - mark.waypoints;
    }
    bool changed_since(Slot slot, const InstanceData& data, MotionMark mark) const {
        return has_entry(slot, data) &&
               (data.motion >= mark.motions || is_since(last_waypoints_[data.motion], mark));
    }
    // Calls fn(data) once for each that has, and whose slot is `wanted`.
    template <class Wanted, class Fn>
    void each_since(const InstanceTable& instances, MotionMark mark, const Wanted& wanted,
                    const Fn& fn) const {
        const auto visit = [&](std::uint32_t at) {
            const InstanceData& data = instances.data(motions_[at].slot);
            if (wanted(motions_[at].slot) && data.motion == at && data.key != 0) fn(data);
        };
        for (std::uint32_t at = mark.waypoints; at < waypoints_.size(); ++at) {
            const std::uint32_t motion = waypoints_[at].motion;
            if (motion < mark.motions && last_waypoints_[motion] == at) visit(motion);
        }
        for (std::uint32_t at = mark.motions; at < motions_.size(); ++at) visit(at);
    }
    // Its present one, if it has been spawned or teleported in this tick.
    Placing placing_at(const InstanceTable& instances, Slot slot, MotionMark mark) const {
        const InstanceData& data = instances.data(slot);
        Placing placing{data.position, instances.rotation(data).angle()};
        if (!is_moving(slot, data)) return placing;
        if (data.motion >= mark.motions) return {motions_[data.motion].position, motions_[data.motion].angle};
        for (std::uint32_t at = last_waypoints_[data.motion]; is_since(at, mark); at = waypoints_[at].earlier)
            placing = waypoints_[at].placing;
        return placing;
    }

    bool is_moving(Slot slot, const InstanceData& data) const {
        return has_entry(slot, data) && motions_[data.motion].old_transform != snapped;
    }

    bool is_snapped(Slot slot, const InstanceData& data) const {
        return has_entry(slot, data) && motions_[data.motion].old_transform == snapped;
    }

    Vec2 previous_position(Slot slot, const InstanceData& data) const {
        return has_moved(slot, data) ? motions_[data.motion].position : data.position;
    }

    double previous_angle(const InstanceTable& instances, Slot slot) const {
        const InstanceData& data = instances.data(slot);
        return has_moved(slot, data) ? motions_[data.motion].angle : instances.rotation(data).angle();
    }

    // The pose at a share of the way from the last tick to this one.
    Pose pose(const InstanceTable& instances, Slot slot, double share) const {
        PoseLanes pose;
        double angle = 0;
        if (!begin_pose<true>(instances, slot, share, pose, angle)) pose.axis = axis_at(angle);
        return Pose(pose);
    }
    // The same for a loop that works out many axes together. It returns false if it has left the axis to be
    // found from `angle`. An instance that has not `turned` needs no `MayTurn`.
    template <bool MayTurn>
    [[gnu::always_inline]] bool begin_pose(const InstanceTable& instances, Slot slot, double share,
                                           PoseLanes& pose, double& angle) const {
        const InstanceData& data = instances.data(slot);
        const Transform& transform = instances.transform(data);
        const Rotation& rotation = MayTurn ? instances.rotation(slot, data) : no_rotation;
        const Motion* before = share < 1 && is_moving(slot, data) ? &motions_[data.motion] : nullptr;
        Double2 position(data.position);
        Double2 extent = Double2(data.size) * Double2(transform.stretch);
        if (before != nullptr) {
            position = Double2(before->position) + (position - Double2(before->position)) * Double2(share);
            if (before->old_transform < only_drawn) [[unlikely]] {
                const OldTransform& old = old_transforms_[before->old_transform];
                extent = Double2(blend_stretch(old.size * old.stretch, Vec2(extent), share));
            }
        }
        pose.position = position;
        pose.extent = extent;
        pose.origin = Double2(transform.origin);
        angle = rotation.angle();
        if (MayTurn && before != nullptr && before->angle != angle && before->old_transform != only_drawn) {
            angle = blend_angle(before->angle, angle, share);
            return false;
        }
        if (MayTurn && !rotation.has_axis()) return false;
        pose.axis = MayTurn ? Double2(rotation.axis()) : Double2(1, 0);
        return true;
    }

    PixelFrame frame(const InstanceTable& instances, Slot slot, double share) const;

    // A box around every pose on that way, whichever way the instance faces.
    Rect rough_bounds(const InstanceTable& instances, Slot slot) const;
    // A closer one, around a part of the frame that depends on its size.
    Rect swept_bounds(const InstanceTable& instances, Slot slot, FunctionRef<Rect(Vec2)> part_at_size) const;

private:
    static constexpr std::uint32_t snapped = none - 1, only_drawn = none - 2;

    // Most instances only move and turn, so the rest of a pose is kept apart.
    struct Motion {
        // In place: a temporary would be written in small pieces and read in large ones, which stalls.
        Motion(const Vec2& at, double degrees, Slot of) : position(at), angle(degrees), slot(of) {}

        Vec2 position;
        double angle;
        Slot slot;
        std::uint32_t old_transform = none;  // `none` if that has not changed, or one of the two above
    };
    struct OldTransform {
        Vec2 size;
        Vec2 stretch;
    };
    // Where one that had moved before a mark was when it moved again.
    struct Waypoint {
        Placing placing;
        std::uint32_t motion;
        std::uint32_t earlier;  // its waypoint before this one, or `none`
    };

    // And is not merely drawn so.
    bool has_moved(Slot slot, const InstanceData& data) const {
        return is_moving(slot, data) && motions_[data.motion].old_transform != only_drawn;
    }
    void add_entry(const InstanceTable& instances, Slot slot, InstanceData& data) {
        const std::uint32_t place = size32(motions_);
        motions_.emplace_back(data.position, instances.rotation(slot, data).angle(), slot);
        data.motion = place;
    }
    static bool is_since(std::uint32_t waypoint, MotionMark mark) {
        return waypoint != none && waypoint >= mark.waypoints;
    }
    void add_waypoint(const InstanceTable& instances, const InstanceData& data);

    // Of one that is moving.
    OldTransform transform_before(const InstanceTable& instances, const InstanceData& data) const {
        const std::uint32_t at = motions_[data.motion].old_transform;
        return at < only_drawn ? old_transforms_[at]
                               : OldTransform{data.size, instances.transform(data).stretch};
    }

    // A flip is a cut; blending through zero would squash the sprite for a frame.
    static Vec2 blend_stretch(Vec2 from, Vec2 to, double share) {
        return blend({std::copysign(from.x, to.x), std::copysign(from.y, to.y)}, to, share);
    }

    std::vector<Motion> motions_;
    std::vector<OldTransform> old_transforms_;
    std::vector<Waypoint> waypoints_;
    std::vector<std::uint32_t> last_waypoints_;  // for each motion from before the latest mark
    std::uint32_t waypoints_at_mark_ = 0;
    std::size_t last_size_ = 0;
    std::uint64_t tick_ = 1;
};

}  // namespace strata::detail
