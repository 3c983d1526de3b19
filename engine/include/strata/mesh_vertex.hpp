/// @file
/// What a mesh is made of.
#pragma once

#include <strata/color.hpp>
#include <strata/math.hpp>

namespace strata {

/// A corner of the triangles that Canvas::draw_mesh takes.
struct MeshVertex {
    Vec2 position{};  ///< In the canvas's coordinates.
    Vec2 uv{};        ///< In fractions of the image, from its top left. Beyond 0 and 1, the image repeats.
    Color color{};    ///< Multiplies the image, and shades into the colours of the other corners.
};

}  // namespace strata
