// The program that draws quads: a texel of the quad's page, times its colour.
#pragma once

#include "assets/atlas.hpp"
#include "sdl/gl/state_guard.hpp"

namespace strata::detail {

// What is the same for all that is drawn into one area. A shader has it as `vec4 globals[2]`.
struct GlGlobals {
    glm::vec2 scale{}, offset{};  // from the area's pixels to clip space
    float swaps_red_and_blue = 0;
    std::array<float, 3> unused{};

    bool operator==(const GlGlobals&) const = default;
};

class GlQuadShader {
public:
    // It chooses among the textures of that many units, and each makes a pixel dearer.
    GlQuadShader(const GlContext& gl, std::size_t units);

    std::size_t units() const { return units_; }
    // `pages` are those that are bound, by unit.
    void use(const GlGlobals& globals, std::span<const PageIndex> pages);

private:
    const GlContext* gl_;
    std::size_t units_;
    GlObject program_;
    GLint globals_location_;
    GLint pages_location_;
    // What the program has now.
    GlGlobals globals_;
    std::array<GLfloat, GlStateGuard::texture_units> pages_{};
};

}  // namespace strata::detail
