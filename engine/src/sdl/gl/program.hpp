// A linked shader, written in what GLSL 1.20 and GLSL ES 1.00 have in common.
#pragma once

#include "assets/atlas.hpp"
#include "sdl/gl/record_array.hpp"
#include "sdl/gl/state_guard.hpp"

#include <glm/vec4.hpp>

namespace strata::detail {

// What is the same for all that is drawn into one area. A shader has it as `vec4 strata_globals[2]`.
struct GlGlobals {
    glm::vec2 scale{}, offset{};  // from the area's pixels to clip space
    glm::vec2 picture_texel{};    // in the texture coordinates of a spare picture
    float swaps_red_and_blue = 0;
    float has_twin = 0;  // of the page that a material draws the normals of

    bool operator==(const GlGlobals&) const = default;
};

// Its samplers are `strata_texture_0` and so on, by unit.
class GlProgram {
public:
    // How many lines come before a source, so that a driver counts its first as the one after.
    static constexpr int header_lines = 2;

    // The sources have no `#version`. Throws `platform` with the driver's message.
    GlProgram(const GlContext& gl, std::string_view vertex, std::string_view fragment,
              const GlRecordLayout& layout);

    void use(const GlGlobals& globals);
    // These two set `vec4 strata_pages[2]` to the pages that are bound, by unit, and `vec4 strata_values[]`.
    void set_pages(std::span<const PageIndex> pages);
    void set_values(std::span<const glm::vec4> values) const;

private:
    const GlContext* gl_;
    GlObject program_;
    GLint globals_location_, pages_location_, values_location_;
    // What the program has now.
    GlGlobals globals_;
    std::array<GLfloat, GlStateGuard::texture_units> pages_{};
};

}  // namespace strata::detail
