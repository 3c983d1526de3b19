#include "api/canvas.hpp"

#include "api/access.hpp"
#include "base/check.hpp"
#include "render/outlines.hpp"
#include "render/tiling.hpp"
#include "world/drawn_bounds.hpp"

#include <strata/canvas.hpp>
#include <strata/drawable.hpp>
#include <strata/sorted_pieces.hpp>

#include <spdlog/fmt/fmt.h>

namespace strata {

using namespace detail;

namespace {

bool in_order(const Rect& rect) {
    return rect.min.x <= rect.max.x && rect.min.y <= rect.max.y;
}

// `well_formed`, without a call for each of a tilemap's thousands of rectangles.
void check(const Rect& rect, std::string_view what = "a rectangle") {
    if (!in_order(rect) || !std::isfinite(rect.size().x + rect.size().y)) well_formed(rect, what);
}

void check_maybe_infinite(const Rect& rect, std::string_view what) {
    if (!in_order(rect)) reject(what, "of a size of zero or more", rect.size());
}

void check_part(const Rect& part, Vec2 whole) {
    check(part, "an image's part");
    if (part.min.x >= 0 && part.min.y >= 0 && part.max.x <= whole.x && part.max.y <= whole.y) return;
    fail(ErrorCode::invalid_argument,
         fmt::format("the part from ({}, {}) to ({}, {}) reaches outside the {}x{} image", part.min.x,
                     part.min.y, part.max.x, part.max.y, whole.x, whole.y));
}

Vec2 axis_of(double angle) {
    return angle == 0 ? Vec2{1, 0} : heading(finite(angle, "an angle"));
}

}  // namespace

CanvasBatcher& CanvasAccess::batcher(const Canvas& canvas) {
    return canvas.batcher_;
}

void CanvasAccess::lend(LayoutState& layout_state, Slot slot, CanvasBatcher& canvas_batcher,
                        FunctionRef<void(Canvas&)> fn) {
    Canvas canvas{canvas_batcher, layout_state.engine_state,
                  Access::image(layout_state.engine_state, layout_state.world.image(slot))};
    canvas_batcher.time = layout_state.clock.time;
    fn(canvas);
}

void LayoutDrawables::draw(Slot slot, CanvasBatcher& canvas_batcher,
                           std::span<const std::uint64_t> pieces) const {
    CanvasAccess::lend(layout_state_, slot, canvas_batcher, [&](Canvas& canvas) {
        if (pieces.empty()) {
            layout_state_.world.drawable(slot).draw(canvas);
        } else {
            sorted_pieces(layout_state_.world, slot)->draw_pieces(canvas, pieces);
        }
    });
}

void LayoutDrawables::each_piece(Slot slot, CanvasBatcher& canvas_batcher,
                                 SortedPieces::PieceVisitor fn) const {
    CanvasAccess::lend(layout_state_, slot, canvas_batcher, [&](const Canvas& canvas) {
        sorted_pieces(layout_state_.world, slot)->each_piece_on(canvas, fn);
    });
}

void SortedPieces::each_piece_on(const Canvas& canvas, PieceVisitor fn) const {
    each_piece(canvas.view_bounds(), fn);
}

void CanvasAccess::draw(const EngineState& engine, CanvasBatcher& canvas_batcher,
                        FunctionRef<void(Canvas&)> fn) {
    Canvas canvas{canvas_batcher, engine, {}};
    fn(canvas);
}

Vec2 Canvas::size() const {
    return batcher_.size();
}

Rect Canvas::view_bounds() const {
    return batcher_.visible();
}

double Canvas::tick_fraction() const {
    return batcher_.share();
}

double Canvas::pixels_per_unit() const {
    return longer_side(batcher_.scale());
}

Blend Canvas::blend() const {
    return batcher_.blend();
}

void Canvas::set_blend(Blend blend) {
    batcher_.set_blend(known(blend, Blend::atop, "a blend"));
}

void Canvas::push_clip(const Rect& rect) {
    const ApiCall call;
    check_maybe_infinite(rect, "a clip");
    batcher_.push_clip(rect);
}

void Canvas::pop_clip() {
    if (!batcher_.pop_clip()) fail(ErrorCode::invalid_argument, "there is no clip to pop");
}

void Canvas::draw_image(const Image& image, const Rect& rect) {
    const ApiCall call;
    check(rect);
    batcher_.image(Access::index_in(engine_, image), {.rect = rect}, {});
}

void Canvas::draw_image(const Image& image, const Rect& rect, const ImageStyle& style) {
    const ApiCall call;
    const ImageId id = Access::index_in(engine_, image);
    check(rect);
    ImageRect stamp{.rect = rect,
                    .transposed = style.transpose,
                    .axis = axis_of(style.angle),
                    .pivot = finite(style.pivot, "a pivot")};
    if (style.clip) {
        check_maybe_infinite(*style.clip, "a clip");
        stamp.clip = &*style.clip;
    }
    if (style.part) {
        const Vec2 whole{batcher_.images().size(id)};
        check_part(*style.part, whole);
        stamp.first = style.part->min / whole;
        stamp.last = style.part->max / whole;
        stamp.is_part = true;
        if (stamp.first.x == stamp.last.x || stamp.first.y == stamp.last.y) return;
    }
    if (style.transpose) {
        std::swap(stamp.first.x, stamp.first.y);
        std::swap(stamp.last.x, stamp.last.y);
    }
    if (style.flip_x) std::swap(stamp.first.x, stamp.last.x);
    if (style.flip_y) std::swap(stamp.first.y, stamp.last.y);
    batcher_.image(id, stamp, style.tint);
}

void Canvas::tile_image(const Image& image, const Rect& area, const Rect& tile, const TilingStyle& style) {
    const ApiCall call;
    const ImageId id = Access::index_in(engine_, image);
    check_maybe_infinite(area, "an area");
    check(tile, "a tile");
    ImageVariant part{.size = batcher_.images().size(id)};
    if (style.part) {
        check_part(*style.part, part.size);
        for (const Vec2 corner : {style.part->min, style.part->max}) {
            if (Vec2{glm::ivec2{corner}} != corner) reject("a tiled part's corner", "whole", corner);
        }
        part = {.corner = style.part->min, .size = style.part->size()};
        if (part.size.x == 0 || part.size.y == 0) return;
    }
    draw_tiled(batcher_, id, part, area, tile, style.tint);
}

void Canvas::draw_mesh(const Image& image, std::span<const MeshVertex> vertices,
                       std::span<const int> indices) {
    const ApiCall call;
    const ImageId id = Access::optional_image(engine_, image);
    for (const MeshVertex& vertex : vertices) {
        finite(vertex.position, "a vertex's position");
        finite(vertex.uv, "a vertex's uv");
    }
    if (indices.size() % 3 != 0)
        reject("a mesh's number of indices", "a multiple of 3", static_cast<double>(indices.size()));
    for (const int index : indices) {
        if (index < 0 || index >= std::ssize(vertices))
            reject("an index", fmt::format("that of one of the {} vertices", vertices.size()), index);
    }
    batcher_.mesh(id, vertices, indices);
}

void Canvas::fill_rect(const Rect& rect, Color color, double angle) {
    const ApiCall call;
    check(rect);
    batcher_.rect(rect, axis_of(angle), color);
}

void Canvas::fill_circle(Vec2 center, double radius, Color color) {
    const ApiCall call;
    detail::draw_ellipse(batcher_, finite(center, "a centre"), Vec2{not_negative(radius, "a radius")}, color,
                         {}, 0);
}

void Canvas::fill_polygon(std::span<const Vec2> points, Color color) {
    for (const Vec2 point : points) finite(point, "a point");
    draw_convex(batcher_, points, color);
}

void Canvas::draw_rect(const Rect& rect, const FillStyle& style) {
    const ApiCall call;
    check(rect);
    detail::draw_rect(batcher_, rect, style.fill, style.outline,
                      not_negative(style.outline_width, "an outline's width"));
}

void Canvas::draw_ellipse(const Rect& rect, const FillStyle& style) {
    const ApiCall call;
    check(rect);
    const Rect shown = batcher_.snapped(rect);
    detail::draw_ellipse(batcher_, shown.center(), shown.size() * 0.5, style.fill, style.outline,
                         not_negative(style.outline_width, "an outline's width"));
}

void Canvas::draw_line(Vec2 from, Vec2 to, double width, Color color) {
    const ApiCall call;
    draw_polyline(std::array{from, to}, width, color);
}

void Canvas::draw_polyline(std::span<const Vec2> points, double width, Color color, bool closed) {
    for (const Vec2 point : points) finite(point, "a point");
    detail::draw_polyline(batcher_, points, not_negative(width, "a line's width"), color, closed);
}

}  // namespace strata
