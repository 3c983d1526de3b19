// Children's poses. A child keeps both its local pose and its pose in the layer. Changing either, or a
// parent, only marks what is stale, and `settle` works it out before anything is read.
#include "base/check.hpp"
#include "world/world.hpp"

namespace strata::detail {
namespace {

using Stale = Hierarchy::Stale;

constexpr int longest_climb = 32;

// Seen in one mirror, clockwise is anticlockwise.
double turning_sense(const Transform& transform) {
    return (transform.stretch.x < 0) != (transform.stretch.y < 0) ? -1 : 1;
}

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

bool World::is_within(Slot slot, Slot root) const {
    return data(slot).related && data(root).related ? hierarchy_.is_within(slot, root) : slot == root;
}

void World::set_parent(Slot slot, Slot parent, ParentOptions options) {
    if (parent == parent_of(slot)) return;
    // A chain that grows at the top would otherwise be placed again for each link.
    const bool joins_settled_root = parent != none && parent_of(slot) == none && parent_of(parent) == none &&
                                    (!data(parent).related || hierarchy_[parent].stale == Stale::nothing);
    if (!joins_settled_root) settle();
    relate(slot);
    note_write(hierarchy_[slot].next);
    hierarchy_.detach(slot);
    hierarchy_[slot].local = {};
    mark_dirty(slot);  // whether a solid blocks paths depends on its parent
    if (parent == none) {
        followers.follow(slot, none, {});
        return update_sleep(slot);
    }

    relate(parent);
    hierarchy_.attach(slot, parent);
    for (const PosePart part : {PosePart::position, PosePart::angle, PosePart::scale, PosePart::flip})
        derive_local(slot, part);
    followers.follow(slot, parent, options);
    if (ticking_ && motions_.is_snapped(slot, data(slot))) snapped_children_.push_back(slot);
    if (data(parent).dying && !data(slot).dying) destroy(slot);
    update_sleep(slot);
}

void World::mount(Slot slot, Slot parent, std::optional<Vec2> anchor) {
    if (parent == parent_of(slot)) {
        set_anchor(slot, anchor);
        return;
    }
    const Transform& own = transform(slot);
    const double angle = rotation(slot).angle();
    LocalPose local = parent_of(slot) != none ? hierarchy_[slot].local
                                              : LocalPose{bounded(data(slot).position), heading(angle), angle,
                                                          own.scale, own.flip};
    local.anchor = anchor;
    set_parent(slot, parent);
    edit_local(slot) = local;
    snap(slot);
}

void World::set_anchor(Slot slot, std::optional<Vec2> anchor) {
    move_anchors(slot, true, [&] { edit_local(slot).anchor = anchor; });
}

void World::restore_parent(Slot slot, Slot parent, const LocalPose& local) {
    relate(slot);
    relate(parent);
    hierarchy_.attach(slot, parent);
    hierarchy_[slot].local = local;
}

void World::relate(Slot slot) {
    if (data(slot).related) return;
    instances_.data(slot).related = true;
    hierarchy_.add(slot);
}

void World::tell_relatives(Slot slot, PosePart part) {
    if (hierarchy_[slot].parent != none) derive_local(slot, part);
    if (hierarchy_[slot].first_child != none) mark_stale(slot, Stale::children);
}

// What children inherit, gathered once for all of them.
struct World::Inheritance {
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

World::Inheritance World::inheritance(Slot parent) const {
    const InstanceData& from = data(parent);
    const Transform& frame = transform(parent);
    return {parent,
            from.position,
            from.size,
            frame.origin,
            rotation(parent).axis(),
            bounded(frame.stretch),
            bounded(frame.scale),
            bounded(rotation(parent).angle()),
            turning_sense(frame),
            frame.flip,
            ticking_ && motions_.is_snapped(parent, from),
            !ticking_ && motions_.is_moving(parent, from)};
}

// Only the part that was set, so that the others do not drift by rounding.
void World::derive_local(Slot slot, PosePart part) {
    LocalPose& local = hierarchy_[slot].local;
    const Inheritance whole = inheritance(hierarchy_[slot].parent);
    const Inheritance from = local.upright ? whole.upright() : whole;
    switch (part) {
    case PosePart::position: {
        const Vec2 anchor = anchor_offset(from.size, from.origin, local);
        const Vec2 turned = turn_back(data(slot).position - from.position, from.axis);
        local.position = unscaled(turned, from.stretch, local.position + anchor) - anchor;
        break;
    }
    case PosePart::angle:
        local.angle = bounded(rotation(slot).angle() - from.angle) * from.sense;
        local.axis = heading(local.angle);
        break;
    case PosePart::scale: local.scale = unscaled(transform(slot).scale, from.scale, local.scale); break;
    case PosePart::flip: local.flip = either_but_not_both(transform(slot).flip, from.flip); break;
    case PosePart::box: break;
    }
}

// Works out a child's pose in the layer from its parent's, with no trigonometry.
inline void World::place(Slot slot, const LocalPose& local, const Inheritance& from) {
    const std::uint32_t motion = data(slot).motion;
    InstanceData& child = change_placing(slot);
    const Vec2 offset = anchor_offset(from.size, from.origin, local) + local.position;
    child.position = from.position + turn(offset * from.stretch, from.axis);

    const Transform& before = instances_.transform(child);
    const double angle = from.angle + from.sense * local.angle;
    const Vec2 scale = from.scale * local.scale;
    const glm::bvec2 flip = either_but_not_both(from.flip, local.flip);
    if (scale != before.scale || flip != before.flip) rescale_child(slot, scale, flip);
    if (angle != instances_.rotation(child).angle())
        instances_.set_rotation(child, {angle, turn(from.axis, {local.axis.x, from.sense * local.axis.y})});
    if (from.snapped) snap(slot);
    if (from.gliding) {
        child.motion = motion;  // so that the log does not grow while no tick clears it
        draw_with_parent(slot);
    }
}

void World::rescale_child(Slot slot, Vec2 scale, glm::bvec2 flip) {
    const Vec2 old_stretch = transform(slot).stretch;
    instances_.edit_transform(change_pose(slot), [&](Transform& transform) {
        transform.scale = scale;
        transform.flip = flip;
    });
    // A mirrored child changes sides at once, as its parent's picture does.
    const Vec2 agreement = old_stretch * transform(slot).stretch;
    if (agreement.x < 0 || agreement.y < 0) snap(slot);
}

void World::settle_listed() {
    std::size_t stale_count = dirty_children_.size();
    for (auto listed = dirty_children_.begin(); stale_count > 0; ++listed) {
        if (hierarchy_[*listed].stale == Stale::nothing) continue;
        // Starting from the highest stale ancestor places each instance once.
        Slot top = *listed;
        Slot above = hierarchy_[top].parent;
        for (int steps = 0; above != none && steps < longest_climb;
             ++steps, above = hierarchy_[above].parent) {
            if (hierarchy_[above].stale != Stale::nothing) top = above;
        }
        if (above != none) {
            settle_deep({listed, dirty_children_.end()});
            break;
        }
        stale_count -= settle_subtree(top);
    }
    dirty_children_.clear();
}

// Finds the highest stale ones by going down from each to the next, which costs no more than placing them.
void World::settle_deep(std::span<const Slot> listed) {
    for (const Slot top : listed) {
        if (hierarchy_[top].stale == Stale::nothing) continue;
        for (Slot slot = hierarchy_[top].first_child; slot != none;) {
            Hierarchy::Node& node = hierarchy_[slot];
            node.below_stale = node.stale != Stale::nothing;
            slot = hierarchy_.next_in(top, slot, !node.below_stale);
        }
    }
    for (const Slot top : listed) {
        if (!std::exchange(hierarchy_[top].below_stale, false) && hierarchy_[top].stale != Stale::nothing)
            settle_subtree(top);
    }
}

// Returns how many stale nodes it met.
std::size_t World::settle_subtree(Slot top) {
    std::size_t stale_count = 1;
    Hierarchy::Node& root = hierarchy_[top];
    const bool with_top = std::exchange(root.stale, Stale::nothing) == Stale::self;
    Inheritance from = inheritance(with_top ? root.parent : top);
    hierarchy_.each_from(with_top ? top : root.first_child, top, [&](Slot slot, Hierarchy::Node& node) {
        stale_count += std::exchange(node.stale, Stale::nothing) != Stale::nothing;
        if (node.parent != from.parent) from = inheritance(node.parent);
        if (node.local.upright) [[unlikely]]
            return place(slot, node.local, from.upright());
        place(slot, node.local, from);
    });
    return stale_count;
}

}  // namespace strata::detail
