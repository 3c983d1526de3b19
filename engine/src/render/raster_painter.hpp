// Paints with the Rasterizer. What derives from it says where the finished pictures go.
#pragma once

#include "render/painter.hpp"
#include "render/rasterizer.hpp"

#include <deque>

namespace strata::detail {

class RasterPainter : public Painter {
public:
    explicit RasterPainter(int page_side) : rasterizer_(page_side) {}

    void release(PageIndex page) final { rasterizer_.release(page); }
    void upload(const Upload& upload) final { rasterizer_.upload(upload); }
    void open_target(PageIndex page, const Bitmap& pixels, Filtering filtering) final;
    void read_target(PageIndex page, Bitmap& pixels) final;
    void begin(const DrawList& list, PageIndex target, const PixelRect& area,
               std::optional<Color> background) final;
    void draw_into(PictureIndex picture, const PixelRect& clip, std::optional<Color> fill) final;
    std::uint64_t draw(const Batch& batch) final;
    void mix(PictureIndex picture, BlendOp blend_op, Color tint) final;
    void end() final;

private:
    virtual void read_surface(const PixelRect& area, Bitmap& pixels) = 0;
    virtual void write_surface(const PixelRect& area, const Bitmap& pixels) = 0;

    Rasterizer rasterizer_;
    const DrawList* list_ = nullptr;
    PageIndex target_ = none;
    PixelRect area_;
    Bitmap result_;
    std::deque<Bitmap> pictures_;
    RasterCanvas canvas_;
    std::vector<Color> row_;
};

}  // namespace strata::detail
