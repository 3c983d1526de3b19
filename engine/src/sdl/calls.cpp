#include "sdl/calls.hpp"

#include "base/check.hpp"

#include <SDL_version.h>

#include <algorithm>

namespace strata::detail {

void sdl_failed(std::string_view action) {
    fail(ErrorCode::platform, "cannot " + std::string{action} + ": " + SDL_GetError());
}

Owned<SDL_Surface> surface_of(Bitmap& bitmap) {
    return must_own(SDL_CreateRGBSurfaceWithFormatFrom(bitmap.pixels.data(), bitmap.size.x, bitmap.size.y, 32,
                                                       bitmap.pitch(), SDL_PIXELFORMAT_RGBA32),
                    "make a surface");
}

bool runs_on_sdl3() {
    SDL_version version{};
    SDL_GetVersion(&version);
    return version.patch >= 50;  // where its numbers start
}

SDL_RendererInfo renderer_info(SDL_Renderer* sdl) {
    SDL_RendererInfo info{};
    must(SDL_GetRendererInfo(sdl, &info), "query the renderer");
    return info;
}

glm::ivec2 output_size(SDL_Renderer* sdl) {
    glm::ivec2 size{};
    must(SDL_GetRendererOutputSize(sdl, &size.x, &size.y), "measure the render target");
    return size;
}

void read_pixels(SDL_Renderer* sdl, const PixelRect& area, Bitmap& out) {
    const SDL_Rect rect = to_sdl(area);
    out.resize(area.size);
    must(SDL_RenderReadPixels(sdl, &rect, SDL_PIXELFORMAT_RGBA32, out.pixels.data(), out.pitch()),
         "read the render target");
}

glm::ivec2 grown_texture_size(glm::ivec2 size, glm::ivec2 needed, glm::ivec2 limit) {
    for (int axis = 0; axis < 2; ++axis) {
        const int ample = size[axis] + size[axis] / 2;
        if (needed[axis] > size[axis])
            size[axis] = std::max(needed[axis], limit[axis] > 0 ? std::min(ample, limit[axis]) : ample);
    }
    return size;
}

SDL_Texture* ScratchTexture::at_least(SDL_Renderer* sdl, glm::ivec2 size) {
    if (size.x > size_.x || size.y > size_.y) {
        const SDL_RendererInfo info = renderer_info(sdl);
        const glm::ivec2 larger =
            grown_texture_size(size_, size, {info.max_texture_width, info.max_texture_height});
        texture_ = must_own(SDL_CreateTexture(sdl, format_, access_, larger.x, larger.y), "create a texture");
        size_ = larger;
        SDL_SetTextureScaleMode(get(), SDL_ScaleModeNearest);
        SDL_SetTextureBlendMode(get(), SDL_BLENDMODE_NONE);
    }
    return get();
}

}  // namespace strata::detail
