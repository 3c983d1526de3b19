// Where an instance shows, for the draw index to find it by.
#include "assets/material_store.hpp"
#include "geometry/shape_data.hpp"
#include "world/world.hpp"

#include <strata/compound_shape.hpp>
#include <strata/drawable.hpp>

namespace strata::detail {
namespace {

// Endless is made merely enormous, which can still be turned and scaled. NaN becomes an empty box.
Rect tamed(const Rect& bounds) {
    const Vec2 far(1e100);
    const Vec2 min = lower(far, upper(-far, bounds.min));
    return {min, lower(far, upper(min, bounds.max))};
}

Rect bounds_of(const Drawable& drawable, Vec2 size) {
    return tamed(drawable.bounds(size));
}

bool stays_in_box(const Shape& shape) {
    return shape.is_whole_box() || merged(unit_square, PlacedShape::unit_bounds(shape)) == unit_square;
}

}  // namespace

Rect World::drawn_bounds(Slot slot) const {
    if (!instances_.appearance(slot, data(slot)).has_drawable)
        return data(slot).turned ? pose(slot).bounds() : instances_.plain_bounds(data(slot));
    const Rect part = bounds_of(drawable(slot), data(slot).size);
    return drawable(slot).in_layer_space() ? part : drawn_frame(slot, 1).pose.bounds(part);
}

double World::sort_y(Slot slot) const {
    if (data(slot).related && followers.leader(slot) != slot) {
        slot = followers.leader(slot);
        if (sorted_pieces(slot) != nullptr) return drawn_bounds(slot).max.y;  // in front of every piece
    }
    const bool by_bottom = layer(data(slot).layer).y_sort_point == YSortPoint::bottom;
    return by_bottom ? pose(slot).bounds().max.y : data(slot).position.y;
}

Rect World::swept_bounds(Slot slot) const {
    const auto own_bounds = [&] {
        if (!appearance(slot).has_drawable) return motions_.rough_bounds(instances_, slot);
        if (drawable(slot).in_layer_space()) return drawn_bounds(slot);
        return motions_.swept_bounds(instances_, slot,
                                     [&](Vec2 size) { return bounds_of(drawable(slot), size); });
    };
    return appearance(slot).has_effect ? grown(own_bounds(), Vec2(effect_reach(slot))) : own_bounds();
}

const Effect& World::effect(Slot slot) const {
    return *static_cast<const Effect*>(components.find(slot, *effect_type_));
}

// A game may give an Effect another material unseen, so this allows for the widest margin there can be.
double World::effect_reach(Slot slot) const {
    const Vec2 stretch = magnitudes(transform(slot).stretch);
    Vec2 texel = upper(stretch, {1, 1}) * MaterialData::largest_drawn_texel;
    if (const ImageId image = appearance(slot).image; image != none && !appearance(slot).has_drawable)
        texel = data(slot).size * stretch / Vec2(shared_.images.size(image));
    return MaterialData::widest_margin * (texel.x + texel.y);
}

void World::set_role(Slot slot, const ComponentType& type, bool has_it) {
    if (type.drawing_role == DrawingRole::occluder) set_occludes(slot, has_it);
    if (type.drawing_role != DrawingRole::effect) return;
    effect_type_ = &type;
    edit_appearance(slot).has_effect = has_it;
    redraw(slot);
}

void World::set_occludes(Slot slot, bool occludes) {
    InstanceData& data = instances_.data(slot);
    if (data.occludes == occludes) return;
    data.occludes = occludes;
    if (occludes) {
        occluders_.enter(data.layer);
    } else {
        occluders_.leave(data.layer);
        // Its shape may change unnoticed until it is one again.
        occluders_.edit(slot).add_whole();
    }
    redraw(slot);
}

Rect World::swept_shape_bounds(Slot slot) const {
    return motions_.swept_bounds(instances_, slot, [&](Vec2 size) {
        if (data(slot).compound) return tamed(drawable(slot).compound_shape()->part_bounds());
        const Rect part = PlacedShape::unit_bounds(transform(slot).shape);
        return Rect{part.min * size, part.max * size};
    });
}

bool World::shows_whole_shape(Slot slot) const {
    if (!appearance(slot).has_drawable) return data(slot).plain_box || stays_in_box(transform(slot).shape);
    const Rect shown = drawn_bounds(slot);
    return merged(shown, swept_shape_bounds(slot)) == shown;
}

const SortedPieces* World::sorted_pieces(Slot slot) const {
    if (!appearance(slot).has_drawable || !layer(data(slot).layer).y_sort || followers.leader(slot) != slot)
        return nullptr;
    return drawable(slot).sorted_pieces();
}

void World::redraw_stack(Slot slot) {
    if (!layer(data(slot).layer).y_sort || followers.leader(slot) != slot) return redraw(slot);
    followers.each_in_stack(slot, [this](Slot member) { redraw(member); });
}

void World::set_visible(Slot slot, bool visible) {
    if (appearance(slot).visible == visible) return;
    draw_index.take_out(slot);
    edit_appearance(slot).visible = visible;
}

}  // namespace strata::detail
