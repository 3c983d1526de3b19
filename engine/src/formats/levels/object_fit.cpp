#include "formats/levels/object_fit.hpp"

#include "saving/asset_names.hpp"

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

ObjectFit::ObjectFit(Instance instance, const ObjectBox& box, bool own_size)
    : instance_(instance), box_(box), own_size_(own_size),
      sized_by_game_(own_size && instance.size() != Vec2{}) {
    instance.set_angle(box.angle);
    instance.set_flip(box.flip);
    resize();
    move();
}

void ObjectFit::keep() {
    if (!instance_.alive() || instance_.position() != position_) return;
    if (instance_.image() != image_ && instance_.size() == size_) resize();
    move();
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

void ObjectFit::move() {
    const Trim trim = trim_in_fractions(instance_.image());
    const Vec2 origin = box_.mirrored(trim.corner + instance_.origin() * trim.size);
    Vec2 to_origin = (origin - box_.pivot) * box_.size;
    if (own_size_ && box_.size != Vec2{})
        to_origin += (origin - box_.anchor) * (instance_.size() / trim.size - box_.size);
    position_ = box_.position + rotated(to_origin, box_.angle);
    if (instance_.position() != position_) instance_.teleport(position_);
}

}  // namespace strata::detail
