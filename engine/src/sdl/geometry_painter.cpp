#include "sdl/geometry_painter.hpp"

#include <algorithm>

namespace strata::detail {
namespace {

SDL_BlendMode blend_mode(BlendOp blend_op) {
    constexpr auto zero = SDL_BLENDFACTOR_ZERO;
    constexpr auto one = SDL_BLENDFACTOR_ONE;
    constexpr auto uncovered = SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA;
    const auto sum = [](auto source, auto destination, auto source_alpha, auto destination_alpha) {
        return SDL_ComposeCustomBlendMode(source, destination, SDL_BLENDOPERATION_ADD, source_alpha,
                                          destination_alpha, SDL_BLENDOPERATION_ADD);
    };
    switch (blend_op) {
    case BlendOp::multiply: return sum(SDL_BLENDFACTOR_DST_COLOR, uncovered, zero, one);
    case BlendOp::shade: return sum(zero, uncovered, zero, one);
    case BlendOp::light: return sum(one, one, one, uncovered);
    case BlendOp::over: break;
    }
    return sum(one, uncovered, one, uncovered);
}

}  // namespace

bool GeometryPainter::works_on(SDL_Renderer* sdl) {
    const SDL_RendererInfo info = renderer_info(sdl);
    if ((info.flags & SDL_RENDERER_SOFTWARE) != 0 || (info.flags & SDL_RENDERER_TARGETTEXTURE) == 0)
        return false;
    ScratchTexture probe{SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STATIC};
    return std::ranges::all_of(
        std::array{BlendOp::over, BlendOp::multiply, BlendOp::shade, BlendOp::light}, [&](BlendOp blend_op) {
            return SDL_SetTextureBlendMode(probe.at_least(sdl, {1, 1}), blend_mode(blend_op)) == 0;
        });
}

void GeometryPainter::upload(const Upload& upload) {
    if (upload.page >= pages_.size()) pages_.resize(upload.page + 1);
    Page& page = pages_[upload.page];
    if (!page.texture || page.filtering != upload.filtering) {
        page = {must_own(SDL_CreateTexture(sdl_, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, page_side_,
                                           page_side_),
                         "create an atlas page"),
                upload.filtering};
        SDL_SetTextureScaleMode(page.texture.get(), upload.filtering == Filtering::linear
                                                        ? SDL_ScaleModeLinear
                                                        : SDL_ScaleModeNearest);
    }
    const SDL_Rect rect = to_sdl({upload.corner, upload.pixels.size});
    must(SDL_UpdateTexture(page.texture.get(), &rect, upload.pixels.row(0), upload.pixels.pitch()),
         "copy an image to its atlas page");
}

void GeometryPainter::release(PageIndex page) {
    if (page < pages_.size()) pages_[page] = {};
}

void GeometryPainter::begin(const PixelRect& area, std::optional<Color> background) {
    target_ = SDL_GetRenderTarget(sdl_);
    area_ = area;
    draw_into(area);
    if (background) fill_viewport(*background);
}

std::uint64_t GeometryPainter::draw(std::span<const Quad> quads, BlendOp blend_op) {
    std::uint64_t calls = 0;
    for (; !quads.empty(); ++calls) {
        const PageIndex page = quads.front().page;
        SDL_Texture* texture = pages_[page].texture.get();
        must(SDL_SetTextureBlendMode(texture, blend_mode(blend_op)), "set a blend mode");
        while (!quads.empty() && quads.front().page == page) {
            quads = triangles_.fill(quads, page);
            triangles_.draw(sdl_, texture);
        }
    }
    return calls;
}

void GeometryPainter::begin_group(Color fill) {
    must(SDL_SetRenderTarget(sdl_, group_.at_least(sdl_, area_.size)), "draw a layer offscreen");
    SDL_SetRenderDrawColor(sdl_, fill.r, fill.g, fill.b, fill.a);
    must(SDL_RenderClear(sdl_), "clear a layer");
    draw_into({{}, area_.size});
}

void GeometryPainter::end_group(BlendOp blend_op, std::uint8_t opacity) {
    must(SDL_SetRenderTarget(sdl_, target_), "return to the render target");
    draw_into(area_);
    SDL_SetTextureBlendMode(group_.get(), blend_mode(blend_op));
    SDL_SetTextureColorMod(group_.get(), opacity, opacity, opacity);
    SDL_SetTextureAlphaMod(group_.get(), opacity);
    const SDL_Rect all = to_sdl({{}, area_.size});
    must(SDL_RenderCopy(sdl_, group_.get(), &all, &all), "mix in a layer");
}

void GeometryPainter::draw_into(const PixelRect& area) {
    const SDL_Rect rect = to_sdl(area);
    must(SDL_RenderSetViewport(sdl_, &rect), "set the viewport");
}

// SDL_RenderClear would fill the whole target.
void GeometryPainter::fill_viewport(Color color) {
    SDL_SetRenderDrawColor(sdl_, color.r, color.g, color.b, color.a);
    SDL_SetRenderDrawBlendMode(sdl_, SDL_BLENDMODE_NONE);
    must(SDL_RenderFillRect(sdl_, nullptr), "clear a view");
}

}  // namespace strata::detail
