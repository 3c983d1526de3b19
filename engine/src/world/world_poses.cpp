// Changes to where an instance is and what space it takes, in its layer.
#include "world/world.hpp"

namespace strata::detail {

void World::snap(Slot slot) {
    InstanceData& data = instances_.data(slot);
    if (ticking_) {
        const Slot parent = parent_of(slot);
        if (parent != none && !motions_.is_snapped(parent, instances_.data(parent)))
            child_poses_.note_snapped(slot);
        motions_.snap(instances_, slot, data);
    } else {
        data.motion = none;
    }
}

InstanceData& World::change_placing(Slot slot) {
    InstanceData& data = instances_.data(slot);
    if (ticking_) {
        motions_.record_waypoint(instances_, slot, data);
        motions_.record_placing(instances_, slot, data);
    } else {
        data.motion = none;
    }
    mark_dirty(slot);
    return data;
}

void World::set_position(Slot slot, Vec2 position) {
    settle(slot);
    change_placing(slot).position = position;
    changed(slot, PosePart::position);
}

void World::set_angle(Slot slot, double degrees) {
    settle(slot);
    if (degrees == rotation(slot).angle()) return;
    instances_.set_angle(change_placing(slot), degrees);
    changed(slot, PosePart::angle);
}

void World::teleport(Slot slot, Vec2 position) {
    snap(slot);
    set_position(slot, position);
}

void World::set_size(Slot slot, Vec2 size) {
    if (size == data(slot).size) return;
    change_pose(slot).size = size;
    changed(slot, PosePart::box);
}

void World::snap_size(Slot slot, Vec2 size) {
    if (size != data(slot).size) child_poses_.move_anchors(slot, false, [&] { set_size(slot, size); });
    motions_.snap_size(slot, data(slot));
}

void World::jump_to_size(Slot slot, Vec2 size) {
    snap(slot);
    set_size(slot, size);
    motions_.snap_size(slot, data(slot));
}

// Setting a part of the transform to what it is must not cost the instance a transform of its own.
template <class Value>
void World::set_transform_field(Slot slot, Value Transform::* field, Value value, PosePart part) {
    settle(slot);
    if (value == transform(slot).*field) return;
    instances_.edit_transform(change_pose(slot), [&](Transform& transform) { transform.*field = value; });
    changed(slot, part);
}

void World::set_scale(Slot slot, Vec2 scale) {
    set_transform_field(slot, &Transform::scale, scale, PosePart::scale);
}

void World::set_flip(Slot slot, glm::bvec2 flip) {
    settle(slot);
    if (flip == transform(slot).flip) return;
    instances_.set_flip(change_pose(slot), flip);
    changed(slot, PosePart::flip);
}

void World::set_origin(Slot slot, Vec2 origin) {
    if (origin == transform(slot).origin) return;
    child_poses_.move_anchors(slot, false,
                              [&] { set_transform_field(slot, &Transform::origin, origin, PosePart::box); });
}

void World::restore_transform(Slot slot, const Transform& transform) {
    instances_.edit_transform(change_pose(slot), [&](Transform& own) { own = transform; });
}

void World::restore_rotation(Slot slot, const Rotation& rotation) {
    instances_.set_rotation(change_placing(slot), rotation);
}

void World::set_shape(Slot slot, const Shape& shape) {
    if (shape.is_whole_box() && transform(slot).shape.is_whole_box()) return;
    if (data(slot).occludes) occluders_.edit(slot).add_whole();
    keep_loose(slot);
    instances_.edit_transform(instances_.data(slot), [&](Transform& transform) { transform.shape = shape; });
    mark_dirty(slot);
}

}  // namespace strata::detail
