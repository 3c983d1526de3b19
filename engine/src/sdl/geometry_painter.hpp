// Draws with a graphics driver: SDL_RenderGeometryRaw, with one draw call for each run of quads on one page.
#pragma once

#include "render/painter.hpp"
#include "sdl/triangles.hpp"

namespace strata::detail {

class GeometryPainter final : public Painter {
public:
    // Whether the driver is accelerated, and has render targets and premultiplied blending.
    static bool works_on(SDL_Renderer* sdl);

    GeometryPainter(SDL_Renderer* sdl, int page_side) : sdl_(sdl), page_side_(page_side) {}

    bool can_lose_device() const override { return has_losable_device(sdl_); }
    void upload(const Upload& upload) override;
    void release(PageIndex page) override;
    void begin(const PixelRect& area, std::optional<Color> background) override;
    std::uint64_t draw(std::span<const Quad> quads, BlendOp blend_op) override;
    void begin_group(Color fill) override;
    void end_group(BlendOp blend_op, std::uint8_t opacity) override;
    void end() override {}

private:
    struct Page {
        Owned<SDL_Texture> texture;
        Filtering filtering = Filtering::nearest;
    };

    void draw_into(const PixelRect& area);
    void fill_viewport(Color color);

    SDL_Renderer* sdl_;
    int page_side_;
    std::vector<Page> pages_;
    Triangles triangles_;
    // Drawn afresh at every use, so a reset of render targets loses nothing.
    ScratchTexture group_{SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_TARGET};
    SDL_Texture* target_ = nullptr;
    PixelRect area_;
};

}  // namespace strata::detail
