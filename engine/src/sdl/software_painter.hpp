// Draws with the Rasterizer, and hands SDL the finished picture as one unscaled copy.
#pragma once

#include "render/raster_painter.hpp"
#include "sdl/calls.hpp"

namespace strata::detail {

class SoftwarePainter final : public RasterPainter {
public:
    SoftwarePainter(SDL_Renderer* sdl, int page_side) : RasterPainter(page_side), sdl_(sdl) {}

    bool can_lose_device() const override { return has_losable_device(sdl_); }

private:
    void read_surface(const PixelRect& area, Bitmap& pixels) override;
    void write_surface(const PixelRect& area, const Bitmap& pixels) override;

    SDL_Renderer* sdl_;
    ScratchTexture texture_{SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STREAMING};
};

}  // namespace strata::detail
