#include "tilemap/tile_kind.hpp"

#include "base/check.hpp"
#include "geometry/placed_shape.hpp"
#include "geometry/shape_data.hpp"

namespace strata::detail {
namespace {

Vec2 swapped(Vec2 v) {
    return {v.y, v.x};
}

Rect turned_bounds(const Rect& box, Vec2 pivot, double degrees) {
    return degrees == 0
               ? box
               : mapped_bounds(box, [&](Vec2 corner) { return pivot + rotated(corner - pivot, degrees); });
}

}  // namespace

TileKind::TileKind(const TileDef& def) : def_(&def) {
    not_negative(def.size, "its size");
    finite(def.offset, "its offset");
    const auto size_of = [&](const Image& image) {
        return def.size == Vec2{} && image ? Vec2(image.size()) : def.size;
    };
    double seconds = 0;
    for (const TileFrame& frame : def.frames) {
        seconds =
            finite(seconds + positive(frame.duration, "a frame's duration"), "its frames' total duration");
        pictures_.push_back({frame.image, size_of(frame.image), seconds});
    }
    if (pictures_.empty()) pictures_.push_back({def.image, size_of(def.image)});
    for (const TileCollider& shape : def.shapes) {
        well_formed(shape.area, "a shape's area");
        transposed_shapes_.push_back(mapped_shape(shape.shape, swapped));
    }
}

const TileKind::Picture& TileKind::frame_at(double seconds) const {
    // So that a frame which ends on a tick does so whichever way the sums were rounded.
    constexpr double rounding = 1e-9;
    const double into_loop = std::fmod(seconds + rounding, pictures_.back().until);
    return *std::ranges::upper_bound(pictures_.begin(), pictures_.end() - 1, into_loop, {}, &Picture::until);
}

ShapePart TileKind::part(std::size_t shape, Tile tile, const Rect& cell) const {
    const Rect box = place(pictures_[0], tile, cell);
    Rect area = def_->shapes[shape].area;
    if (tile.transpose) area = {swapped(area.min), swapped(area.max)};
    if (area == Rect{}) area.max = box.size();

    const auto in_cell = [&](Vec2 point) {
        return Vec2{tile.flip_x ? box.max.x - point.x : box.min.x + point.x,
                    tile.flip_y ? box.max.y - point.y : box.min.y + point.y};
    };
    return {tile.transpose ? &transposed_shapes_[shape] : &def_->shapes[shape].shape, in_cell(area.min),
            in_cell(area.max), 60.0 * tile.sixth_turns, box.center()};
}

Rect TileKind::picture_bounds(Tile tile, const Rect& cell) const {
    Rect bounds = cell;
    for (const Picture& picture : pictures_) {
        const Rect box = place(picture, tile, cell);
        bounds = merged(bounds, turned_bounds(box, box.center(), 60.0 * tile.sixth_turns));
    }
    return bounds;
}

Rect TileKind::shape_bounds(Tile tile, const Rect& cell) const {
    Rect bounds = cell;
    for (std::size_t shape = 0; shape < def_->shapes.size(); ++shape) {
        const ShapePart placed = part(shape, tile, cell);
        const PlacedShape upright(*placed.shape,
                                  {.position = placed.from, .extent = placed.to - placed.from});
        bounds = merged(bounds, turned_bounds(upright.bounds(), placed.pivot, placed.angle));
    }
    return bounds;
}

}  // namespace strata::detail
