// Draws quads and triangles into memory by a graphics driver's rules: a pixel belongs to what covers its
// centre.
//
// SDL's software renderer cannot stand in for one. It has no premultiplied blending, moves corners to whole
// pixels, which opens seams, allocates a scaled blit's full size however little shows, and overflows on large
// turned triangles.
#pragma once

#include "render/pixel_rows.hpp"

namespace strata::detail {

// Where a Rasterizer draws.
struct RasterCanvas {
    Bitmap* bitmap = nullptr;
    PixelRect clip{};
};

class Rasterizer {
public:
    explicit Rasterizer(int page_side) : page_side_(page_side) {}

    void upload(const Upload& upload);
    void release(PageIndex page);
    // A page of a size of its own, which starts transparent.
    void open_target(PageIndex page, glm::ivec2 size, Filtering filtering);
    glm::ivec2 size(PageIndex page) const { return pages_[page].size; }
    void read_target(PageIndex page, const PixelRect& area, Bitmap& pixels) const;
    void write_target(PageIndex page, glm::ivec2 corner, const Bitmap& pixels);

    void draw(std::span<const Quad> quads, BlendOp blend_op, const RasterCanvas& canvas);
    void draw(std::span<const Vertex> triangles, PageIndex page, BlendOp blend_op,
              const RasterCanvas& canvas);

private:
    struct Page {
        std::vector<Color> texels;  // only the rows in use
        Filtering filtering = Filtering::nearest;
        glm::ivec2 size{};
        int stride = 0;
        int border = 0;  // of a target: copies of its outermost texels, for filtering

        std::ptrdiff_t offset(glm::ivec2 at) const {
            return std::ptrdiff_t{at.y + border} * stride + at.x + border;
        }
        void sample(Vec2 from, Vec2 to, std::span<Color> row) const;
    };

    Page& page_at(PageIndex page);
    void draw(const Quad& quad, const Page& page, BlendOp blend_op, const RasterCanvas& canvas);

    int page_side_;
    std::vector<Page> pages_;
    std::vector<Color> row_;
};

}  // namespace strata::detail
