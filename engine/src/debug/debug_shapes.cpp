// Shapes and cells, drawn over a scene.
#include "api/drawing_aids.hpp"
#include "base/scratch.hpp"
#include "debug/palette.hpp"
#include "geometry/vector.hpp"

#include <strata/canvas.hpp>
#include <strata/compound_shape.hpp>
#include <strata/debug_overlay.hpp>
#include <strata/drawable.hpp>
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

// Outlines that are closer together than this many pixels run into one another.
constexpr double patch_pixels = 6;

bool is_too_dense(const Canvas& canvas, const CompoundShape& parts, const Rect& seen) {
    const Vec2 patches = canvas.view_bounds().size() * (canvas.pixels_per_unit() / patch_pixels);
    double room = std::max(patches.x * patches.y, 1024.0);
    parts.each_part(seen, [&](const ShapePart&) { return --room < 0 ? Visit::stop : Visit::next; });
    return room < 0;
}

// Shades each patch of the screen that has a part in it.
void draw_density(Canvas& canvas, Instance instance, const CompoundShape& parts, Vec2 lag) {
    const Rect view = canvas.view_bounds();
    const double side = patch_pixels / canvas.pixels_per_unit();
    const glm::ivec2 count = glm::ivec2(view.size() / side) + 1;
    const auto corner = [&](int x, int y) { return view.min + Vec2(x, y) * side; };
    const auto is_taken = [&](int x, int y) {
        bool found = false;
        const Rect patch{corner(x, y), corner(x + 1, y + 1)};
        parts.each_part(mapped_bounds(patch, [&](Vec2 point) { return instance.from_layer(point - lag); }),
                        [&](const ShapePart&) {
                            found = true;
                            return Visit::stop;
                        });
        return found;
    };
    for (int y = 0; y < count.y; ++y) {
        for (int x = 0; x < count.x; ++x) {
            const int first = x;
            while (x < count.x && is_taken(x, y)) ++x;
            if (x > first)
                canvas.fill_rect({corner(first, y), corner(x, y + 1)}, palette::faded(palette::shapes, 150));
        }
    }
}

void draw_parts(Canvas& canvas, Instance instance, const CompoundShape& parts, std::vector<Vec2>& outline) {
    if (instance.scale().x == 0 || instance.scale().y == 0) return;
    const Vec2 lag = instance.drawn_point_at(instance.origin()) - instance.position();
    const Rect seen =
        mapped_bounds(canvas.view_bounds(), [&](Vec2 corner) { return instance.from_layer(corner - lag); });
    if (is_too_dense(canvas, parts, seen)) return draw_density(canvas, instance, parts, lag);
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
    const Rect view = grown(canvas.view_bounds(), Vec2(1 / canvas.pixels_per_unit()));
    each_shape_near(layer, view, [&](Instance instance) {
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
