// The OpenGL context of an SDL renderer, and the objects that Strata owns in it.
#pragma once

#include "sdl/calls.hpp"
#include "sdl/gl/functions.hpp"

#include <string>

namespace strata::detail {

// Makes a renderer's context current, and has SDL draw all that it has queued. It ends SDL's clipping. False
// if SDL cannot.
bool enter_gl_context(SDL_Renderer* sdl);

class GlContext : public GlFunctions {
public:
    // The renderer's context must be current.
    explicit GlContext(SDL_Renderer* sdl);
    GlContext(const GlContext&) = delete;
    GlContext& operator=(const GlContext&) = delete;
    ~GlContext();

    // Due before its objects are destroyed. It makes the context current, or finds that it is lost.
    void enter_to_free();
    // If so, its names mean nothing or have become another's, and nothing may be called.
    bool is_lost() const { return is_lost_; }

    GLint integer(GLenum name) const;
    // Where a framebuffer is bound to be drawn into.
    GLenum draw_framebuffer() const {
        return features.has_draw_framebuffer ? GL_DRAW_FRAMEBUFFER : GL_FRAMEBUFFER;
    }

private:
    bool has_witness() const;

    SDL_Renderer* sdl_;
    Uint32 window_id_;
    SDL_GLContext handle_;
    // SDL's event does not say whose device was reset, and a new context may have the old one's handle. Only
    // this one has a shader with this text.
    std::string witness_text_;
    GLuint witness_;
    bool is_lost_ = false;
};

// Owns a name. It is made and destroyed while its context is current.
class GlObject {
public:
    enum class Kind : std::uint8_t {
        buffer,
        texture,
        framebuffer,
        vertex_array,
        vertex_shader,
        fragment_shader,
        program
    };

    GlObject() = default;
    GlObject(const GlContext& gl, Kind kind);
    GlObject(GlObject&& other) noexcept { swap(other); }
    GlObject& operator=(GlObject&& other) noexcept;
    ~GlObject();

    GLuint name() const { return name_; }
    explicit operator bool() const { return name_ != 0; }

private:
    void swap(GlObject& other) noexcept;

    const GlContext* gl_ = nullptr;
    Kind kind_{};
    GLuint name_ = 0;
};

}  // namespace strata::detail
