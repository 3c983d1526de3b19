#include "render/rasterizer.hpp"

#include "geometry/vector.hpp"

namespace strata::detail {
namespace {

// The first pixel whose centre is at or after `edge`, among `count` from `first` on.
int first_pixel_from(double edge, int first, int count) {
    const double inside = std::clamp<double>(edge - 0.5, first, first + count);
    const int whole = static_cast<int>(inside);
    return whole < inside ? whole + 1 : whole;
}

// Always runs downwards, so two shapes that share it compute the same crossings and leave no gap.
struct Edge {
    Vec2 top, bottom;
    double slope;

    Edge(Vec2 a, Vec2 b)
        : top(a.y < b.y ? a : b), bottom(a.y < b.y ? b : a),
          slope(a.y == b.y ? 0 : (bottom.x - top.x) / (bottom.y - top.y)) {}

    bool crosses(double y) const { return top.y <= y && y < bottom.y; }
    double x_at(double y) const { return top.x + (y - top.y) * slope; }
};

// Calls fn(y, first, end) for each row of a convex shape. Its first edge and its third hold all its corners.
template <std::size_t count, class Fn>
void each_covered_row(const std::array<Edge, count>& edges, const PixelRect& clip, const Fn& fn) {
    const int first_row =
        first_pixel_from(std::min(edges[0].top.y, edges[2].top.y), clip.corner.y, clip.size.y);
    const int end_row =
        first_pixel_from(std::max(edges[0].bottom.y, edges[2].bottom.y), clip.corner.y, clip.size.y);
    for (int y = first_row; y < end_row; ++y) {
        const double middle = y + 0.5;
        double left = clip.corner.x + clip.size.x;
        double right = 0;
        for (const Edge& edge : edges) {
            if (!edge.crosses(middle)) continue;
            left = std::min(left, edge.x_at(middle));
            right = std::max(right, edge.x_at(middle));
        }
        const int first = first_pixel_from(left, clip.corner.x, clip.size.x);
        const int end = first_pixel_from(right, clip.corner.x, clip.size.x);
        if (first < end) fn(y, first, end);
    }
}

// From a place on the canvas to how far it lies along two sides that meet at a corner.
class SideShares {
public:
    SideShares(Vec2 corner, Vec2 first_end, Vec2 second_end)
        : corner_(corner), across_(first_end - corner), down_(second_end - corner),
          area_(cross(across_, down_)) {}

    bool has_area() const { return area_ != 0; }

