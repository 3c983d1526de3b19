// Shapes and cells, drawn over a scene.
#include "base/scratch.hpp"
#include "debug/palette.hpp"
#include "geometry/vector.hpp"

#include <strata/canvas.hpp>
#include <strata/compound_shape.hpp>
#include <strata/debug_overlay.hpp>
#include <strata/drawable.hpp>
#include <strata/filter.hpp>
#include <strata/layer.hpp>
#include <strata/layout.hpp>

#include <array>

namespace strata {

using namespace detail;

namespace {

constexpr std::array<Vec2, 4> whole_box{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};

// `at` takes fractions of the shape's box to the layer.
template <class At>
void draw_shape(Canvas& canvas, const Shape& shape, const At& at, std::vector<Vec2>& outline) {
    if (shape.kind() == Shape::Kind::compound) {
        for (const Shape& part : shape.parts()) draw_shape(canvas, part, at, outline);
        return;
    }
    const double pixel = 1 / canvas.pixels_per_unit();
    const Vec2 corner = at({0, 0});
    const Vec2 across = at({1, 0}) - corner;
    const Vec2 down = at({0, 1}) - corner;

    if (shape.kind() == Shape::Kind::circle) {
        const Vec2 diameter{std::min(length(across), length(down)) + pixel};
        const Rect box = Rect::around(corner + (across + down) * 0.5, diameter);
        if (box.overlaps(canvas.view_bounds())) canvas.draw_ellipse(box, {{.a = 0}, palette::shapes, pixel});
        return;
    }
    outline.clear();
    Rect box{Vec2{HUGE_VAL}, Vec2{-HUGE_VAL}};
    for (const Vec2 point : shape.is_whole_box() ? whole_box : shape.points()) {
        outline.push_back(corner + across * point.x + down * point.y);
        box = {lower(box.min, outline.back()), upper(box.max, outline.back())};
    }
    if (box.overlaps(canvas.view_bounds()))
        canvas.draw_polyline(outline, pixel, palette::shapes, shape.kind() != Shape::Kind::polyline);
}

void draw_parts(Canvas& canvas, Instance instance, const CompoundShape& parts, std::vector<Vec2>& outline) {
    if (instance.scale().x == 0 || instance.scale().y == 0) return;
    const Vec2 lag = instance.drawn_point_at(instance.origin()) - instance.position();
    const Rect seen =
        mapped_bounds(canvas.view_bounds(), [&](Vec2 corner) { return instance.from_layer(corner - lag); });
    parts.each_part(seen, [&](const ShapePart& part) {
        const auto at = [&](Vec2 fraction) {
            const Vec2 point = part.from + (part.to - part.from) * fraction;
            return instance.to_layer(part.pivot + rotated(point - part.pivot, part.angle)) + lag;
        };
        draw_shape(canvas, *part.shape, at, outline);
        return Visit::next;
    });
}

}  // namespace

void draw_collision_shapes(Canvas& canvas, Layer layer) {
    if (!layer.collides()) return;
    Scratch<Vec2> outline;
    layer.layout().each(Filter::all().on(layer), [&](Instance instance) {
        if (!instance.collides()) return;
        if (const CompoundShape* parts =
                instance.drawable() ? instance.drawable()->compound_shape() : nullptr) {
            draw_parts(canvas, instance, *parts, outline);
        } else {
            draw_shape(
                canvas, instance.shape(), [&](Vec2 fraction) { return instance.drawn_point_at(fraction); },
                outline);
        }
    });
}

void draw_occupied_cells(Canvas& canvas, Layer layer, CellKind kind) {
    const std::vector<CellInfo> cells = layer.occupied_cells(kind, canvas.view_bounds());
    std::size_t fullest = 1;
    for (const CellInfo& cell : cells) fullest = std::max(fullest, cell.count);

    const Color color = kind == CellKind::collision ? palette::collision_cells : palette::render_cells;
    const double pixel = 1 / canvas.pixels_per_unit();
    for (const CellInfo& cell : cells) {
        const double fullness = static_cast<double>(cell.count) / static_cast<double>(fullest);
        // Half a pixel larger, so that neighbours share a line.
        canvas.draw_rect(grown(cell.area, Vec2{pixel / 2}),
                         {palette::faded(color, 36 * fullness), palette::faded(color, 90), pixel});
    }
}

}  // namespace strata
