/// @file
/// What a Drawable draws on.
#pragma once

#include <strata/color.hpp>
#include <strata/image.hpp>
#include <strata/math.hpp>
#include <strata/mesh_vertex.hpp>

#include <optional>
#include <span>

namespace strata {

namespace detail {
class CanvasBatcher;
struct CanvasAccess;
}  // namespace detail

/// Options for Canvas::draw_image. The image is cut, transposed, flipped, clipped and turned, in that order.
struct ImageStyle {
    Color tint{};            ///< Multiplies the image.
    bool transpose = false;  ///< Swaps the image's x and y, as Tiled's diagonal flip does.
    bool flip_x = false;     ///< Mirrors left to right, within the rectangle.
    bool flip_y = false;     ///< Mirrors top to bottom, within the rectangle.
    double angle = 0;        ///< Clockwise degrees about the pivot.
    Vec2 pivot{0.5, 0.5};    ///< In fractions of the rectangle.
    /// The pixels of the image to show; unset for all. Linear filtering and mipmaps see past a part's edges,
    /// which they never do with an Image::region.
    std::optional<Rect> part{};
    /// Leaves out what lies outside, in the canvas's coordinates. It may be infinite.
    std::optional<Rect> clip{};
};

/// Options for Canvas::tile_image.
struct TilingStyle {
    Color tint{};  ///< Multiplies the image.
    /// The whole pixels of the image to repeat; unset for all. Their neighbours never bleed in.
    std::optional<Rect> part{};
};

/// The colours of a rectangle or an ellipse. The outline lies inside the edge, and the fill inside that.
struct FillStyle {
    Color fill{};              ///< White unless set. With no alpha, the shape is hollow.
    Color outline{};           ///< Shows only if it has a width.
    double outline_width = 0;  ///< Not negative.

    bool operator==(const FillStyle&) const = default;
};

/// Takes what one Drawable shows, back to front. It exists only during Drawable::draw.
///
/// Coordinates are the drawable's. The instance's tint, opacity, flash and blend apply to everything, as
/// does its layer's pixel snap. Pieces that share an edge show no seam, and whatever is out of view is
/// dropped. NaN, infinity, a negative width and an inside-out rectangle throw `invalid_argument`.
class Canvas {
public:
    Canvas(const Canvas&) = delete;
    Canvas& operator=(const Canvas&) = delete;

    /// The instance's size in this frame.
    Vec2 size() const;
    /// A box around what the view can see. Nothing outside it needs drawing.
    Rect view_bounds() const;
    /// How far this frame is from the previous tick (0) to the latest (1).
    double tick_fraction() const;
    /// How many pixels of the output one unit covers, along the axis where that is more.
    double pixels_per_unit() const;
    /// The instance's own image, which may be null.
    Image image() const { return image_; }

    /// How what follows mixes with what is behind it. It starts as the instance's.
    Blend blend() const;
    void set_blend(Blend blend);

    /// Leaves out whatever is drawn outside a rectangle, which may be infinite, until `pop_clip` or the end
    /// of the drawing. Clips nest, narrow `view_bounds` and break no batch. Popping one too many throws
    /// `invalid_argument`.
    void push_clip(const Rect& rect);
    void pop_clip();

    /// Stretches an image over a rectangle. Throws `invalid_argument` for a null image, and for a part that
    /// reaches outside it.
    void draw_image(const Image& image, const Rect& rect);
    void draw_image(const Image& image, const Rect& rect, const ImageStyle& style);
    /// Fills an area, which may be infinite, with copies of an image, one of which lies at `tile`. The cost
    /// is bounded by the size of the view, however small the copies are. Throws as `draw_image` does.
    void tile_image(const Image& image, const Rect& area, const Rect& tile, const TilingStyle& style = {});
    /// Triangles, each given by three indices into `vertices`, wound either way. A null image is white.
    /// Throws `invalid_argument` for indices that are out of range or not in threes, and `limit_exceeded` if
    /// one triangle spans more than 4,096 copies of the image.
    void draw_mesh(const Image& image, std::span<const MeshVertex> vertices, std::span<const int> indices);

    /// A plain rectangle, turned by clockwise degrees about its middle.
    void fill_rect(const Rect& rect, Color color, double angle = 0);
    /// A plain disc.
    void fill_circle(Vec2 center, double radius, Color color);
    /// A triangle or another convex polygon, wound either way. Fewer than three points draw nothing.
    void fill_polygon(std::span<const Vec2> points, Color color);

    /// A rectangle with an outline.
    void draw_rect(const Rect& rect, const FillStyle& style);
    /// The circle or ellipse that fits a rectangle, with an outline.
    void draw_ellipse(const Rect& rect, const FillStyle& style);

    /// A straight line that ends squarely at its two points.
    void draw_line(Vec2 from, Vec2 to, double width, Color color);
    /// Lines from each point to the next, and back to the first if `closed`. Corners are pointed, and cut off
    /// where the point would reach further than `width` from them.
    void draw_polyline(std::span<const Vec2> points, double width, Color color, bool closed = false);

private:
    friend struct detail::CanvasAccess;

    Canvas(detail::CanvasBatcher& canvas_batcher, const detail::EngineState& engine, const Image& image)
        : batcher_(canvas_batcher), engine_(engine), image_(image) {}

    detail::CanvasBatcher& batcher_;
    const detail::EngineState& engine_;
    Image image_;
};

}  // namespace strata
