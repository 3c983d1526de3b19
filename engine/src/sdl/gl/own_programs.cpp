#include "sdl/gl/own_programs.hpp"

#include <bit>

namespace strata::detail {

// Corners are picked and never worked out, so neighbours that share one have the same bits for it.
constexpr std::string_view vertex_start = R"(
uniform vec4 strata_globals[2];
uniform vec4 strata_pages[2];

vec4 strata_place(vec2 pixels) { return vec4(pixels * strata_globals[0].xy + strata_globals[0].zw, 0.0, 1.0); }

vec2 strata_pick(vec2 corner, vec4 top, vec4 bottom) {
    bool right = corner.x > 0.5;
    return corner.y > 0.5 ? (right ? bottom.xy : bottom.zw) : (right ? top.zw : top.xy);
}

float strata_unit(float page) {
#if STRATA_UNITS > 1
    return dot(vec4(equal(vec4(page), strata_pages[0])), vec4(0.0, 1.0, 2.0, 3.0)) +
           dot(vec4(equal(vec4(page), strata_pages[1])), vec4(4.0, 5.0, 6.0, 7.0));
#else
    return 0.0;
#endif
}

vec2 strata_direction(vec2 way) { return way / max(length(way), 1e-12); }
)";

// A sampler cannot be chosen by a variable.
constexpr std::string_view fragment_start = R"(
uniform vec4 strata_globals[2];
uniform sampler2D strata_texture_0, strata_texture_1, strata_texture_2, strata_texture_3;
uniform sampler2D strata_texture_4, strata_texture_5, strata_texture_6, strata_texture_7;

vec4 strata_texel(vec2 at, float unit) {
#if STRATA_UNITS > 4
    if (unit > 6.5) return texture2D(strata_texture_7, at);
    if (unit > 5.5) return texture2D(strata_texture_6, at);
    if (unit > 4.5) return texture2D(strata_texture_5, at);
    if (unit > 3.5) return texture2D(strata_texture_4, at);
#endif
#if STRATA_UNITS > 2
    if (unit > 2.5) return texture2D(strata_texture_3, at);
    if (unit > 1.5) return texture2D(strata_texture_2, at);
#endif
#if STRATA_UNITS > 1
    if (unit > 0.5) return texture2D(strata_texture_1, at);
#endif
    return texture2D(strata_texture_0, at);
}

void strata_put(vec4 color) {
#ifdef GL_ES
    if (strata_globals[1].z > 0.5) color = color.bgra;
#endif
    gl_FragColor = color;
}

// `sides` has the ways in which the image's x and y run on the screen. In a map, green points up; in the picture of
// normals it points down, as y does.
void strata_put_normal(vec4 twin, vec4 sides, float alpha) {
    vec2 tilt = twin.a > 0.0 ? twin.rg / twin.a - 128.0 / 255.0 : vec2(0.0);
    gl_FragColor = vec4(128.0 / 255.0 + tilt.x * sides.xy - tilt.y * sides.zw, 1.0, 1.0) * alpha;
}
)";

namespace {

constexpr std::string_view quad_vertex_source = R"(
attribute vec2 corner, page;
attribute vec4 top, bottom, uv_box, color;
varying vec2 uv;
varying vec4 tint;
varying float unit;
#if OUTPUT == 1
uniform vec4 strata_values[8];
varying vec4 sides;
#endif

void main() {
    gl_Position = strata_place(strata_pick(corner, top, bottom));
    uv = vec2(corner.x > 0.5 ? uv_box.z : uv_box.x, corner.y > 0.5 ? uv_box.w : uv_box.y);
    tint = color;
    unit = strata_unit(page.x + page.y);  // one half is zero, whichever the byte order
#if OUTPUT == 1
    vec2 ways = sign(uv_box.zw - uv_box.xy) * strata_values[int(unit)].x;
    sides = vec4(strata_direction(top.zw - top.xy) * ways.x, strata_direction(bottom.zw - top.xy) * ways.y);
#endif
}
)";

constexpr std::string_view quad_fragment_source = R"(
varying vec2 uv;
varying vec4 tint;
varying float unit;
#if OUTPUT == 1
varying vec4 sides;
#endif

void main() {
    vec4 texel = strata_texel(uv, unit);
#if OUTPUT == 1
    strata_put_normal(texel, sides, texel.a * tint.a);
#else
    strata_put(texel * tint);
#endif
}
)";

// On OpenGL ES, gl_FragCoord is too coarse for a wide picture.
constexpr std::string_view triangle_vertex_source = R"(
attribute vec4 place_and_uv, color;
attribute vec2 to_light;
varying vec4 uvs, tint;
varying vec2 slope;

void main() {
    gl_Position = strata_place(place_and_uv.xy);
    uvs = vec4(place_and_uv.zw, place_and_uv.xy * strata_globals[1].xy);
    tint = color;
    slope = to_light;
}
)";

constexpr std::string_view triangle_fragment_source = R"(
varying vec4 uvs, tint;
varying vec2 slope;

void main() {
    vec4 result = strata_texel(uvs.xy, 0.0) * tint;
#if OUTPUT == 1
    strata_put_normal(vec4(0.0), vec4(0.0), result.a);
#else
#if OUTPUT == 2
    vec2 normal = (texture2D(strata_texture_1, uvs.zw).rg * 255.0 - 128.0) / 127.0;
    result.rgb *= clamp(sqrt(max(1.0 - dot(normal, normal), 0.0)) + dot(normal, slope), 0.0, 2.0);
#endif
    strata_put(result);
#endif
}
)";

GlProgram link_own(const GlContext& gl, std::size_t units, GlOwnPrograms::Output output,
                   std::string_view vertex, std::string_view fragment, const GlRecordLayout& layout) {
    const std::string defines = "#define STRATA_UNITS " + std::to_string(units) + "\n#define OUTPUT " +
                                std::to_string(static_cast<int>(output));
    return {gl, std::string{defines}.append(vertex_start).append(vertex),
            std::string{defines}.append(fragment_start).append(fragment), layout};
}

}  // namespace

GlOwnPrograms::GlOwnPrograms(const GlContext& gl) : gl_(gl) {
    for (std::size_t units = 1; units <= GlStateGuard::texture_units; units *= 2)
        for_quads(units, Output::colors);
}

GlProgram& GlOwnPrograms::for_quads(std::size_t units, Output output) {
    std::optional<GlProgram>& program =
        of_quads_[static_cast<std::size_t>(output)][static_cast<std::size_t>(std::countr_zero(units))];
    if (!program)
        program = link_own(gl_, units, output, quad_vertex_source, quad_fragment_source, quad_layout);
    return *program;
}

GlProgram& GlOwnPrograms::for_triangles(Output output) {
    std::optional<GlProgram>& program = of_triangles_[static_cast<std::size_t>(output)];
    if (!program)
        program = link_own(gl_, 1, output, triangle_vertex_source, triangle_fragment_source, vertex_layout);
    return *program;
}

}  // namespace strata::detail
