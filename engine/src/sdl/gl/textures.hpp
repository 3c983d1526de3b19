// The atlas's pages as OpenGL textures, and textures to draw into.
#pragma once

#include "render/quad_buffer.hpp"
#include "sdl/gl/state_guard.hpp"

namespace strata::detail {

// Quads in a row whose pages can all be bound at once.
struct GlPageRun {
    std::size_t quad_count = 0;
    std::array<PageIndex, GlStateGuard::texture_units> pages{};
    std::size_t page_count = 0;
};

class GlPages {
public:
    GlPages(const GlContext& gl, int side) : gl_(gl), side_(side) {}

    void upload(GlStateGuard& state, const Upload& upload);
    // This needs no context. The page goes in the next `free_released`, which is due before an upload.
    void release(PageIndex page);
    void free_released();

    GLuint texture(PageIndex page) const { return pages_[page].texture.name(); }
    // The longest run at the start.
    GlPageRun first_run(std::span<const Quad> quads);

private:
    struct Page {
        GlObject texture;
        bool is_released = false;
        bool is_in_run = false;
    };

    const GlContext& gl_;
    int side_;
    std::vector<Page> pages_;
    std::size_t texture_count_ = 0;
};

// A picture to draw into. It keeps the size of the largest so far, and the area in use starts at its corner.
class GlTarget {
public:
    explicit GlTarget(const GlContext& gl) : gl_(gl) {}

    // Makes it the framebuffer. Throws `platform` if it cannot be that large.
    void bind(GlStateGuard& state, glm::ivec2 least_size);
    GLuint texture() const { return texture_.name(); }
    glm::ivec2 size() const { return size_; }

private:
    const GlContext& gl_;
    GlObject framebuffer_{gl_, GlObject::Kind::framebuffer};
    GlObject texture_;
    glm::ivec2 size_{};
};

}  // namespace strata::detail
