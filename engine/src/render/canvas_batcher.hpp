// What lies behind a Canvas: turns one drawable's rectangles and polygons into a Batcher's quads.
//
// Each corner is mapped on its own, so pieces that share one in the drawable share it exactly on the screen.
// Arguments have been checked.
#pragma once

#include "base/scratch.hpp"
#include "render/batcher.hpp"

#include <strata/mesh_vertex.hpp>

#include <utility>

namespace strata::detail {

class TexturedPolygon;

// An image over a rectangle.
struct ImageRect {
    Rect rect;
    // The fractions of the image at the rectangle's `min` and `max`, along the rectangle's axes.
    Vec2 first{0, 0}, last{1, 1};
    bool transposed = false;  // the image's x runs along the rectangle's y
    bool is_part = false;     // what lies beyond `first` and `last` must not show
    const Rect* clip = nullptr;
    Vec2 axis{1, 0};  // the angle's cosine and sine
    Vec2 pivot{};     // in fractions of the rectangle
};

class CanvasBatcher {
public:
    // `frame.at` leads from the drawable's coordinates to its layer. If it `snaps`, rectangles lie on whole
    // pixels of the layer, counted from the frame's corner.
    CanvasBatcher(Batcher& batcher, const Pose& frame, Vec2 size, double share, const Paint& paint,
                  bool snaps);

    // False if the frame is squashed flat, or beyond what doubles hold. Nothing may be drawn then.
    bool has_area() const;
    // Whether anything came within the view.
    bool drew() const { return drew_; }

    Vec2 size() const { return size_; }
    double share() const { return share_; }
    const Rect& visible() const { return visible_; }
    // Pixels per unit, along each of the drawable's axes.
    Vec2 scale() const { return scale_; }
    const Affine& to_pixels() const { return to_pixels_; }
    const ImageStore& images() const { return batcher_.atlas().images(); }

    Blend blend() const { return paint_.blend; }
    void set_blend(Blend blend);

    void push_clip(const Rect& rect);
    // False if there is none.
    bool pop_clip();

    void image(ImageId image, const ImageRect& stamp, Color tint);
    void image(ImageId image, const ImageVariant& variant_image, const ImageRect& stamp, Color tint);
    void rect(const Rect& rect, Vec2 axis, Color color);
    // Convex. A triangle repeats a corner.
    void quad(const std::array<Vec2, 4>& corners, Color color);

    // In canvas_mesh.cpp. The image may be `none`.
    void mesh(ImageId image, std::span<const MeshVertex> vertices, std::span<const int> indices);
    void light(InstanceKey key, const LightDef& def);

    // Whether each copy of an image has to be a quad of its own.
    bool repeats_singly(ImageId image) const { return batcher_.is_shading() || images().is_target(image); }

    // Where an upright rectangle is drawn.
    Rect snapped(const Rect& rect) const { return snaps_ ? on_whole_pixels(rect) : rect; }
    // Returns what it was.
    bool set_snaps(bool snaps) { return std::exchange(snaps_, snaps); }

    double time = 0;  // of the layout that is being drawn

private:
    using Corners = std::array<Vec2, 4>;

    const VertexColors& vertex_colors_for(Color tint);
    Vec2 on_whole_pixels(Vec2 point) const;
    Rect on_whole_pixels(const Rect& rect) const;
    Affine turned(const Rect& rect, Vec2 axis, Vec2 pivot) const;
    bool in_view(const Rect& box) const;
    bool add_simple(ImageId image, const ImageRect& stamp, Color tint);
    template <class TilesOf>
    void add_stamp(const ImageRect& stamp, Vec2 texels, Color tint, const TilesOf& tiles_of);
    Quad textured(const AtlasTile& tile, const Corners& corners, glm::vec2 from, glm::vec2 to,
                  Color color) const;
    void add_plain(const Corners& corners, Color color);
    void add_plain_uncut(const Corners& corners, Color color);
    void add_clipped(const Quad& quad, const AtlasTile& tile, Vec2 texels);
    // Cuts it down to the clip, and to not much more than the view.
    void cut(TexturedPolygon& polygon) const;
    void add_polygon(const TexturedPolygon& polygon, const AtlasTile& tile, Vec2 texels, Color color,
                     bool is_endless = true);

    Batcher& batcher_;
    Affine to_pixels_;
    Vec2 stretch_;  // layer pixels per unit
    Vec2 scale_;
    Vec2 view_size_;
    Vec2 size_;
    double share_;
    Rect visible_;
    struct Clip {
        Rect rect;
        Rect visible_before;
    };
    Scratch<Clip> clips_;  // each within the one before
    Paint paint_;
    Color inked_tint_{};
    VertexColors ink_;
    bool snaps_;
    bool drew_ = false;
};

}  // namespace strata::detail
