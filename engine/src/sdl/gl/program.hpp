// Compiles and links shaders that are written in what GLSL 1.20 and GLSL ES 1.00 have in common.
#pragma once

#include "sdl/gl/context.hpp"

#include <span>

namespace strata::detail {

// The sources have no `#version`. Each attribute's location is its place in `attributes`. Throws `platform`
// with the driver's message.
GlObject link_program(const GlContext& gl, std::string_view vertex, std::string_view fragment,
                      std::span<const char* const> attributes);

}  // namespace strata::detail
