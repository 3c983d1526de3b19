// Changes to where an instance is and what space it takes.
#include "world/world.hpp"

namespace strata::detail {

void World::snap(Slot slot) {
    Body& body = instances_.body(slot);
    if (ticking_) {
        motions_.snap(slot, body, instances_.form(body));
    } else {
        body.motion = none;
    }
}

void World::teleport(Slot slot, Vec2 position) {
    snap(slot);
    set_position(slot, position);
}

void World::set_size(Slot slot, Vec2 size) {
    if (size != body(slot).size) change_pose(slot).size = size;
}

// Setting a part of the form to what it is must not cost the instance a form of its own.

void World::set_angle(Slot slot, double degrees) {
    if (degrees == form(slot).angle) return;
    instances_.edit_form(change_pose(slot), [&](Form& form) {
        form.angle = degrees;
        form.axis = heading(degrees);
    });
}

void World::set_scale(Slot slot, Vec2 scale) {
    if (scale != form(slot).scale)
        instances_.edit_form(change_pose(slot), [&](Form& form) { form.scale = scale; });
}

void World::set_flip(Slot slot, glm::bvec2 flip) {
    if (flip != form(slot).flip)
        instances_.edit_form(change_pose(slot), [&](Form& form) { form.flip = flip; });
}

void World::set_origin(Slot slot, Vec2 origin) {
    if (origin == form(slot).origin) return;
    instances_.edit_form(change_pose(slot), [&](Form& form) { form.origin = origin; });
}

void World::set_shape(Slot slot, const Shape& shape) {
    if (shape.is_whole_box() && form(slot).shape.is_whole_box()) return;
    instances_.edit_form(instances_.body(slot), [&](Form& form) { form.shape = shape; });
    touch(slot);
}

}  // namespace strata::detail