    // Clamped, so that no rounding error in a sliver can lead off the page.
    Vec2 operator()(Vec2 point) const {
        const Vec2 share = Vec2{cross(point - corner_, down_), cross(across_, point - corner_)} / area_;
        return lower(upper(share, {0, 0}), {1, 1});
    }

private:
    Vec2 corner_, across_, down_;
    double area_;
};

}  // namespace

void Rasterizer::Page::sample(Vec2 from, Vec2 to, std::span<Color> row) const {
    const auto texel = [this](Vec2 uv) {
        return lower(upper(uv, {0, 0}), {1, 1}) * Vec2{size} + Vec2(border);
    };
    if (from != to) return sample_row({texels.data(), stride}, filtering, texel(from), texel(to), row);
    sample_row({texels.data(), stride}, filtering, texel(from), texel(from), row.first(1));
    std::ranges::fill(row, Color{row.front()});
}

Rasterizer::Page& Rasterizer::page_at(PageIndex page) {
    if (page >= pages_.size()) pages_.resize(page + 1);
    return pages_[page];
}

void Rasterizer::upload(const Upload& upload) {
    // Rows a power of two apart would all compete for the same few cache lines.
    constexpr int row_padding = 16;
    Page& page = page_at(upload.page);
    page.filtering = upload.filtering;
    page.size = glm::ivec2{page_side_};
    page.stride = page_side_ + row_padding;
    page.texels.reserve(
        pixel_count({page.stride, page_side_}));  // rows take no real memory until they are written
    const glm::ivec2 size = upload.pixels.size;
    page.texels.resize(std::max(page.texels.size(), pixel_count({page.stride, upload.corner.y + size.y})));
    for (int y = 0; y < size.y; ++y)
        std::copy_n(upload.pixels.row(y), size.x,
                    page.texels.data() + page.offset(upload.corner + glm::ivec2{0, y}));
}

void Rasterizer::release(PageIndex page) {
    if (page < pages_.size()) pages_[page] = {};
}

void Rasterizer::open_target(PageIndex page, glm::ivec2 size, Filtering filtering) {
    page_at(page) = {std::vector(pixel_count(size + 2), Color{0, 0, 0, 0}), filtering, size, size.x + 2, 1};
}

void Rasterizer::read_target(PageIndex page, const PixelRect& area, Bitmap& pixels) const {
    const Page& from = pages_[page];
    pixels.resize(area.size);
    for (int y = 0; y < area.size.y; ++y)
        std::copy_n(from.texels.data() + from.offset(area.corner + glm::ivec2{0, y}), area.size.x,
                    pixels.row(y));
}

void Rasterizer::write_target(PageIndex page, glm::ivec2 corner, const Bitmap& pixels) {
    Page& to = pages_[page];
    const auto at = [&](int x, int y) { return to.texels.data() + to.offset({x, y}); };
    for (int y = corner.y; y < corner.y + pixels.size.y; ++y) {
        std::copy_n(pixels.row(y - corner.y), pixels.size.x, at(corner.x, y));
        *at(-1, y) = *at(0, y);
        *at(to.size.x, y) = *at(to.size.x - 1, y);
    }
    std::copy_n(at(-1, 0), to.stride, at(-1, -1));
    std::copy_n(at(-1, to.size.y - 1), to.stride, at(-1, to.size.y));
}

void Rasterizer::draw(std::span<const Quad> quads, BlendOp blend_op, const RasterCanvas& canvas) {
    row_.resize(static_cast<std::size_t>(canvas.bitmap->size.x));
    for (const Quad& quad : quads) draw(quad, pages_[quad.page], blend_op, canvas);
}

void Rasterizer::draw(const Quad& quad, const Page& page, BlendOp blend_op, const RasterCanvas& canvas) {
    const auto& [a, b, c, d] = quad.corners;
    const SideShares shares{a, b, d};
    const bool plain = quad.uv_from == quad.uv_to;
    if (!plain && !shares.has_area()) return;
    const Vec2 from{quad.uv_from}, span = Vec2{quad.uv_to} - from;
    each_covered_row(std::array{Edge{a, b}, Edge{b, c}, Edge{c, d}, Edge{d, a}}, canvas.clip,
                     [&](int y, int first, int end) {
                         const std::span row{row_.data(), static_cast<std::size_t>(end - first)};
                         if (plain) {
                             page.sample(from, from, row.first(1));
                             tint_row(row.first(1), quad.color);
                             std::ranges::fill(row, Color{row.front()});
                         } else {
                             page.sample(from + span * shares({first + 0.5, y + 0.5}),
                                         from + span * shares({end - 0.5, y + 0.5}), row);
                             tint_row(row, quad.color);
                         }
                         mix_row(row, blend_op, canvas.bitmap->row(y) + first);
                     });
}

void Rasterizer::draw(std::span<const Vertex> triangles, PageIndex page, BlendOp blend_op,
                      const RasterCanvas& canvas) {
    row_.resize(static_cast<std::size_t>(canvas.bitmap->size.x));
    for (; !triangles.empty(); triangles = triangles.subspan(3)) {
        const Vertex &a = triangles[0], &b = triangles[1], &c = triangles[2];
        const SideShares shares{a.place, b.place, c.place};
        if (!shares.has_area()) continue;
        const auto weights_at = [&](double x, double y) {
            const Vec2 share = shares({x, y});
            return share / std::max(share.x + share.y, 1.0);
        };
        const auto uv = [&](Vec2 w) {
            return Vec2{a.uv} + Vec2{b.uv - a.uv} * w.x + Vec2{c.uv - a.uv} * w.y;
        };
        const auto color = [&](glm::vec2 w) {
            const auto of = [](const Vertex& v) {
                return glm::vec4{v.color.r, v.color.g, v.color.b, v.color.a};
            };
            return of(a) + (of(b) - of(a)) * w.x + (of(c) - of(a)) * w.y;
        };
        const std::array edges{Edge{a.place, b.place}, Edge{b.place, c.place}, Edge{c.place, a.place}};
        each_covered_row(edges, canvas.clip, [&](int y, int first, int end) {
            const std::span row{row_.data(), static_cast<std::size_t>(end - first)};
            const Vec2 left = weights_at(first + 0.5, y + 0.5), right = weights_at(end - 0.5, y + 0.5);
            pages_[page].sample(uv(left), uv(right), row);
            if (a.color == b.color && a.color == c.color) {
                tint_row(row, a.color);
            } else {
                tint_row(row, color(left), color(right));
            }
            mix_row(row, blend_op, canvas.bitmap->row(y) + first);
        });
    }
}

}  // namespace strata::detail
