// Where an instance shows, for the draw index to find it by.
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
    const bool by_bottom = layer(data(slot).layer).y_sort_point == YSortPoint::bottom;
    return by_bottom ? pose(slot).bounds().max.y : data(slot).position.y;
}

Rect World::swept_bounds(Slot slot) const {
    if (!appearance(slot).has_drawable) return motions_.rough_bounds(instances_, slot);
    if (drawable(slot).in_layer_space()) return drawn_bounds(slot);
    return motions_.swept_bounds(instances_, slot,
                                 [&](Vec2 size) { return bounds_of(drawable(slot), size); });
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
    return appearance(slot).has_drawable && layer(data(slot).layer).y_sort ? drawable(slot).sorted_pieces()
                                                                           : nullptr;
}

void World::set_visible(Slot slot, bool visible) {
    if (appearance(slot).visible == visible) return;
    draw_index.take_out(slot);
    edit_appearance(slot).visible = visible;
}

}  // namespace strata::detail
