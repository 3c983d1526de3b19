// The atlas's pages as OpenGL textures, and textures to draw into.
#pragma once

#include "render/quad_buffer.hpp"
#include "sdl/gl/state_guard.hpp"

namespace strata::detail {

// Of the texture that is bound.
void set_texture_filtering(const GlContext& gl, Filtering filtering);

// A texture, and a framebuffer if it is drawn into.
struct GlTexture {
    // It leaves the framebuffer bound. `pixels` may have only a size. Throws `platform` if that is too large.
    static GlTexture to_draw_into(const GlContext& gl, GlStateGuard& state, const Bitmap& pixels,
                                  Filtering filtering);

    GlObject texture{};
    GlObject framebuffer{};
    glm::ivec2 size{};
};

// Quads in a row whose pages can all be bound at once.
struct GlPageRun {
    std::size_t quad_count = 0;
    std::array<PageIndex, GlStateGuard::texture_units> pages{};
    std::size_t page_count = 0;

    std::span<const PageIndex> bound() const { return std::span{pages}.first(page_count); }
};

class GlPages {
public:
    GlPages(const GlContext& gl, int side) : gl_(gl), side_(side) {}

    void upload(GlStateGuard& state, const Upload& upload);
    void set(PageIndex page, GlTexture texture);
    // This needs no context. The page goes in the next `free_released`, which is due before an upload.
    void release(PageIndex page);
    void free_released();

    const GlTexture& operator[](PageIndex page) const { return pages_[page].colors; }
    GLuint texture(PageIndex page) const { return pages_[page].colors.texture.name(); }
    // The texture of its normals; 0 if it has none.
    GLuint twin(PageIndex page) const { return pages_[page].twin.name(); }

    // The longest run at the start that has no more than that many pages.
    template <class AnyQuad> GlPageRun first_run(std::span<const AnyQuad> quads, std::size_t most_pages) {
        GlPageRun run{.quad_count = quads.size()};
        for (const AnyQuad& quad : quads) {
            const auto page = static_cast<PageIndex>(quad.page);
            if (pages_[page].is_in_run) continue;
            if (run.page_count == most_pages) {
                run.quad_count = static_cast<std::size_t>(&quad - quads.data());
                break;
            }
            pages_[page].is_in_run = true;
            run.pages[run.page_count++] = page;
            // With every page bound, the rest need not be read.
            if (run.page_count == texture_count_) break;
        }
        for (const PageIndex page : run.bound()) pages_[page].is_in_run = false;
        return run;
    }

private:
    struct Page {
        GlTexture colors;
        GlObject twin;
        bool is_released = false;
        bool is_in_run = false;
    };

    const GlContext& gl_;
    int side_;
    std::vector<Page> pages_;
    std::size_t texture_count_ = 0;
};

}  // namespace strata::detail
