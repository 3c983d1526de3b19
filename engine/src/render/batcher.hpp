// Turns images at poses into a DrawList. It knows nothing of instances, and reuses its memory.
#pragma once

#include "geometry/double2.hpp"
#include "geometry/pose.hpp"
#include "render/vertex_colors.hpp"

#include <cstddef>
#include <cstring>
#include <optional>

namespace strata::detail {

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

class Batcher {
public:
    // Longer quads are cut down to the view, since floats and rasterisers lose their precision far outside
    // it.
    static constexpr double longest_uncropped = 4096;

    explicit Batcher(Atlas& atlas) : atlas_(atlas) {}

    // Has the next list written into a painter's memory, for as long as it fits.
    void write_into(std::span<Quad> room) { list_.quads.move_to(room); }
    // Empties the list, for an area of `size` pixels.
    void begin_view(glm::ivec2 size);
    void begin_layer(const LayerToPixels& mapping, double opacity);

    // Draws an image in front of what was added before. False if it has no area or lies outside the view.
    bool add(ImageId image, const Pose& pose, const Paint& paint);

    // Room for `count` quads in a row. Write as many as are wanted, and give `commit` their end before
    // anything else is added.
    Quad* reserve(std::size_t count, BlendOp blend_op) {
        if (open_batch_ != blend_op || !list_.quads.has_room(count)) make_room(count, blend_op);
        return list_.quads.end();
    }
    void commit(Quad* end) { list_.quads.set_end(end); }
    // One quad, all of which is to be written.
    Quad& new_quad(BlendOp blend_op) {
        Quad* quad = reserve(1, blend_op);
        commit(quad + 1);
        return *quad;
    }

    // What has been added so far.
    const DrawList& list() {
        close_batch();
        return list_;
    }

    // For a CanvasBatcher, which makes its own quads.
    Atlas& atlas() const { return atlas_; }
    // To pixels from the middle of the view.
    const LayerToPixels& mapping() const { return mapping_; }
    Vec2 half_view() const { return half_view_; }
    // On the page of the latest quad, so that a plain colour needs no draw call of its own.
    WhiteTexel white() { return atlas_.white(list_.quads.empty() ? none : list_.quads.back().page); }
    // What to add to the texture coordinates of a linearly filtered quad with these sides.
    glm::vec2 tie_break_in_uv(Vec2 uv_size, Vec2 across, Vec2 down) const;

private:
    // A rectangle in pixels from the middle of the view.
    struct Placed {
        Vec2 corner;  // where the image's top-left corner is
        Vec2 axis;
        Vec2 extent;

        Vec2 across() const { return axis * extent.x; }
        Vec2 down() const { return Vec2{-axis.y, axis.x} * extent.y; }
    };

    bool add_upright(const AtlasTile& tile, const Pose& pose, const Color& color);
    bool add_any(ImageId image, const Pose& pose, const Paint& paint);
    void add_unusual(ImageId image, const Placed& placed, const Paint& paint);
    void add_tiles(std::span<const AtlasTile> tiles, const Placed& placed, Color color, BlendOp blend_op);
    void add_cropped(const AtlasTile& tile, const Placed& placed, Color color, BlendOp blend_op);
    void add_quad(const AtlasTile& tile, const Placed& placed, Color color, BlendOp blend_op);
    void make_room(std::size_t count, BlendOp blend_op);
    void close_batch();

    Atlas& atlas_;
    DrawList list_;
    LayerToPixels mapping_;
    Vec2 half_view_{};
    bool upright_view_ = true;
    std::optional<BlendOp> open_batch_;  // the last one, while its quads have yet to be counted
};

// Most sprites are upright and plainly painted. Theirs is a short way to the same bits, with x and y side by
// side.
inline bool Batcher::add(ImageId image, const Pose& pose, const Paint& paint) {
#ifdef STRATA_SSE2
    const AtlasTile* tile = atlas_.only_tile(image);
    if (tile != nullptr && upright_view_ && pose.upright() && paint.is_plain() &&
        add_upright(*tile, pose, paint.tint))
        return true;
#endif
    return add_any(image, pose, paint);
}

#ifdef STRATA_SSE2
// False, with nothing added, unless it is in view and needs no cropping.
inline bool Batcher::add_upright(const AtlasTile& tile, const Pose& pose, const Color& color) {
    const auto both = [](const Vec2& v) { return Double2(v.x, v.y); };
    const Double2 scale{mapping_.scale};
    const Double2 half_view{half_view_};
    const Double2 extent = both(pose.extent) * scale;
    const Double2 corner = (both(pose.position) - Double2{mapping_.center}) * scale +
                           Double2{mapping_.offset} - extent * both(pose.origin);

    const Double2 half = extent * Double2{0.5};
    const Double2 reach = magnitudes(half);
    const bool in_view = both_below(magnitudes(corner + half) - reach, half_view);
    const bool usual_size =
        both_below(Double2{1e-100}, reach) && both_below(reach, Double2{longest_uncropped / 2});
    if (!in_view || !usual_size) return false;

    // Each holds left, top, right and bottom.
    const Double2 first = corner + half_view;
    const __m128 edges = four_floats(first, first + extent);
    __m128 uvs;
    std::memcpy(&uvs, static_cast<const void*>(&tile), sizeof uvs);
    static_assert(offsetof(AtlasTile, uv_min) == 0 && offsetof(AtlasTile, uv_max) == sizeof uvs / 2);
    if (tile.filtering == Filtering::linear) {
        const Vec2 size = pose.extent * mapping_.scale;
        const glm::vec2 shift = tie_break_in_uv(tile.uv_max - tile.uv_min, {size.x, 0}, {0, size.y});
        uvs = _mm_add_ps(uvs, _mm_setr_ps(shift.x, shift.y, shift.x, shift.y));
    }

    Quad& quad = new_quad(BlendOp::over);
    _mm_storeu_ps(&quad.corners[0].x, _mm_shuffle_ps(edges, edges, _MM_SHUFFLE(1, 2, 1, 0)));
    _mm_storeu_ps(&quad.corners[2].x, _mm_shuffle_ps(edges, edges, _MM_SHUFFLE(3, 0, 3, 2)));
    _mm_storeu_ps(&quad.uv_from.x, uvs);
    quad.color = color;
    quad.page = tile.page;
    return true;
}
#endif

}  // namespace strata::detail
