// Puts OpenGL's state back as it was found, however the scope ends. SDL remembers what it last set and would
// not set it again, and a game may have state of its own.
#pragma once

#include "sdl/gl/context.hpp"

#include <array>

namespace strata::detail {

class GlStateGuard {
public:
    // The fewest that OpenGL ES may have.
    static constexpr std::size_t texture_units = 8;

    // Leaves blending and the scissor on, every other test off, polygons filled, and pixels read as plain
    // rows from memory. The program, the vertex array, the array buffer, the framebuffer, the viewport, the
    // scissor's box, the blend function and the clear colour are then free to change.
    explicit GlStateGuard(const GlContext& gl);
    GlStateGuard(const GlStateGuard&) = delete;
    GlStateGuard& operator=(const GlStateGuard&) = delete;
    ~GlStateGuard();

    // The one that SDL was drawing into.
    GLuint framebuffer() const { return framebuffer_; }
    // It also makes that unit the active one.
    void bind_texture(std::size_t unit, GLuint texture);
    // Fills a bitmap that has its size from the corner of a framebuffer, and changes no state.
    void read_pixels(GLuint framebuffer, Bitmap& pixels) const;

private:
    struct Unit {
        bool is_saved = false;
        GLuint texture = 0;
        GLuint sampler = 0;
    };

    GLuint saved(GLenum name) const { return static_cast<GLuint>(gl_.integer(name)); }
    bool fills_polygons() const { return polygon_modes_[0] == GL_FILL && polygon_modes_[1] == GL_FILL; }
    void turn(GLenum capability, bool on) const { on ? gl_.enable(capability) : gl_.disable(capability); }

    const GlContext& gl_;
    GLuint program_ = saved(GL_CURRENT_PROGRAM);
    GLuint vertex_array_ = saved(GL_VERTEX_ARRAY_BINDING);
    GLuint array_buffer_ = saved(GL_ARRAY_BUFFER_BINDING);
    GLuint framebuffer_ = saved(GL_FRAMEBUFFER_BINDING);
    GLenum active_unit_ = saved(GL_ACTIVE_TEXTURE);
    std::array<GLenum, 4> blend_factors_{saved(GL_BLEND_SRC_RGB), saved(GL_BLEND_DST_RGB),
                                         saved(GL_BLEND_SRC_ALPHA), saved(GL_BLEND_DST_ALPHA)};
    std::array<GLenum, 2> blend_equations_{saved(GL_BLEND_EQUATION_RGB), saved(GL_BLEND_EQUATION_ALPHA)};
    std::array<GLint, 4> viewport_{}, scissor_{}, color_mask_{};
    std::array<GLint, 2> polygon_modes_{GL_FILL, GL_FILL};  // front and back
    std::array<GLfloat, 4> clear_color_{};
    std::array<bool, 8> switched_{};
    std::array<GLint, 4> unpacking_{};
    GLuint unpack_buffer_ = 0;
    std::array<Unit, texture_units> units_{};
};

}  // namespace strata::detail
