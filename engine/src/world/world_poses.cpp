// Changes to where an instance is and what space it takes, in its layer.
#include "world/world.hpp"

namespace strata::detail {

void World::snap(Slot slot) {
    Body& body = instances_.body(slot);
    if (ticking_) {
        motions_.snap(slot, body);
    } else {
        body.motion = none;
    }
}

void World::teleport(Slot slot, Vec2 position) {
    snap(slot);
    set_position(slot, position);
}

void World::set_size(Slot slot, Vec2 size) {
    if (size == body(slot).size) return;
    change_pose(slot).size = size;
    changed(slot, PosePart::box);
}

void World::snap_size(Slot slot, Vec2 size) {
    set_size(slot, size);
    motions_.snap_size(slot, body(slot));
}

// Setting a part of the form to what it is must not cost the instance a form of its own.
template <class Value> void World::set_form(Slot slot, Value Form::* field, Value value, PosePart part) {
    settle(slot);
    if (value == form(slot).*field) return;
    instances_.edit_form(change_pose(slot), [&](Form& form) {
        form.*field = value;
        if (part == PosePart::angle) form.axis = heading(form.angle);
    });
    changed(slot, part);
}

void World::set_angle(Slot slot, double degrees) {
    set_form(slot, &Form::angle, degrees, PosePart::angle);
}

void World::set_scale(Slot slot, Vec2 scale) {
    set_form(slot, &Form::scale, scale, PosePart::scale);
}

void World::set_flip(Slot slot, glm::bvec2 flip) {
    settle(slot);
    if (flip == form(slot).flip) return;
    instances_.set_flip(change_pose(slot), flip);
    changed(slot, PosePart::flip);
}

void World::set_origin(Slot slot, Vec2 origin) {
    set_form(slot, &Form::origin, origin, PosePart::box);
}

void World::restore_form(Slot slot, const Form& form) {
    instances_.edit_form(change_pose(slot), [&](Form& own) { own = form; });
}

void World::set_shape(Slot slot, const Shape& shape) {
    if (shape.is_whole_box() && form(slot).shape.is_whole_box()) return;
    instances_.edit_form(instances_.body(slot), [&](Form& form) { form.shape = shape; });
    touch(slot);
}

}  // namespace strata::detail
