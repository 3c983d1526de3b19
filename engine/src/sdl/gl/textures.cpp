#include "sdl/gl/textures.hpp"

#include "base/fail.hpp"

namespace strata::detail {
namespace {

// These two act on the texture that is bound.
void set_texture_filtering(const GlContext& gl, Filtering filtering) {
    const GLint filter = filtering == Filtering::linear ? GL_LINEAR : GL_NEAREST;
    gl.tex_parameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    gl.tex_parameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
}

void set_texture_size(const GlContext& gl, glm::ivec2 size) {
    gl.tex_parameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl.tex_parameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    gl.tex_image_2d(GL_TEXTURE_2D, 0, gl.features.is_es ? GL_RGBA : GL_RGBA8, size.x, size.y, 0, GL_RGBA,
                    GL_UNSIGNED_BYTE, nullptr);
}

}  // namespace

void GlPages::upload(GlStateGuard& state, const Upload& upload) {
    if (upload.page >= pages_.size()) pages_.resize(upload.page + 1);
    GlObject& texture = pages_[upload.page].texture;
    const bool is_new = !texture;
    if (is_new) {
        texture = {gl_, GlObject::Kind::texture};
        ++texture_count_;
    }
    state.bind_texture(0, texture.name());
    set_texture_filtering(gl_, upload.filtering);
    if (is_new) set_texture_size(gl_, {side_, side_});
    const glm::ivec2 size = upload.pixels.size;
    gl_.tex_sub_image_2d(GL_TEXTURE_2D, 0, upload.corner.x, upload.corner.y, size.x, size.y, GL_RGBA,
                         GL_UNSIGNED_BYTE, upload.pixels.row(0));
}

void GlPages::release(PageIndex page) {
    if (page < pages_.size() && pages_[page].texture) pages_[page].is_released = true;
}

void GlPages::free_released() {
    for (Page& page : pages_) {
        if (!page.is_released) continue;
        page = {};
        --texture_count_;
    }
}

GlPageRun GlPages::first_run(std::span<const Quad> quads) {
    GlPageRun run{.quad_count = quads.size()};
    for (const Quad& quad : quads) {
        if (pages_[quad.page].is_in_run) continue;
        if (run.page_count == run.pages.size()) {
            run.quad_count = static_cast<std::size_t>(&quad - quads.data());
            break;
        }
        pages_[quad.page].is_in_run = true;
        run.pages[run.page_count++] = quad.page;
        // With every page bound, the rest need not be read.
        if (run.page_count == texture_count_) break;
    }
    for (const PageIndex page : std::span{run.pages}.first(run.page_count)) pages_[page].is_in_run = false;
    return run;
}

void GlTarget::bind(GlStateGuard& state, glm::ivec2 least_size) {
    const GLenum target = gl_.draw_framebuffer();
    gl_.bind_framebuffer(target, framebuffer_.name());
    if (least_size.x <= size_.x && least_size.y <= size_.y) return;

    const glm::ivec2 larger = grown_texture_size(std::exchange(size_, {}), least_size,
                                                 glm::ivec2{gl_.integer(GL_MAX_TEXTURE_SIZE)});
    texture_ = {gl_, GlObject::Kind::texture};
    state.bind_texture(0, texture());
    set_texture_filtering(gl_, Filtering::nearest);
    set_texture_size(gl_, larger);
    gl_.framebuffer_texture_2d(target, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture(), 0);
    if (gl_.check_framebuffer_status(target) != GL_FRAMEBUFFER_COMPLETE) {
        fail(ErrorCode::platform, "cannot draw a layer offscreen: OpenGL refuses a target of " +
                                      std::to_string(larger.x) + "x" + std::to_string(larger.y));
    }
    size_ = larger;
}

}  // namespace strata::detail
