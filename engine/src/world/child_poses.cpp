#include "world/child_poses.hpp"

#include "base/check.hpp"
#include "world/world.hpp"

namespace strata::detail {
namespace {

using Stale = Hierarchy::Stale;

constexpr int longest_climb = 32;

// Scales multiply down a chain. A product of two bounded numbers is finite, and is bounded again to be
// inherited.
double bounded(double value) {
    return std::clamp(value, -local_pose_limit, local_pose_limit);
}
Vec2 bounded(Vec2 value) {
    return {bounded(value.x), bounded(value.y)};
}

// From the parent's origin to the child's anchor, before the parent's scale.
Vec2 anchor_offset(Vec2 parent_size, Vec2 parent_origin, const LocalPose& local) {
    return local.anchor ? bounded(bounded(*local.anchor - parent_origin) * parent_size) : Vec2{};
}

// Along an axis that the parent has squashed to nothing, any local value would do, so the old one stays.
Vec2 unscaled(Vec2 value, Vec2 scale, Vec2 otherwise) {
    const Vec2 result = value / scale;
    return bounded(
        {std::isfinite(result.x) ? result.x : otherwise.x, std::isfinite(result.y) ? result.y : otherwise.y});
}

glm::bvec2 either_but_not_both(glm::bvec2 a, glm::bvec2 b) {
    return {a.x != b.x, a.y != b.y};
}

}  // namespace

// What children inherit, gathered once for all of them.
struct ChildPoses::Inheritance {
    Slot parent;
    Vec2 position, size, origin, axis, stretch, scale;
    double angle, sense;
    glm::bvec2 flip;
    bool snapped;
    bool gliding;  // it is still being drawn on its way, between ticks

