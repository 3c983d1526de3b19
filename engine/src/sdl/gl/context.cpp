#include "sdl/gl/context.hpp"

#include "sdl/render_state_guard.hpp"

#include <array>
#include <utility>

namespace strata::detail {

// SDL takes its context only if there is a command to run.
bool enter_gl_context(SDL_Renderer* sdl) {
    return SDL_RenderSetClipRect(sdl, nullptr) == 0 && SDL_RenderFlush(sdl) == 0;
}

GlContext::GlContext(SDL_Renderer* sdl)
    : sdl_(sdl), window_id_(SDL_GetWindowID(SDL_RenderGetWindow(sdl))), handle_(SDL_GL_GetCurrentContext()),
      witness_text_("// Strata " + std::to_string(reinterpret_cast<std::uintptr_t>(this))),
      witness_(create_shader(GL_VERTEX_SHADER)) {
    const char* text = witness_text_.c_str();
    shader_source(witness_, 1, &text, nullptr);
}

GlContext::~GlContext() {
    if (!is_lost_) delete_shader(witness_);
}

void GlContext::enter_to_free() {
    is_lost_ = true;
    SDL_Window* window = SDL_GetWindowFromID(window_id_);
    if (window == nullptr || SDL_GetRenderer(window) != sdl_) return;
    const RenderStateGuard found{sdl_};
    is_lost_ = !enter_gl_context(sdl_) || SDL_GL_GetCurrentContext() != handle_ || !has_witness();
}

bool GlContext::has_witness() const {
    if (is_shader(witness_) == GL_FALSE) return false;
    std::array<char, 64> text{};
    get_shader_source(witness_, GLsizei{text.size()}, nullptr, text.data());
    return witness_text_ == text.data();
}

GLint GlContext::integer(GLenum name) const {
    GLint value = 0;
    get_integerv(name, &value);
    return value;
}

GlObject::GlObject(const GlContext& gl, Kind kind) : gl_(&gl), kind_(kind) {
    switch (kind) {
    case Kind::buffer: gl.gen_buffers(1, &name_); break;
    case Kind::texture: gl.gen_textures(1, &name_); break;
    case Kind::framebuffer: gl.gen_framebuffers(1, &name_); break;
    case Kind::vertex_array: gl.gen_vertex_arrays(1, &name_); break;
    case Kind::vertex_shader: name_ = gl.create_shader(GL_VERTEX_SHADER); break;
    case Kind::fragment_shader: name_ = gl.create_shader(GL_FRAGMENT_SHADER); break;
    case Kind::program: name_ = gl.create_program(); break;
    }
}

GlObject& GlObject::operator=(GlObject&& other) noexcept {
    GlObject{std::move(other)}.swap(*this);
    return *this;
}

GlObject::~GlObject() {
    if (name_ == 0 || gl_->is_lost()) return;
    switch (kind_) {
    case Kind::buffer: gl_->delete_buffers(1, &name_); break;
    case Kind::texture: gl_->delete_textures(1, &name_); break;
    case Kind::framebuffer: gl_->delete_framebuffers(1, &name_); break;
    case Kind::vertex_array: gl_->delete_vertex_arrays(1, &name_); break;
    case Kind::vertex_shader:
    case Kind::fragment_shader: gl_->delete_shader(name_); break;
    case Kind::program: gl_->delete_program(name_); break;
    }
}

void GlObject::swap(GlObject& other) noexcept {
    std::swap(gl_, other.gl_);
    std::swap(kind_, other.kind_);
    std::swap(name_, other.name_);
}

}  // namespace strata::detail
