// Draws with OpenGL inside SDL's own context: one record for each quad, and several pages in one draw call.
//
// Only this folder sees OpenGL's headers.
#pragma once

#include "render/painter.hpp"

#include <memory>

struct SDL_Renderer;

namespace strata::detail {

// SDL's render drivers that it can work on, the best first.
inline constexpr std::array<std::string_view, 2> gl_drivers{"opengl", "opengles2"};

bool has_gl_driver(SDL_Renderer* sdl);
// False if the player or the game has set SDL's hint against them.
bool shaders_are_allowed();

// Throws `platform` with the reason if it cannot work on this renderer.
std::unique_ptr<Painter> make_gl_painter(SDL_Renderer* sdl, int page_side);

}  // namespace strata::detail
