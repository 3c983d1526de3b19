#include "sdl/gl/functions.hpp"

#include "base/fail.hpp"

namespace strata::detail {

GlAddress::GlAddress(std::string_view name, std::string_view suffix, bool is_wanted) {
    if (!is_wanted) return;
    const std::string whole = std::string{name}.append(suffix);
    address_ = SDL_GL_GetProcAddress(whole.c_str());
    if (address_ == nullptr) fail(ErrorCode::platform, "OpenGL has no " + whole);
}

}  // namespace strata::detail
