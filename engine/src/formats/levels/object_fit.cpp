#include "formats/levels/object_fit.hpp"

#include "saving/asset_names.hpp"

#include <strata/animation.hpp>

namespace strata::detail {

namespace {

// Where an image lies in its frame, in fractions of that.
struct Trim {
    Vec2 corner{0, 0};
    Vec2 size{1, 1};
};

Trim trim_in_fractions(Image image) {
    if (!image) return {};
    const TrimmedImage trimmed = trim_of(image);
    const Vec2 canvas = trimmed.canvas;
    if (canvas.x <= 0 || canvas.y <= 0) return {};
    return {Vec2(trimmed.offset) / canvas, Vec2(image.size()) / canvas};
}

}  // namespace

void cover_untrimmed_frame(Instance child) {
    const Instance parent = child.parent();
    const Trim trim = trim_in_fractions(parent.image());
    const Vec2 corner = -trim.corner / trim.size;  // in fractions of the parent
    child.snap_size(parent.size() / trim.size);
    // Frames change the parent's box, and leave only its origin where it is.
    const bool is_animated = parent.has<Animator>();
    child.set_anchor(is_animated ? std::nullopt : std::optional(corner + 0.0));
    child.set_local_position(is_animated ? (corner - parent.origin()) * parent.size() : Vec2{});
}

ObjectFit::ObjectFit(Instance instance, const ObjectBox& box, bool own_size)
    : instance_(instance), box_(box), own_size_(own_size),
      sized_by_game_(own_size && instance.size() != Vec2{}) {
    instance.set_angle(box.angle);
    instance.set_flip(box.flip);
    resize();
    move();
}

ObjectFit ObjectFit::resume(Instance instance, const ObjectBox& box, bool own_size, bool has_size) {
    ObjectFit fit;
    fit.instance_ = instance;
    fit.box_ = box;
    fit.own_size_ = own_size;
    fit.sized_by_game_ = own_size && has_size;
    fit.image_ = instance.image();
    fit.size_ = instance.size();
    fit.position_ = fit.fitted_position();
    return fit;
}

void ObjectFit::keep() {
    if (!instance_.alive()) return;
    if (instance_.position() == position_) {
        if (instance_.image() != image_ && instance_.size() == size_) resize();
        move();
    }
    for (Part& part : parts_) {
        const Instance child = part.child;
        if (!child.alive() || child.parent() != instance_) continue;
        if (child.local_position() != part.position || child.size() != part.size) continue;
        cover_untrimmed_frame(child);
        part = {child, child.local_position(), child.size()};
    }
}

void ObjectFit::resize() {
    image_ = instance_.image();
    if (own_size_ && image_ && !sized_by_game_) {
        instance_.snap_size(image_.size());
    } else if (box_.size != Vec2{} && !sized_by_game_) {
        instance_.snap_size(box_.size * trim_in_fractions(image_).size);
    }
    size_ = instance_.size();
}

Vec2 ObjectFit::fitted_position() const {
    const Trim trim = trim_in_fractions(instance_.image());
    const Vec2 origin = box_.mirrored(trim.corner + instance_.origin() * trim.size);
    Vec2 to_origin = (origin - box_.pivot) * box_.size;
    if (own_size_ && box_.size != Vec2{})
        to_origin += (origin - box_.anchor) * (instance_.size() / trim.size - box_.size);
    return box_.position + rotated(to_origin, box_.angle);
}

void ObjectFit::move() {
    position_ = fitted_position();
    if (instance_.position() != position_) instance_.teleport(position_);
}

}  // namespace strata::detail
