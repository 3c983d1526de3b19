// A canvas's meshes. A page holds many images, so a triangle is cut wherever its own repeats or is in pieces.
#include "base/fail.hpp"
#include "render/canvas_batcher.hpp"
#include "render/textured_polygon.hpp"

namespace strata::detail {
namespace {

using MeshTriangle = std::array<TexturedPoint, 3>;

glm::vec4 channels_of(Color color) {
    return {color.r, color.g, color.b, color.a};
}

Color rounded_color(glm::vec4 channels) {
    const glm::vec<4, std::uint8_t> whole{channels + 0.5F};
    return {whole.r, whole.g, whole.b, whole.a};
}

Rect box_of(std::span<const TexturedPoint> points, Vec2 TexturedPoint::* field) {
    Rect box{points.front().*field, points.front().*field};
    for (const TexturedPoint& point : points) box = merged(box, {point.*field, point.*field});
    return box;
}

double area_of(const MeshTriangle& corners, Vec2 TexturedPoint::* field) {
    return std::abs(cross(corners[1].*field - corners[0].*field, corners[2].*field - corners[0].*field));
}

// The copies of the image that a box of texture coordinates reaches into.
Rect copies_within(const Rect& uv) {
    const Vec2 first{std::floor(uv.min.x), std::floor(uv.min.y)};
    return {first, upper({std::ceil(uv.max.x), std::ceil(uv.max.y)}, first + 1.0)};
}

// Calls fn(piece, tile) for each tile of each copy. The piece's `uv` is in fractions of that copy.
template <class Fn>
void each_tile_piece(std::span<const TexturedPoint> polygon, std::span<const AtlasTile> tiles, const Fn& fn) {
    const Rect copies = copies_within(box_of(polygon, &TexturedPoint::uv));
    const glm::ivec2 count{upper(copies.size(), {1, 1})};
    Scratch<TexturedPoint> shifted;
    for (int index = 0; index < count.x * count.y; ++index) {
        shifted.assign(polygon.begin(), polygon.end());
        for (TexturedPoint& point : shifted)
            point.uv -= copies.min + Vec2{glm::ivec2{index % count.x, index / count.x}};
        for (const AtlasTile& tile : tiles) {
            TexturedPolygon piece{shifted};
            piece.keep(&TexturedPoint::uv, tile.part);
            fn(piece, tile);
        }
    }
}

}  // namespace

void CanvasBatcher::mesh(ImageId image, std::span<const MeshVertex> vertices, std::span<const int> indices) {
    constexpr double most_copies = 4096;
    const VertexColors ink = vertex_colors_for({});
    for (; !indices.empty(); indices = indices.subspan(3)) {
        MeshTriangle corners;
        for (std::size_t at = 0; at < corners.size(); ++at) {
            const MeshVertex& vertex = vertices[static_cast<std::size_t>(indices[at])];
            corners[at] = {to_pixels_(vertex.position), vertex.uv, channels_of(premultiplied(vertex.color))};
        }
        const Vec2 copies = copies_within(box_of(corners, &TexturedPoint::uv)).size();
        if (image != none && !(copies.x * copies.y <= most_copies))
            fail(ErrorCode::limit_exceeded, "a mesh's triangle spans at most 4,096 copies of its image");
        const double area = area_of(corners, &TexturedPoint::place);
        if (!std::isnormal(area) || !in_view(box_of(corners, &TexturedPoint::place))) continue;
        drew_ = true;
        TexturedPolygon seen{corners};
        cut(seen);
        if (!ink.shows || seen.points().empty()) continue;

        if (image == none) {
            add_polygon(seen, batcher_.white().tile(), upper(size_, {1, 1}), ink.plain());
            continue;
        }
        const Vec2 texels{images().size(image)};
        const double uv_area = area_of(corners, &TexturedPoint::uv) * texels.x * texels.y;
        const Vec2 pixels = texels * (uv_area > area ? std::sqrt(area / uv_area) : 1);
        const auto add = [&](Variant variant, Color color) {
            each_tile_piece(seen.points(), batcher_.atlas().tiles(image, variant, pixels),
                            [&](const TexturedPolygon& piece, const AtlasTile& tile) {
                                add_polygon(piece, tile, texels, color);
                            });
        };
        add(Variant::colors, ink.own);
        if (ink.flashes && !batcher_.is_shading()) add(Variant::silhouette, ink.flash);
    }
}

void CanvasBatcher::cut(TexturedPolygon& polygon) const {
    polygon.keep(&TexturedPoint::place, grown({{0, 0}, view_size_}, Vec2{longest_uncropped / 4}));
    if (clips_.empty()) return;
    for (TexturedPoint& point : polygon.points()) point.own = to_pixels_.back(point.place);
    // What only reaches the clip's edge is not cut for a rounding error.
    polygon.keep(&TexturedPoint::own, grown(clips_.back().rect, 1e-9 / scale_));
}

void CanvasBatcher::add_clipped(const Quad& quad, const AtlasTile& tile, Vec2 texels) {
    const ShadedQuad whole = batcher_.with_margin(quad, tile, texels);
    std::array<TexturedPoint, 4> corners;
    for (std::size_t at = 0; at < corners.size(); ++at)
        corners[at] = {whole.corners[at], whole.uvs[at], channels_of(quad.color)};
    TexturedPolygon polygon{corners};
    cut(polygon);
    add_polygon(polygon, tile, texels, {}, false);
}

void CanvasBatcher::add_polygon(const TexturedPolygon& polygon, const AtlasTile& tile, Vec2 texels,
                                Color color, bool is_endless) {
    const std::span<const TexturedPoint> points = polygon.points();
    for (std::size_t i = 1; i + 1 < points.size(); ++i) {
        const MeshTriangle corners{points[0], points[i], points[i + 1]};
        if (batcher_.is_shading()) {
            ShadedQuad shaded{.is_endless = is_endless ? 1.0F : 0.0F};
            for (std::size_t at = 0; at < shaded.corners.size(); ++at) {
                const std::size_t own = std::min<std::size_t>(at, 2);
                shaded.corners[at] = corners[own].place;
                shaded.uvs[at] = corners[own].uv;
                shaded.colors[own] = rounded_color(corners[own].color);
            }
            batcher_.add_shaded(shaded, tile, texels, ink_);
            continue;
        }
        std::ranges::transform(
            corners, batcher_.new_vertices(3, tile.page, ink_.blend_op).begin(),
            [&](const TexturedPoint& point) {
                const Vec2 share =
                    lower(upper((point.uv - tile.part.min) / tile.part.size(), {0, 0}), {1, 1});
                return Vertex{point.place, tile.uv_min + (tile.uv_max - tile.uv_min) * glm::vec2{share},
                              times(rounded_color(point.color), color)};
            });
    }
}

}  // namespace strata::detail
