// Turns images at poses into a DrawList. It knows nothing of instances, and reuses its memory.
#pragma once

#include "geometry/pose.hpp"
#include "render/ink.hpp"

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

    // Empties the list, for an area of `size` pixels.
    void begin_view(glm::ivec2 size);
    void begin_layer(const LayerToPixels& mapping, double opacity);

    // Draws an image in front of what was added before. False if it has no area or lies outside the view.
    bool add(ImageId image, const Pose& pose, const Paint& paint);

    const DrawList& list() const { return list_; }

    // For a Sketch, which makes its own quads.
    Atlas& atlas() const { return atlas_; }
    // To pixels from the middle of the view.
    const LayerToPixels& mapping() const { return mapping_; }
    Vec2 half_view() const { return half_view_; }
    Quad& new_quad(PageIndex page, Mix mix) {
        if (!batch_open_ || list_.batches.back().page != page || list_.batches.back().mix != mix) {
            begin_batch(page, mix);
        }
        ++list_.batches.back().quad_count;
        return list_.quads.emplace_back();
    }
    // On the page of the latest batch, so that a plain colour does not end it.
    WhiteTexel white() { return atlas_.white(list_.batches.empty() ? none : list_.batches.back().page); }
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

    void add_unusual(ImageId image, const Placed& placed, const Paint& paint);
    void add_tiles(std::span<const AtlasTile> tiles, const Placed& placed, Color color, Mix mix);
    void add_cropped(const AtlasTile& tile, const Placed& placed, Color color, Mix mix);
    void add_quad(const AtlasTile& tile, const Placed& placed, Color color, Mix mix);
    void begin_batch(PageIndex page, Mix mix);

    Atlas& atlas_;
    DrawList list_;
    LayerToPixels mapping_;
    Vec2 half_view_{};
    bool batch_open_ = false;
};

}  // namespace strata::detail
