// Draws the Quads in a buffer as instances of one square.
#pragma once

#include "render/quad_buffer.hpp"
#include "sdl/gl/context.hpp"

namespace strata::detail {

// Where a quad is among OpenGL's buffers.
struct GlQuadPlace {
    GLuint buffer = 0;
    std::size_t index = 0;
};

// Like all that changes OpenGL's state, it is made and used under a GlStateGuard.
class GlQuadArray {
public:
    // What a shader calls the square's corner and the parts of a Quad, by location.
    static constexpr std::array<const char*, 6> attributes{"corner", "top",   "bottom",
                                                           "uv_box", "color", "page"};

    explicit GlQuadArray(const GlContext& gl);

    void draw(GlQuadPlace first, std::size_t count) const;

private:
    const GlContext& gl_;
    GlObject square_{gl_, GlObject::Kind::buffer};
    GlObject indices_{gl_, GlObject::Kind::buffer};
    GlObject array_{gl_, GlObject::Kind::vertex_array};
};

}  // namespace strata::detail
