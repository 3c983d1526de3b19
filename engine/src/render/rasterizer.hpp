// Draws quads into memory by a graphics driver's rules: a pixel belongs to the quad that covers its centre.
//
// SDL's software renderer cannot stand in for one. It has no premultiplied blending, moves corners to whole
// pixels, which opens seams, allocates a scaled blit's full size however little shows, and overflows on large
// turned triangles.
#pragma once

#include "render/draw_list.hpp"

namespace strata::detail {

class Rasterizer {
public:
    explicit Rasterizer(int page_side) : page_side_(page_side), stride_(page_side + row_padding) {}

    void upload(const Upload& upload);
    void release(PageIndex page);

    void draw(std::span<const Quad> quads, BlendOp blend_op, Bitmap& canvas);

private:
    // Rows a power of two apart would all compete for the same few cache lines.
    static constexpr int row_padding = 16;

    struct Page {
        std::vector<Color> texels;  // only the rows in use
        Filtering filtering = Filtering::nearest;
    };

    void draw(const Quad& quad, const Page& page, BlendOp blend_op, Bitmap& canvas);

    int page_side_;
    int stride_;
    std::vector<Page> pages_;
    std::vector<Color> row_;
};

}  // namespace strata::detail
