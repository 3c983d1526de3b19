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
    void open_target(PageIndex page, const Bitmap& pixels, Filtering filtering) override;
    void read_target(PageIndex page, Bitmap& pixels) override;
    void begin(const DrawList& list, PageIndex target, const PixelRect& area,
               std::optional<Color> background) override;
    void draw_into(PictureIndex picture, const PixelRect& clip, std::optional<Color> fill) override;
    std::uint64_t draw(const Batch& batch) override;
    void mix(PictureIndex picture, BlendOp blend_op, Color tint) override;
    void end() override;

private:
    struct Page {
        Owned<SDL_Texture> texture;
        Filtering filtering = Filtering::nearest;
        bool is_target = false;
    };

    SDL_Texture* make_page(PageIndex page, glm::ivec2 size, Filtering filtering, SDL_TextureAccess access);
    void set_target(SDL_Texture* texture);
    void fill_viewport(Color color);

    SDL_Renderer* sdl_;
    int page_side_;
    std::vector<Page> pages_;
    Triangles triangles_;
    // Drawn afresh at every use, so a reset of render targets loses nothing.
    std::vector<ScratchTexture> pictures_;
    const DrawList* list_ = nullptr;
    SDL_Texture* found_target_ = nullptr;
    SDL_Texture* target_ = nullptr;
    PixelRect area_;
};

}  // namespace strata::detail
