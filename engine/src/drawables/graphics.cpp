// Canvas calls that are kept as components. Each checks its values and forwards them in every frame.
#include "base/check.hpp"
#include "base/scratch.hpp"
#include "geometry/vector.hpp"

#include <strata/archive.hpp>
#include <strata/graphics.hpp>
#include <strata/instance.hpp>

#include <limits>

namespace strata {

using namespace detail;

FilledGraphic::FilledGraphic(const FillStyle& style) {
    const ApiCall call;
    set_style(style);
}

void FilledGraphic::set_style(const FillStyle& style) {
    const ApiCall call;
    set_outline_width(style.outline_width);
    style_ = style;
}

void FilledGraphic::set_outline_width(double width) {
    style_.outline_width = not_negative(width, "an outline's width");
}

void FilledGraphic::fields(Archive& archive) {
    archive("fill", style_.fill);
    archive("outline", style_.outline);
    archive("outline_width", style_.outline_width);
    if (archive.loading()) set_outline_width(style_.outline_width);
}

void RectGraphic::draw(Canvas& canvas) const {
    canvas.draw_rect({{0, 0}, canvas.size()}, style());
}

void CircleGraphic::draw(Canvas& canvas) const {
    canvas.draw_ellipse({{0, 0}, canvas.size()}, style());
}

LineGraphic::LineGraphic(const LineGraphicDef& def) : def_{.color = def.color, .closed = def.closed} {
    set_points(def.points);
    set_width(def.width);
}

void LineGraphic::set_points(std::span<const Vec2> points) {
    Rect box = points.empty() ? Rect{} : Rect{points.front(), points.front()};
    for (const Vec2 point : points) box = merged(box, {finite(point, "a line's point"), point});
    // One by one from the front, since the new points may be some of the old.
    if (points.size() > def_.points.size()) def_.points.resize(points.size());
    for (std::size_t i = 0; i < points.size(); ++i) def_.points[i] = points[i];
    def_.points.resize(points.size());
    box_ = box;
    bounds_changed();
}

void LineGraphic::set_width(double width) {
    def_.width = not_negative(width, "a line's width");
    bounds_changed();
}

void LineGraphic::draw(Canvas& canvas) const {
    const Vec2 origin = instance().origin() * canvas.size();
    Scratch<Vec2> points;
    for (const Vec2 point : def_.points) points.push_back(origin + point);
    canvas.draw_polyline(points, def_.width, def_.color, def_.closed);
}

Rect LineGraphic::bounds(Vec2 size) const {
    return grown(shifted(box_, instance() ? instance().origin() * size : Vec2{}), Vec2{def_.width});
}

void LineGraphic::fields(Archive& archive) {
    archive("points", def_.points);
    archive("width", def_.width);
    archive("color", def_.color);
    archive("closed", def_.closed);
    if (archive.loading()) *this = LineGraphic(def_);
}

CustomGraphic::CustomGraphic(std::function<void(Canvas&)> draw) : draw_(std::move(draw)) {
    if (!draw_) fail(ErrorCode::invalid_argument, "a custom graphic's function is empty");
}

Rect CustomGraphic::bounds(Vec2 /*size*/) const {
    const Vec2 infinity{std::numeric_limits<double>::infinity()};
    return {-infinity, infinity};
}

}  // namespace strata
