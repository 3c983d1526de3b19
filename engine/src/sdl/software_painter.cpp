#include "sdl/software_painter.hpp"

#include "render/pixel_rows.hpp"

#include <algorithm>

namespace strata::detail {
namespace {

void reset(Bitmap& bitmap, glm::ivec2 size, Color color) {
    bitmap.resize(size);
    std::fill_n(bitmap.row(0), size.x, color);
    for (int y = 1; y < size.y; ++y) std::copy_n(bitmap.row(0), size.x, bitmap.row(y));
}

}  // namespace

void SoftwarePainter::begin(const PixelRect& area, std::optional<Color> background) {
    const SDL_Rect rect = to_sdl(area);
    must(SDL_RenderSetViewport(sdl_, &rect), "set the viewport");
    in_group_ = false;
    if (background) {
        reset(picture_, area.size, *background);
    } else {
        read_pixels(sdl_, area, picture_);
    }
}

// It has no draw calls to count, so a batch stands for one.
std::uint64_t SoftwarePainter::draw(std::span<const Quad> quads, BlendOp blend_op) {
    rasterizer_.draw(quads, blend_op, in_group_ ? group_ : picture_);
    return 1;
}

void SoftwarePainter::begin_group(Color fill) {
    reset(group_, picture_.size, fill);
    in_group_ = true;
}

void SoftwarePainter::end_group(BlendOp blend_op, std::uint8_t opacity) {
    tint_row(group_.pixels, {opacity, opacity, opacity, opacity});
    mix_row(group_.pixels, blend_op, picture_.row(0));
    in_group_ = false;
}

void SoftwarePainter::end() {
    SDL_Texture* texture = texture_.at_least(sdl_, picture_.size);
    const SDL_Rect all = to_sdl({{}, picture_.size});
    must(SDL_UpdateTexture(texture, &all, picture_.row(0), picture_.pitch()), "hand over the picture");
    must(SDL_RenderCopy(sdl_, texture, &all, &all), "draw the picture");
}

}  // namespace strata::detail