    Inheritance upright() const {
        const Vec2 growth = magnitudes(scale);
        return {parent, position, size, origin,         {1, 0},  growth,
                growth, 0,        1,    {false, false}, snapped, gliding};
    }
};

ChildPoses::Inheritance ChildPoses::inheritance(Slot parent) const {
    const InstanceData& from = world_.data(parent);
    const Transform& frame = world_.transform(parent);
    return {parent,
            from.position,
            from.size,
            frame.origin,
            world_.rotation(parent).axis(),
            bounded(frame.stretch),
            bounded(frame.scale),
            bounded(world_.rotation(parent).angle()),
            frame.turning_sense(),
            frame.flip,
            world_.ticking_ && world_.motions_.is_snapped(parent, from),
            !world_.ticking_ && world_.motions_.is_moving(parent, from)};
}

// Only the part that was set, so that the others do not drift by rounding.
void ChildPoses::derive_local(Slot slot, PosePart part) {
    LocalPose& local = world_.hierarchy_[slot].local;
    const Inheritance whole = inheritance(world_.hierarchy_[slot].parent);
    const Inheritance from = local.upright ? whole.upright() : whole;
    switch (part) {
    case PosePart::position: {
        const Vec2 anchor = anchor_offset(from.size, from.origin, local);
        const Vec2 turned = turn_back(world_.data(slot).position - from.position, from.axis);
        local.position = unscaled(turned, from.stretch, local.position + anchor) - anchor;
        break;
    }
    case PosePart::angle:
        local.angle = bounded(world_.rotation(slot).angle() - from.angle) * from.sense;
        local.axis = heading(local.angle);
        break;
    case PosePart::scale:
        local.scale = unscaled(world_.transform(slot).scale, from.scale, local.scale);
        break;
    case PosePart::flip: local.flip = either_but_not_both(world_.transform(slot).flip, from.flip); break;
    case PosePart::box: break;
    }
}

void ChildPoses::tell_relatives(Slot slot, PosePart part) {
    if (world_.hierarchy_[slot].parent != none) derive_local(slot, part);
    if (world_.hierarchy_[slot].first_child != none) world_.hierarchy_.mark_stale(slot, Stale::children);
}

// Works out a child's pose in the layer from its parent's, with no trigonometry.
inline void ChildPoses::place(Slot slot, const LocalPose& local, const Inheritance& from) {
    const std::uint32_t motion = world_.data(slot).motion;
    InstanceData& child = world_.change_placing(slot);
    const Vec2 offset = anchor_offset(from.size, from.origin, local) + local.position;
    child.position = from.position + turn(offset * from.stretch, from.axis);

    const Transform& before = world_.instances_.transform(child);
    const double angle = from.angle + from.sense * local.angle;
    const Vec2 scale = from.scale * local.scale;
    const glm::bvec2 flip = either_but_not_both(from.flip, local.flip);
    if (scale != before.scale || flip != before.flip) rescale_child(slot, scale, flip);
    if (angle != world_.instances_.rotation(child).angle())
        world_.instances_.set_rotation(child,
                                       {angle, turn(from.axis, {local.axis.x, from.sense * local.axis.y})});
    if (from.snapped) world_.snap(slot);
    if (from.gliding) {
        child.motion = motion;  // so that the log does not grow while no tick clears it
        draw_with_parent(slot);
    }
}

void ChildPoses::rescale_child(Slot slot, Vec2 scale, glm::bvec2 flip) {
    const Vec2 old_stretch = world_.transform(slot).stretch;
    world_.instances_.edit_transform(world_.change_pose(slot), [&](Transform& transform) {
        transform.scale = scale;
        transform.flip = flip;
    });
    // A mirrored child changes sides at once, as its parent's picture does.
    const Vec2 agreement = old_stretch * world_.transform(slot).stretch;
    if (agreement.x < 0 || agreement.y < 0) world_.snap(slot);
}

void ChildPoses::settle_stale() {
    std::vector<Slot>& stale = world_.hierarchy_.stale_list();
    std::size_t stale_count = stale.size();
    for (auto listed = stale.begin(); stale_count > 0; ++listed) {
        if (world_.hierarchy_[*listed].stale == Stale::nothing) continue;
        // Starting from the highest stale ancestor places each instance once.
        Slot top = *listed;
        Slot above = world_.hierarchy_[top].parent;
        for (int steps = 0; above != none && steps < longest_climb;
             ++steps, above = world_.hierarchy_[above].parent) {
            if (world_.hierarchy_[above].stale != Stale::nothing) top = above;
        }
        if (above != none) {
            settle_deep({listed, stale.end()});
            break;
        }
        stale_count -= settle_subtree(top);
    }
    stale.clear();
}

// Finds the highest stale ones by going down from each to the next, which costs no more than placing them.
void ChildPoses::settle_deep(std::span<const Slot> listed) {
    for (const Slot top : listed) {
        if (world_.hierarchy_[top].stale == Stale::nothing) continue;
        for (Slot slot = world_.hierarchy_[top].first_child; slot != none;) {
            Hierarchy::Node& node = world_.hierarchy_[slot];
            node.below_stale = node.stale != Stale::nothing;
            slot = world_.hierarchy_.next_in(top, slot, !node.below_stale);
        }
    }
    for (const Slot top : listed) {
        if (!std::exchange(world_.hierarchy_[top].below_stale, false) &&
            world_.hierarchy_[top].stale != Stale::nothing)
            settle_subtree(top);
    }
}

// Returns how many stale nodes it met.
std::size_t ChildPoses::settle_subtree(Slot top) {
    std::size_t stale_count = 1;
    Hierarchy::Node& root = world_.hierarchy_[top];
    const bool with_top = std::exchange(root.stale, Stale::nothing) == Stale::self;
    Inheritance from = inheritance(with_top ? root.parent : top);
    world_.hierarchy_.each_from(
        with_top ? top : root.first_child, top, [&](Slot slot, Hierarchy::Node& node) {
            stale_count += std::exchange(node.stale, Stale::nothing) != Stale::nothing;
            if (node.parent != from.parent) from = inheritance(node.parent);
            if (node.local.upright) [[unlikely]]
                return place(slot, node.local, from.upright());
            place(slot, node.local, from);
        });
    return stale_count;
}

void ChildPoses::derive_local(Slot slot) {
    for (const PosePart part : {PosePart::position, PosePart::angle, PosePart::scale, PosePart::flip})
        derive_local(slot, part);
}

LocalPose ChildPoses::local_pose(Slot slot) const {
    if (world_.parent_of(slot) != none) return world_.hierarchy_[slot].local;
    const Transform& own = world_.transform(slot);
    const double angle = world_.rotation(slot).angle();
    return {bounded(world_.data(slot).position), heading(angle), angle, own.scale, own.flip};
}

}  // namespace strata::detail
