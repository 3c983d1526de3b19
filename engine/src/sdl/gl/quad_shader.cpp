#include "sdl/gl/quad_shader.hpp"

#include "sdl/gl/program.hpp"
#include "sdl/gl/quad_array.hpp"

#include <algorithm>
#include <bit>

namespace strata::detail {
namespace {

// Corners are picked and never worked out, so neighbours that share one have the same bits for it.
constexpr std::string_view quad_vertex_source = R"(
attribute vec2 corner;
attribute vec4 top, bottom, uv_box, color;
attribute vec2 page;
uniform vec4 globals[2];
varying vec2 uv;
varying vec4 tint;
#if UNITS > 1
uniform vec4 pages[2];
varying float unit;
#endif

void main() {
    bool right = corner.x > 0.5;
    bool low = corner.y > 0.5;
    vec2 place = low ? (right ? bottom.xy : bottom.zw) : (right ? top.zw : top.xy);
    gl_Position = vec4(place * globals[0].xy + globals[0].zw, 0.0, 1.0);
    uv = vec2(right ? uv_box.z : uv_box.x, low ? uv_box.w : uv_box.y);
    tint = color;
#if UNITS > 1
    vec4 own = vec4(page.x + page.y);  // one half is zero, whichever the byte order
    unit = dot(vec4(equal(own, pages[0])), vec4(0.0, 1.0, 2.0, 3.0)) +
           dot(vec4(equal(own, pages[1])), vec4(4.0, 5.0, 6.0, 7.0));
#endif
}
)";

// An array of samplers takes only constant indices.
constexpr std::string_view quad_fragment_source = R"(
uniform vec4 globals[2];
uniform sampler2D textures[UNITS];
varying vec2 uv;
varying vec4 tint;
#if UNITS > 1
varying float unit;
#endif

vec4 texel() {
#if UNITS > 4
    if (unit > 6.5) return texture2D(textures[7], uv);
    if (unit > 5.5) return texture2D(textures[6], uv);
    if (unit > 4.5) return texture2D(textures[5], uv);
    if (unit > 3.5) return texture2D(textures[4], uv);
#endif
#if UNITS > 2
    if (unit > 2.5) return texture2D(textures[3], uv);
    if (unit > 1.5) return texture2D(textures[2], uv);
#endif
#if UNITS > 1
    if (unit > 0.5) return texture2D(textures[1], uv);
#endif
    return texture2D(textures[0], uv);
}

void main() {
    vec4 result = texel() * tint;
#ifdef GL_ES
    if (globals[1].x > 0.5) result = result.bgra;
#endif
    gl_FragColor = result;
}
)";

std::string with_units(std::size_t units, std::string_view source) {
    return ("#define UNITS " + std::to_string(units)).append(source);
}

}  // namespace

GlQuadShader::GlQuadShader(const GlContext& gl, std::size_t units)
    : gl_(&gl), units_(units),
      program_(link_program(gl, with_units(units, quad_vertex_source),
                            with_units(units, quad_fragment_source), GlQuadArray::attributes)),
      globals_location_(gl.get_uniform_location(program_.name(), "globals")),
      pages_location_(gl.get_uniform_location(program_.name(), "pages")) {
    constexpr std::array<GLint, GlStateGuard::texture_units> in_order{0, 1, 2, 3, 4, 5, 6, 7};
    gl.use_program(program_.name());
    gl.uniform_1iv(gl.get_uniform_location(program_.name(), "textures"), static_cast<GLsizei>(units),
                   in_order.data());
}

void GlQuadShader::use(const GlGlobals& globals, std::span<const PageIndex> pages) {
    gl_->use_program(program_.name());
    if (std::exchange(globals_, globals) != globals)
        gl_->uniform_4fv(globals_location_, 2, std::bit_cast<std::array<GLfloat, 8>>(globals).data());
    if (units_ == 1) return;
    decltype(pages_) wanted{};
    wanted.fill(-1);
    std::ranges::transform(pages, wanted.begin(), [](PageIndex page) { return static_cast<GLfloat>(page); });
    if (std::exchange(pages_, wanted) != wanted) gl_->uniform_4fv(pages_location_, 2, wanted.data());
}

}  // namespace strata::detail
