#include "files/outlines.hpp"

#include <algorithm>

using namespace strata;

namespace sandbox {
namespace {

constexpr Color object_ink{247, 197, 72}, level_ink{238, 241, 238}, broken_ink{232, 71, 74};

void draw_shape(Canvas& canvas, Instance marker, const Shape& shape, double width) {
    for (const Shape& part : shape.parts()) draw_shape(canvas, marker, part, width);
    if (shape.kind() == Shape::Kind::compound) return;
    const std::span<const Vec2> corners = shape.points();
    std::vector<Vec2> points(corners.begin(), corners.end());
    if (shape.kind() == Shape::Kind::circle) {
        for (int degrees = 0; degrees < 360; degrees += 10) points.push_back(0.5 + heading(degrees) * 0.5);
    }
    for (Vec2& point : points) point = marker.point_at(point);
    canvas.draw_polyline(points, width, object_ink, shape.kind() != Shape::Kind::polyline);
}

void draw_outline(Canvas& canvas, Instance marker) {
    const LevelObject& object = marker.get<LevelObject>();
    const double width = 1.5 / canvas.pixels_per_unit();
    if (!object.points.empty())
        return canvas.draw_polyline(object.points, width, object_ink,
                                    object.kind == LevelObjectKind::polygon);
    if (marker.size() == Vec2{}) return canvas.fill_circle(marker.position(), 3 * width, object_ink);
    draw_shape(canvas, marker, marker.shape(), width);
}

void draw_level(Canvas& canvas, const LevelInfo& level, bool is_broken, Text& pen) {
    const double pixel = 1 / canvas.pixels_per_unit();
    canvas.draw_rect(level.bounds, {.fill = is_broken ? Color{130, 20, 30, 120} : Color{0, 0, 0, 0},
                                    .outline = is_broken ? broken_ink : level_ink,
                                    .outline_width = pixel});
    pen.set_text(level.name);
    canvas.push_clip(level.bounds);
    pen.draw(canvas, {level.bounds.min + 3 * pixel, level.bounds.min + Vec2{2000, 40} * pixel});
    canvas.pop_clip();
}

}  // namespace

void outline_objects(Renderer& renderer, const Document& document) {
    std::map<Layer, std::vector<Instance>> markers;
    document.layout.each_including_asleep<const LevelObject>([&](Instance object, const LevelObject& about) {
        if (about.kind != LevelObjectKind::text && !object.image() && object.visible() &&
            object.layer().visible())
            markers[object.layer()].push_back(object);
    });
    for (const auto& on_layer : markers) {
        renderer.draw_on_layer(on_layer.first, [&](Canvas& canvas) {
            for (const Instance marker : on_layer.second) draw_outline(canvas, marker);
        });
    }
}

void outline_levels(Renderer& renderer, const Document& document) {
    if (!document.is_world()) return;
    renderer.draw_on_layer(document.layout.layer(outline_layer), [&](Canvas& canvas) {
        Text pen("", {.font = &builtin_font(document.layout.engine()),
                      .scale = std::max(1.0, std::floor(canvas.pixels_per_unit() /
                                                        document.layout.camera().zoom())) /
                               canvas.pixels_per_unit(),
                      .color = level_ink,
                      .outline = Color{14, 16, 30}});
        for (const LevelInfo& level : document.parts) {
            if (level.bounds.overlaps(canvas.view_bounds()))
                draw_level(canvas, level, document.sources->broken.contains(level.name), pen);
        }
    });
}

}  // namespace sandbox
