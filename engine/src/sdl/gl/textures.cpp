#include "sdl/gl/textures.hpp"

#include "base/fail.hpp"

namespace strata::detail {
namespace {

// It is left bound. `pixels` may be null.
GlObject make_texture(const GlContext& gl, GlStateGuard& state, glm::ivec2 size,
                      const Color* pixels = nullptr) {
    GlObject texture{gl, GlObject::Kind::texture};
    state.bind_texture(0, texture.name());
    gl.tex_parameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl.tex_parameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    gl.tex_image_2d(GL_TEXTURE_2D, 0, gl.features.is_es ? GL_RGBA : GL_RGBA8, size.x, size.y, 0, GL_RGBA,
                    GL_UNSIGNED_BYTE, pixels);
    return texture;
}

}  // namespace

void set_texture_filtering(const GlContext& gl, Filtering filtering) {
    const GLint filter = filtering == Filtering::linear ? GL_LINEAR : GL_NEAREST;
    gl.tex_parameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    gl.tex_parameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
}

GlTexture GlTexture::to_draw_into(const GlContext& gl, GlStateGuard& state, const Bitmap& pixels,
                                  Filtering filtering) {
    GlTexture made{make_texture(gl, state, pixels.size, pixels.pixels.empty() ? nullptr : pixels.row(0)),
                   {gl, GlObject::Kind::framebuffer},
                   pixels.size};
    set_texture_filtering(gl, filtering);
    const GLenum target = gl.draw_framebuffer();
    gl.bind_framebuffer(target, made.framebuffer.name());
    gl.framebuffer_texture_2d(target, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, made.texture.name(), 0);
    if (gl.check_framebuffer_status(target) != GL_FRAMEBUFFER_COMPLETE) {
        fail(ErrorCode::platform, "cannot draw offscreen: OpenGL refuses a target of " +
                                      std::to_string(made.size.x) + "x" + std::to_string(made.size.y));
    }
    return made;
}

void GlPages::upload(GlStateGuard& state, const Upload& upload) {
    const glm::ivec2 whole{side_};
    if (upload.page >= pages_.size() || !pages_[upload.page].colors.texture)
        set(upload.page, {.texture = make_texture(gl_, state, whole), .size = whole});
    if (upload.is_normals && twin(upload.page) == 0)
        pages_[upload.page].twin = make_texture(gl_, state, whole);
    state.bind_texture(0, upload.is_normals ? twin(upload.page) : texture(upload.page));
    set_texture_filtering(gl_, upload.filtering);
    const glm::ivec2 size = upload.pixels.size;
    gl_.tex_sub_image_2d(GL_TEXTURE_2D, 0, upload.corner.x, upload.corner.y, size.x, size.y, GL_RGBA,
                         GL_UNSIGNED_BYTE, upload.pixels.row(0));
}

void GlPages::set(PageIndex page, GlTexture texture) {
    if (page >= pages_.size()) pages_.resize(page + 1);
    if (!pages_[page].colors.texture) ++texture_count_;
    pages_[page].colors = std::move(texture);
}

void GlPages::release(PageIndex page) {
    if (page < pages_.size() && pages_[page].colors.texture) pages_[page].is_released = true;
}

void GlPages::free_released() {
    for (Page& page : pages_) {
        if (!page.is_released) continue;
        page = {};
        --texture_count_;
    }
}

}  // namespace strata::detail
