// Draws with a graphics driver: one SDL_RenderGeometryRaw call for each batch.
#pragma once

#include "render/painter.hpp"
#include "sdl/calls.hpp"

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
    void draw(std::span<const Quad> quads, PageIndex page, BlendOp blend_op) override;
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
    std::vector<std::uint32_t> indices_;
    // Drawn afresh at every use, so a reset of render targets loses nothing.
    ScratchTexture group_{SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_TARGET};
    SDL_Texture* target_ = nullptr;
    PixelRect area_;
};

}  // namespace strata::detail
