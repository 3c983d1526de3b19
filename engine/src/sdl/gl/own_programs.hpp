// Strata's own shaders, which draw a texel of a page times a colour. Most are compiled when first wanted.
#pragma once

#include "sdl/gl/program.hpp"

#include <optional>

namespace strata::detail {

// GLSL for `vec4 strata_texel(vec2 at, float unit)`, which reads one of the first STRATA_UNITS textures, and
// for `void strata_put(vec4 color)`. All fragment shaders start with it.
extern const std::string_view fragment_start;
// The same for vertex shaders: `strata_place(vec2 pixels)`, `strata_pick(vec2 corner, vec4 top, vec4
// bottom)`, `strata_unit(float page)` and `strata_direction(vec2 way)`.
extern const std::string_view vertex_start;

class GlOwnPrograms {
public:
    // For the normals of quads, `strata_values` says for each unit whether it has a twin, and not plain
    // colours. For lights, unit 1 has the picture of normals.
    enum class Output : std::uint8_t { colors, normals, light };

    // Throws `platform` if those of quads cannot be compiled.
    explicit GlOwnPrograms(const GlContext& gl);

    // It chooses among the textures of 1, 2, 4 or 8 units, and each makes a pixel dearer.
    GlProgram& for_quads(std::size_t units, Output output);
    GlProgram& for_triangles(Output output);

private:
    const GlContext& gl_;
    std::array<std::array<std::optional<GlProgram>, 4>, 2> of_quads_;
    std::array<std::optional<GlProgram>, 3> of_triangles_;
};

}  // namespace strata::detail
