// Shapes and cells, drawn over a scene.
#include "base/scratch.hpp"
#include "debug/palette.hpp"
#include "geometry/vector.hpp"

#include <strata/canvas.hpp>
#include <strata/debug_overlay.hpp>
#include <strata/filter.hpp>
#include <strata/layer.hpp>
#include <strata/layout.hpp>

#include <array>

namespace strata {

using namespace detail;

namespace {

constexpr std::array<Vec2, 4> whole_box{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};

void draw_shape(Canvas& canvas, Instance instance, std::vector<Vec2>& outline) {
    const double pixel = 1 / canvas.pixels_per_unit();
    const Vec2 corner = instance.drawn_point_at({0, 0});
    const Vec2 across = instance.drawn_point_at({1, 0}) - corner;
    const Vec2 down = instance.drawn_point_at({0, 1}) - corner;
    const Shape shape = instance.shape();

    if (shape.kind() == Shape::Kind::circle) {
        const Vec2 diameter{std::min(length(across), length(down)) + pixel};
        const Rect box = Rect::around(corner + (across + down) * 0.5, diameter);
        if (box.overlaps(canvas.visible())) canvas.draw_ellipse(box, {{.a = 0}, palette::shapes, pixel});
        return;
    }
    outline.clear();
    Rect box{Vec2{HUGE_VAL}, Vec2{-HUGE_VAL}};
    for (const Vec2 point : shape.is_whole_box() ? whole_box : shape.points()) {
        outline.push_back(corner + across * point.x + down * point.y);
        box = {lower(box.min, outline.back()), upper(box.max, outline.back())};
    }
    if (box.overlaps(canvas.visible())) canvas.draw_polyline(outline, pixel, palette::shapes, true);
}

}  // namespace

void draw_shapes(Canvas& canvas, Layer layer) {
    if (!layer.collides()) return;
    Scratch<Vec2> outline;
    layer.layout().each(Filter::all().on(layer), [&](Instance instance) {
        if (instance.collides()) draw_shape(canvas, instance, outline);
    });
}

void draw_cells(Canvas& canvas, Layer layer, CellKind kind) {
    const std::vector<CellInfo> cells = layer.occupied_cells(kind, canvas.visible());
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
