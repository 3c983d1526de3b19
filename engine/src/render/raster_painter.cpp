#include "render/raster_painter.hpp"

namespace strata::detail {

void RasterPainter::open_target(PageIndex page, const Bitmap& pixels, Filtering filtering) {
    rasterizer_.open_target(page, pixels.size, filtering);
    if (!pixels.pixels.empty()) rasterizer_.write_target(page, {0, 0}, pixels);
}

void RasterPainter::read_target(PageIndex page, Bitmap& pixels) {
    rasterizer_.read_target(page, {{}, rasterizer_.size(page)}, pixels);
}

void RasterPainter::begin(const DrawList& list, PageIndex target, const PixelRect& area,
                          std::optional<Color> background) {
    list_ = &list;
    target_ = target;
    area_ = area;
    if (!background)
        target == none ? read_surface(area, result_) : rasterizer_.read_target(target, area, result_);
    draw_into(none, {{}, area.size}, background);
}

void RasterPainter::draw_into(PictureIndex picture, const PixelRect& clip, std::optional<Color> fill) {
    if (picture != none && picture >= pictures_.size()) pictures_.resize(picture + 1);
    Bitmap& bitmap = picture == none ? result_ : pictures_[picture];
    canvas_ = {&bitmap, clip};
    if (!fill) return;
    bitmap.resize(area_.size);
    std::fill_n(bitmap.row(0), area_.size.x, *fill);
    for (int y = 1; y < area_.size.y; ++y) std::copy_n(bitmap.row(0), area_.size.x, bitmap.row(y));
}

// It has no draw calls to count, so a batch stands for one.
std::uint64_t RasterPainter::draw(const Batch& batch) {
    if (batch.kind == Batch::Kind::triangles) {
        rasterizer_.draw(list_->vertices_of(batch), batch.with, batch.blend_op, canvas_);
    } else {
        rasterizer_.draw(list_->quads_of(batch), batch.blend_op, canvas_);
    }
    return 1;
}

void RasterPainter::mix(PictureIndex picture, BlendOp blend_op, Color tint) {
    const auto [corner, size] = canvas_.clip;
    for (int y = corner.y; y < corner.y + size.y; ++y) {
        const Color* const first = pictures_[picture].row(y) + corner.x;
        row_.assign(first, first + size.x);
        tint_row(row_, tint);
        mix_row(row_, blend_op, canvas_.bitmap->row(y) + corner.x);
    }
}

void RasterPainter::end() {
    target_ == none ? write_surface(area_, result_)
                    : rasterizer_.write_target(target_, area_.corner, result_);
}

}  // namespace strata::detail
