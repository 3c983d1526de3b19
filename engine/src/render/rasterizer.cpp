#include "render/rasterizer.hpp"

#include "geometry/vector.hpp"
#include "render/pixel_rows.hpp"

namespace strata::detail {
namespace {

// The first of `count` pixels whose centre is at or after `edge`.
int first_pixel_from(double edge, int count) {
    const double inside = std::clamp(edge - 0.5, 0.0, static_cast<double>(count));
    const int whole = static_cast<int>(inside);
    return whole < inside ? whole + 1 : whole;
}

// Always runs downwards, so two quads that share it compute the same crossings and leave no gap.
struct Edge {
    Vec2 top, bottom;
    double slope;

    Edge(Vec2 a, Vec2 b)
        : top(a.y < b.y ? a : b), bottom(a.y < b.y ? b : a),
          slope(a.y == b.y ? 0 : (bottom.x - top.x) / (bottom.y - top.y)) {}

    bool crosses(double y) const { return top.y <= y && y < bottom.y; }
    double x_at(double y) const { return top.x + (y - top.y) * slope; }
};

// From a place on the canvas to the texel there.
class TexelMap {
public:
    TexelMap(const Quad& quad, int page_side)
        : corner_(quad.corners[0]), across_(Vec2{quad.corners[1]} - corner_),
          down_(Vec2{quad.corners[3]} - corner_), area_(cross(across_, down_)),
          part_{Vec2{quad.uv_from} * static_cast<double>(page_side),
                Vec2{quad.uv_to} * static_cast<double>(page_side)} {}

    bool has_area() const { return area_ != 0; }

    // Clamped, so that no rounding error in a sliver can lead off the page.
    Vec2 operator()(Vec2 point) const {
        const Vec2 share = Vec2{cross(point - corner_, down_), cross(across_, point - corner_)} / area_;
        return part_.min + part_.size() * lower(upper(share, {0, 0}), {1, 1});
    }

private:
    Vec2 corner_, across_, down_;
    double area_;
    Rect part_;
};

}  // namespace

void Rasterizer::upload(const Upload& upload) {
    if (upload.page >= pages_.size()) pages_.resize(upload.page + 1);
    pages_[upload.page].filtering = upload.filtering;
    std::vector<Color>& texels = pages_[upload.page].texels;
    texels.reserve(pixel_count({stride_, page_side_}));  // rows take no real memory until they are written
    const glm::ivec2 size = upload.pixels.size;
    texels.resize(std::max(texels.size(), pixel_count({stride_, upload.corner.y + size.y})));
    for (int y = 0; y < size.y; ++y) {
        Color* row = texels.data() + pixel_count({stride_, upload.corner.y + y});
        std::copy_n(upload.pixels.row(y), size.x, row + upload.corner.x);
    }
}

void Rasterizer::release(PageIndex page) {
    if (page < pages_.size()) pages_[page] = {};
}

void Rasterizer::draw(std::span<const Quad> quads, BlendOp blend_op, Bitmap& canvas) {
    row_.resize(static_cast<std::size_t>(canvas.size.x));
    for (const Quad& quad : quads) draw(quad, pages_[quad.page], blend_op, canvas);
}

void Rasterizer::draw(const Quad& quad, const Page& page, BlendOp blend_op, Bitmap& canvas) {
    const TexelMap texel_at{quad, page_side_};
    const bool plain = quad.uv_from == quad.uv_to;
    if (!plain && !texel_at.has_area()) return;
    const std::array edges{Edge{quad.corners[0], quad.corners[1]}, Edge{quad.corners[1], quad.corners[2]},
                           Edge{quad.corners[2], quad.corners[3]}, Edge{quad.corners[3], quad.corners[0]}};
    const int first_row = first_pixel_from(std::min(edges[0].top.y, edges[2].top.y), canvas.size.y);
    const int end_row = first_pixel_from(std::max(edges[0].bottom.y, edges[2].bottom.y), canvas.size.y);

    for (int y = first_row; y < end_row; ++y) {
        const double middle = y + 0.5;
        double left = canvas.size.x;
        double right = 0;
        for (const Edge& edge : edges) {
            if (!edge.crosses(middle)) continue;
            left = std::min(left, edge.x_at(middle));
            right = std::max(right, edge.x_at(middle));
        }
        const int first = first_pixel_from(left, canvas.size.x);
        const int end = first_pixel_from(right, canvas.size.x);
        if (first >= end) continue;

        const std::span row{row_.data(), static_cast<std::size_t>(end - first)};
        if (plain) {
            const Vec2 texel = Vec2{quad.uv_from} * static_cast<double>(page_side_);
            sample_row({page.texels.data(), stride_}, page.filtering, texel, texel, row.first(1));
            tint_row(row.first(1), quad.color);
            std::ranges::fill(row, Color{row.front()});
        } else {
            sample_row({page.texels.data(), stride_}, page.filtering, texel_at({first + 0.5, middle}),
                       texel_at({end - 0.5, middle}), row);
            tint_row(row, quad.color);
        }
        mix_row(row, blend_op, canvas.row(y) + first);
    }
}

}  // namespace strata::detail
