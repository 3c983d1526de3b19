/// @file
/// Whether a renderer draws with Strata's own shaders.
#pragma once

#include <cstdint>

namespace strata {

/// Whether to draw with Strata's own OpenGL shaders, which is the fastest way. Effects and normal maps need
/// them, and the rest of the picture is the same without.
enum class Shaders : std::uint8_t {
    automatic,  ///< Wherever the render driver allows.
    required,   ///< The same, but a driver that does not allow it is the error `platform`.
    off,        ///< Never. SDL is given triangles instead.
};

}  // namespace strata
