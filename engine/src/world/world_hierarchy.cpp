// Children's poses. A child keeps both its local pose and its pose in the layer. Changing either, or a
// parent, only marks what is stale, and `settle` works it out before anything is read.
#include "world/world.hpp"

namespace strata::detail {
namespace {

using Stale = Hierarchy::Stale;

// Seen in one mirror, clockwise is anticlockwise.
double turning_sense(const Form& form) {
    return (form.stretch.x < 0) != (form.stretch.y < 0) ? -1 : 1;
}

// From the parent's origin to the child's anchor, before the parent's scale.
Vec2 anchor_offset(const Body& parent, const Form& form, const LocalPose& local) {
    return local.anchor ? (*local.anchor - form.origin) * parent.size : Vec2{};
}

// Along an axis that the parent has squashed to nothing, any local value would do, so the old one stays.
Vec2 unscaled(Vec2 value, Vec2 scale, Vec2 otherwise) {
    const Vec2 result = value / scale;
    return {std::isfinite(result.x) ? result.x : otherwise.x,
            std::isfinite(result.y) ? result.y : otherwise.y};
}

// Scales multiply down a chain, and must not reach infinity on the way.
Vec2 bounded(Vec2 value) {
    constexpr double largest = 1e150;
    return lower(Vec2(largest), upper(Vec2(-largest), value));
}

glm::bvec2 either_but_not_both(glm::bvec2 a, glm::bvec2 b) {
    return {a.x != b.x, a.y != b.y};
}

}  // namespace

bool World::is_within(Slot slot, Slot root) const {
    return body(slot).related && body(root).related ? hierarchy_.is_within(slot, root) : slot == root;
}

void World::set_parent(Slot slot, Slot parent) {
    if (parent == parent_of(slot)) return;
    settle();
    relate(slot);
    hierarchy_.detach(slot);
    hierarchy_[slot].local = {};
    if (parent == none) return;

    relate(parent);
    hierarchy_.attach(slot, parent);
    for (const PosePart part : {PosePart::position, PosePart::angle, PosePart::scale, PosePart::flip})
        derive_local(slot, part);
    if (body(parent).dying && !body(slot).dying) destroy(slot);
}

void World::relate(Slot slot) {
    if (body(slot).related) return;
    instances_.body(slot).related = true;
    hierarchy_.add(slot);
}

void World::tell_relatives(Slot slot, PosePart part) {
    if (hierarchy_[slot].parent != none) derive_local(slot, part);
    if (hierarchy_[slot].first_child != none) mark_stale(slot, Stale::children);
}

// Only the part that was set, so that the others do not drift by rounding.
void World::derive_local(Slot slot, PosePart part) {
    LocalPose& local = hierarchy_[slot].local;
    const Body& parent = body(hierarchy_[slot].parent);
    const Form& frame = instances_.form(parent);
    switch (part) {
    case PosePart::position: {
        const Vec2 anchor = anchor_offset(parent, frame, local);
        const Vec2 turned = turn_back(body(slot).position - parent.position, frame.axis);
        local.position = unscaled(turned, frame.stretch, local.position + anchor) - anchor;
        break;
    }
    case PosePart::angle:
        local.angle = bounded(Vec2(form(slot).angle - frame.angle)).x * turning_sense(frame);
        local.axis = heading(local.angle);
        break;
    case PosePart::scale: local.scale = unscaled(form(slot).scale, frame.scale, local.scale); break;
    case PosePart::flip: local.flip = either_but_not_both(form(slot).flip, frame.flip); break;
    case PosePart::box: break;
    }
}

void World::settle_listed() {
    for (const Slot listed : unsettled_) {
        if (hierarchy_[listed].stale == Stale::nothing) continue;
        // Starting from the highest stale ancestor places each instance once.
        Slot top = listed;
        for (Slot above = hierarchy_[listed].parent; above != none; above = hierarchy_[above].parent) {
            if (hierarchy_[above].stale != Stale::nothing) top = above;
        }
        if (std::exchange(hierarchy_[top].stale, Stale::nothing) == Stale::self) place(top, hierarchy_[top]);
        hierarchy_.each_below(top, [this](Slot slot, Hierarchy::Node& node) {
            node.stale = Stale::nothing;
            place(slot, node);
        });
    }
    unsettled_.clear();
}

// Works out a child's pose in the layer from its parent's, with no trigonometry.
inline void World::place(Slot slot, const Hierarchy::Node& node) {
    const LocalPose& local = node.local;
    const Body& parent = body(node.parent);
    Body& child = change_pose(slot);
    const Form& frame = instances_.form(parent);
    const Vec2 offset = (anchor_offset(parent, frame, local) + local.position) * frame.stretch;
    child.position = bounded(parent.position + turn(offset, frame.axis));

    const double sense = turning_sense(frame);
    const double angle = bounded(Vec2(frame.angle + sense * local.angle)).x;
    const Vec2 scale = bounded(frame.scale * local.scale);
    const glm::bvec2 flip = either_but_not_both(frame.flip, local.flip);
    const Form& before = instances_.form(child);
    bool jumps = ticking_ && motions_.is_snapped(node.parent, parent);
    if (angle != before.angle || scale != before.scale || flip != before.flip) {
        const Vec2 axis = turn(frame.axis, {local.axis.x, sense * local.axis.y});
        const Vec2 old_stretch = before.stretch;
        instances_.edit_form(child, [&](Form& form) {
            form.angle = angle;
            form.axis = axis;
            form.scale = scale;
            form.flip = flip;
        });
        // A mirrored child changes sides at once, as its parent's picture does.
        const Vec2 agreement = old_stretch * instances_.form(child).stretch;
        jumps = jumps || agreement.x < 0 || agreement.y < 0;
    }
    if (jumps) snap(slot);
}

}  // namespace strata::detail
