#include "sdl/gl/program.hpp"

#include "base/fail.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace strata::detail {
namespace {

void require_status(const GlObject& object, GLenum status, PFNGLGETSHADERIVPROC get,
                    PFNGLGETSHADERINFOLOGPROC get_log, const std::string& action) {
    GLint succeeded = GL_FALSE;
    get(object.name(), status, &succeeded);
    if (succeeded != GL_FALSE) return;
    std::array<char, 1024> log{};
    get_log(object.name(), GLsizei{log.size()}, nullptr, log.data());
    const std::string message = log.data();
    fail(ErrorCode::platform,
         "cannot " + action + ": " + message.substr(0, message.find_last_not_of('\n') + 1));
}

GlObject compile_shader(const GlContext& gl, GlObject::Kind kind, std::string_view source) {
    // Less precision cannot tell a page's texels apart.
    std::string whole = gl.features.is_es ? "#version 100\nprecision highp float;\n" : "#version 120\n\n";
    const char* text = whole.append(source).c_str();
    GlObject shader{gl, kind};
    gl.shader_source(shader.name(), 1, &text, nullptr);
    gl.compile_shader(shader.name());
    require_status(shader, GL_COMPILE_STATUS, gl.get_shaderiv, gl.get_shader_info_log, "compile a shader");
    return shader;
}

GlObject link_program(const GlContext& gl, std::string_view vertex, std::string_view fragment,
                      const GlRecordLayout& layout) {
    GlObject program{gl, GlObject::Kind::program};
    // A shader that is deleted lasts as long as it is attached.
    gl.attach_shader(program.name(), compile_shader(gl, GlObject::Kind::vertex_shader, vertex).name());
    gl.attach_shader(program.name(), compile_shader(gl, GlObject::Kind::fragment_shader, fragment).name());
    if (layout.is_quad) gl.bind_attrib_location(program.name(), 0, "corner");
    for (GLuint location = layout.first_location(); const GlAttribute& attribute : layout.attributes)
        gl.bind_attrib_location(program.name(), location++, attribute.name);
    gl.link_program(program.name());
    require_status(program, GL_LINK_STATUS, gl.get_programiv, gl.get_program_info_log, "link a shader");
    return program;
}

}  // namespace

GlProgram::GlProgram(const GlContext& gl, std::string_view vertex, std::string_view fragment,
                     const GlRecordLayout& layout)
    : gl_(&gl), program_(link_program(gl, vertex, fragment, layout)),
      globals_location_(gl.get_uniform_location(program_.name(), "strata_globals")),
      pages_location_(gl.get_uniform_location(program_.name(), "strata_pages")),
      values_location_(gl.get_uniform_location(program_.name(), "strata_values")) {
    gl.use_program(program_.name());
    for (GLint unit = 0; unit < GLint{GlStateGuard::texture_units}; ++unit) {
        const std::string name = "strata_texture_" + std::to_string(unit);
        gl.uniform_1iv(gl.get_uniform_location(program_.name(), name.c_str()), 1, &unit);
    }
}

void GlProgram::use(const GlGlobals& globals) {
    gl_->use_program(program_.name());
    if (std::exchange(globals_, globals) != globals)
        gl_->uniform_4fv(globals_location_, 2, std::bit_cast<std::array<GLfloat, 8>>(globals).data());
}

void GlProgram::set_pages(std::span<const PageIndex> pages) {
    if (pages_location_ < 0) return;
    decltype(pages_) wanted{};
    wanted.fill(-1);
    std::ranges::transform(pages, wanted.begin(), [](PageIndex page) { return static_cast<GLfloat>(page); });
    if (std::exchange(pages_, wanted) != wanted) gl_->uniform_4fv(pages_location_, 2, wanted.data());
}

void GlProgram::set_values(std::span<const glm::vec4> values) const {
    gl_->uniform_4fv(values_location_, static_cast<GLsizei>(values.size()), &values.front().x);
}

}  // namespace strata::detail
