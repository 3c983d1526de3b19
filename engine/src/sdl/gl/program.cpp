#include "sdl/gl/program.hpp"

#include "base/fail.hpp"

#include <array>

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
    std::string whole = gl.features.is_es ? "#version 100\nprecision highp float;\n" : "#version 120\n";
    const char* text = whole.append(source).c_str();
    GlObject shader{gl, kind};
    gl.shader_source(shader.name(), 1, &text, nullptr);
    gl.compile_shader(shader.name());
    require_status(shader, GL_COMPILE_STATUS, gl.get_shaderiv, gl.get_shader_info_log, "compile a shader");
    return shader;
}

}  // namespace

GlObject link_program(const GlContext& gl, std::string_view vertex, std::string_view fragment,
                      std::span<const char* const> attributes) {
    GlObject program{gl, GlObject::Kind::program};
    // A shader that is deleted lasts as long as it is attached.
    gl.attach_shader(program.name(), compile_shader(gl, GlObject::Kind::vertex_shader, vertex).name());
    gl.attach_shader(program.name(), compile_shader(gl, GlObject::Kind::fragment_shader, fragment).name());
    for (GLuint location = 0; location < attributes.size(); ++location)
        gl.bind_attrib_location(program.name(), location, attributes[location]);
    gl.link_program(program.name());
    require_status(program, GL_LINK_STATUS, gl.get_programiv, gl.get_program_info_log, "link a shader");
    return program;
}

}  // namespace strata::detail
