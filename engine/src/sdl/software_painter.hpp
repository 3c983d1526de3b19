// Draws with the Rasterizer, and hands SDL the finished picture as one unscaled copy.
#pragma once

#include "render/painter.hpp"
#include "render/rasterizer.hpp"
#include "sdl/calls.hpp"

namespace strata::detail {

class SoftwarePainter final : public Painter {
public:
    SoftwarePainter(SDL_Renderer* sdl, int page_side) : sdl_(sdl), rasterizer_(page_side) {}

    bool can_lose_device() const override { return has_losable_device(sdl_); }
    void upload(const Upload& upload) override { rasterizer_.upload(upload); }
    void release(PageIndex page) override { rasterizer_.release(page); }
    void begin(const PixelRect& area, std::optional<Color> background) override;
    std::uint64_t draw(std::span<const Quad> quads, BlendOp blend_op) override;
    void begin_group(Color fill) override;
    void end_group(BlendOp blend_op, std::uint8_t opacity) override;
    void end() override;

private:
    SDL_Renderer* sdl_;
    Rasterizer rasterizer_;
    Bitmap picture_;
    Bitmap group_;
    bool in_group_ = false;
    ScratchTexture texture_{SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STREAMING};
};

}  // namespace strata::detail
