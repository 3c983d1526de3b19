#include "world/drawn_bounds.hpp"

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

// How far beyond its box an effect could draw.
// A game may give an Effect another material unseen, so this allows for the widest margin there can be.
double effect_reach(const World& world, Slot slot) {
    const Vec2 stretch = magnitudes(world.transform(slot).stretch);
    Vec2 texel = upper(stretch, {1, 1});
    if (const ImageId image = world.appearance(slot).image;
        image != none && !world.appearance(slot).has_drawable)
        texel = world.data(slot).size * stretch / Vec2(world.images().size(image));
    return MaterialData::widest_margin * (texel.x + texel.y);
}

}  // namespace

Rect drawn_bounds(const World& world, Slot slot) {
    if (!world.instances().appearance(slot, world.data(slot)).has_drawable)
        return world.data(slot).turned ? world.pose(slot).bounds()
                                       : world.instances().plain_bounds(world.data(slot));
    const Rect part = bounds_of(world.drawable(slot), world.data(slot).size);
    return world.drawable(slot).in_layer_space() ? part : world.drawn_frame(slot, 1).pose.bounds(part);
}

Rect swept_bounds(const World& world, Slot slot) {
    const auto own_bounds = [&] {
        if (!world.appearance(slot).has_drawable)
            return world.motions().rough_bounds(world.instances(), slot);
        if (world.drawable(slot).in_layer_space()) return drawn_bounds(world, slot);
        return world.motions().swept_bounds(world.instances(), slot,
                                            [&](Vec2 size) { return bounds_of(world.drawable(slot), size); });
    };
    return world.appearance(slot).has_effect ? grown(own_bounds(), Vec2(effect_reach(world, slot)))
                                             : own_bounds();
}

Rect swept_shape_bounds(const World& world, Slot slot) {
    return world.motions().swept_bounds(world.instances(), slot, [&](Vec2 size) {
        if (world.data(slot).compound) return tamed(world.drawable(slot).compound_shape()->part_bounds());
        const Rect part = PlacedShape::unit_bounds(world.transform(slot).shape);
        return Rect{part.min * size, part.max * size};
    });
}

bool shows_whole_shape(const World& world, Slot slot) {
    if (!world.appearance(slot).has_drawable)
        return world.data(slot).plain_box || stays_in_box(world.transform(slot).shape);
    const Rect shown = drawn_bounds(world, slot);
    return merged(shown, swept_shape_bounds(world, slot)) == shown;
}

double sort_y(const World& world, Slot slot) {
    if (world.data(slot).related && world.followers.leader(slot) != slot) {
        slot = world.followers.leader(slot);
        if (sorted_pieces(world, slot) != nullptr)
            return drawn_bounds(world, slot).max.y;  // in front of every piece
    }
    const bool by_bottom = world.layer(world.data(slot).layer).y_sort_point == YSortPoint::bottom;
    return by_bottom ? world.pose(slot).bounds().max.y : world.data(slot).position.y;
}

const SortedPieces* sorted_pieces(const World& world, Slot slot) {
    if (!world.appearance(slot).has_drawable || !world.layer(world.data(slot).layer).y_sort ||
        world.followers.leader(slot) != slot)
        return nullptr;
    return world.drawable(slot).sorted_pieces();
}

}  // namespace strata::detail
