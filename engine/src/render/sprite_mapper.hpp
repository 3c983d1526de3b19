// The short way from a pose to a quad, which nearly every sprite takes.
#pragma once

#include "geometry/pose.hpp"
#include "render/quad_buffer.hpp"

#include <cstring>

namespace strata::detail {

// Everything is drawn this many pixels up and to the left. A sprite at a half pixel would otherwise have its
// edges and its texels' edges exactly on pixel centres, where each driver and each rounding error decides
// anew.
inline constexpr double tie_break = 1.0 / 64;
// Longer quads are cut down to the view, since floats and rasterisers lose their precision far outside it.
inline constexpr double longest_uncropped = 4096;

// From a layer to the pixels of a view's area. `center` is subtracted first, in doubles, so a far-away scene
// reaches floats as precise as one at the origin.
struct LayerToPixels {
    Vec2 center{};
    Vec2 axis{1, 0};
    double scale = 1;
    Vec2 offset{};  // where `center` lands

    Vec2 operator()(Vec2 point) const { return turn(point - center, axis) * scale + offset; }
    Vec2 back(Vec2 pixel) const { return turn_back((pixel - offset) / scale, axis) + center; }
};

// A sprite's rectangle, in pixels from the middle of the view, if it is upright there.
struct MappedBox {
    Double2 corner;  // where the image's top-left corner is
    Double2 extent;

    // It has an area, and needs no cropping.
    bool has_usual_size() const {
        const Double2 sides = magnitudes(extent);
        return both_below(Double2(1e-100), sides) && both_below(sides, Double2(longest_uncropped));
    }
};

// The same at any angle. For an upright one, both ways give the same bits.
struct MappedSprite : MappedBox {
    Double2 axis, across, down;
};

class SpriteMapper {
public:
    SpriteMapper() = default;
    // `mapping` leads to the middle of the view.
    SpriteMapper(const LayerToPixels& mapping, Vec2 half_view, int page_side)
        : center_(mapping.center), axis_(mapping.axis), scale_(mapping.scale), offset_(mapping.offset),
          half_view_(half_view), most_uv_shift_(0.25 / page_side), turns_(mapping.axis != Vec2{1, 0}) {}

    bool turns() const { return turns_; }
    // For an upright pose, unless the view `turns`.
    MappedBox map_upright(const PoseLanes& pose) const {
        const Double2 extent = pose.extent * scale_;
        return {(pose.position - center_) * scale_ + offset_ - extent * pose.origin, extent};
    }
    MappedSprite map(const PoseLanes& pose) const {
        Double2 position = pose.position - center_;
        Double2 axis = pose.axis;
        if (turns_) {
            position = turn_lanes(position, axis_);
            axis = turn_lanes(axis, axis_);
        }
        return oriented(position * scale_ + offset_, axis, pose.extent * scale_, pose.origin);
    }
    static MappedSprite oriented(Double2 position, Double2 axis, Double2 extent, Double2 origin) {
        const Double2 across = axis * both_x(extent);
        const Double2 down = quarter_turned(axis) * both_y(extent);
        return {{position - (across * both_x(origin) + down * both_y(origin)), extent}, axis, across, down};
    }

    // Written so that a sprite whose arithmetic overflowed fails too.
    bool is_in_view(const MappedBox& box) const {
        const Double2 half = box.extent * Double2(0.5);
        return both_below(magnitudes(box.corner + half) - magnitudes(half), half_view_);
    }
    bool is_in_view(const MappedSprite& sprite) const {
        const Double2 half(0.5);
        const Double2 middle = sprite.corner + (sprite.across + sprite.down) * half;
        return both_below(magnitudes(middle) - (magnitudes(sprite.across) + magnitudes(sprite.down)) * half,
                          half_view_);
    }

    void write(Quad& quad, const MappedBox& box, const AtlasTile& tile, const Color& color) const {
        const Double2 first = box.corner + half_view_;
        store_box_corners(quad.corners, first, first + box.extent);
        const Vec2 extent(box.extent);
        paint(quad, tile, color, Double2(extent.x, 0), Double2(0, extent.y));
    }
    void write(Quad& quad, const MappedSprite& sprite, const AtlasTile& tile, const Color& color) const {
        const Double2 first = sprite.corner + half_view_;
        const Double2 second = first + sprite.across;
        quad.corners[0] = as_floats(first);
        quad.corners[1] = as_floats(second);
        quad.corners[2] = as_floats(second + sprite.down);
        quad.corners[3] = as_floats(first + sprite.down);
        paint(quad, tile, color, sprite.across, sprite.down);
    }

    // What to add to the texture coordinates of a linearly filtered quad with these sides, where the tie
    // break would show as a faint blur. They stay within the tile's border, even for a sliver, whose quotient
    // is NaN.
    glm::vec2 tie_break_in_uv(glm::vec2 uv_size, Double2 across, Double2 down) const {
        const Vec2 a(across), d(down), shift(-tie_break);
        const Double2 share = Double2(cross(shift, d), cross(a, shift)) / Double2(cross(a, d));
        const Double2 least = Double2(0.0) - most_uv_shift_;
        return as_floats(lower(most_uv_shift_, upper(least, share * Double2(uv_size.x, uv_size.y))));
    }

private:
    void paint(Quad& quad, const AtlasTile& tile, const Color& color, Double2 across, Double2 down) const {
        quad.uv_from = tile.uv_min;
        quad.uv_to = tile.uv_max;
        std::memcpy(static_cast<void*>(&quad.color), &color, sizeof color);  // or GCC moves it byte by byte
        quad.page = tile.page;
        if (tile.filtering != Filtering::linear) return;
        const glm::vec2 shift = tie_break_in_uv(tile.uv_max - tile.uv_min, across, down);
        quad.uv_from += shift;
        quad.uv_to += shift;
    }

    Double2 center_{0.0}, axis_{0.0}, scale_{0.0}, offset_{0.0}, half_view_{0.0}, most_uv_shift_{0.0};
    bool turns_ = false;
};

}  // namespace strata::detail
