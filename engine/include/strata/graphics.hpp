/// @file
/// Instances drawn without an image. NaN, infinity and a negative width throw `invalid_argument`.
#pragma once

#include <strata/canvas.hpp>
#include <strata/detail/component_type.hpp>
#include <strata/detail/visibility.hpp>
#include <strata/drawable.hpp>

#include <functional>
#include <vector>

namespace STRATA_ONE_PER_PROGRAM strata {

/// What RectGraphic and CircleGraphic share.
class FilledGraphic : public Drawable {
public:
    /// White with no outline, or in a style.
    FilledGraphic() = default;
    explicit FilledGraphic(const FillStyle& style);

    /// The three below together.
    const FillStyle& style() const { return style_; }
    void set_style(const FillStyle& style);
    /// The colour inside the outline. With no alpha, the shape is hollow.
    Color fill() const { return style_.fill; }
    void set_fill(Color color) { style_.fill = color; }
    /// The outline's colour.
    Color outline() const { return style_.outline; }
    void set_outline(Color color) { style_.outline = color; }
    /// In pixels, inside the edge. Not negative.
    double outline_width() const { return style_.outline_width; }
    void set_outline_width(double width);

private:
    friend class Archive;

    void fields(Archive& archive);

    FillStyle style_;
};

/// Shows the instance's box.
class RectGraphic : public FilledGraphic {
public:
    using FilledGraphic::FilledGraphic;

    void draw(Canvas& canvas) const override;
};

/// Shows the circle that fits the instance's box, or the ellipse if that is not square.
class CircleGraphic : public FilledGraphic {
public:
    using FilledGraphic::FilledGraphic;

    void draw(Canvas& canvas) const override;
};

/// What a LineGraphic starts as.
struct LineGraphicDef {
    std::vector<Vec2>
        points{};         ///< In pixels from the instance's position, before its scale, flips and angle.
    double width = 1;     ///< In the same pixels.
    Color color{};        ///< White unless set.
    bool closed = false;  ///< Joins the last point to the first.

    bool operator==(const LineGraphicDef&) const = default;
};
template <> inline constexpr bool detail::only_describes_a_component<LineGraphicDef> = true;

/// Shows a line through points, as Canvas::draw_polyline does. The instance's size plays no part.
class LineGraphic : public Drawable {
public:
    /// With no points, or as defined.
    LineGraphic() = default;
    explicit LineGraphic(const LineGraphicDef& def);

    /// In pixels from the instance's position, before its scale, flips and angle.
    std::span<const Vec2> points() const { return def_.points; }
    void set_points(std::span<const Vec2> points);
    /// In the same pixels. Not negative.
    double width() const { return def_.width; }
    void set_width(double width);
    /// The line's colour.
    Color color() const { return def_.color; }
    void set_color(Color color) { def_.color = color; }
    /// Whether the last point is joined to the first.
    bool closed() const { return def_.closed; }
    void set_closed(bool closed) { def_.closed = closed; }

    void draw(Canvas& canvas) const override;
    Rect bounds(Vec2 size) const override;
    bool counts_for_sleep() const override { return true; }

private:
    friend class Archive;

    void fields(Archive& archive);

    LineGraphicDef def_;
    Rect box_{};  // around the points
};

/// Calls a function in every frame, to draw in the layer's coordinates without writing a class. It suits
/// debug drawing: it is never culled, and a function cannot be saved, so a layout that has one needs
/// `register_unsaved` before a snapshot.
class CustomGraphic : public Drawable {
public:
    /// Throws `invalid_argument` for an empty function.
    explicit CustomGraphic(std::function<void(Canvas&)> draw);

    void draw(Canvas& canvas) const override { draw_(canvas); }
    Rect bounds(Vec2 size) const override;
    bool in_layer_space() const override { return true; }

private:
    std::function<void(Canvas&)> draw_;
};

}  // namespace STRATA_ONE_PER_PROGRAM strata
