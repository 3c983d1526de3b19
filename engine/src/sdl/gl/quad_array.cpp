#include "sdl/gl/quad_array.hpp"

#include <cstddef>

namespace strata::detail {

GlQuadArray::GlQuadArray(const GlContext& gl) : gl_(gl) {
    constexpr std::array<GLfloat, 8> square{0, 0, 1, 0, 1, 1, 0, 1};
    // The geometry painter's order. A strip has another, which rounds a few pixels differently.
    constexpr std::array<GLushort, 6> triangles{0, 1, 2, 0, 2, 3};
    gl.bind_vertex_array(array_.name());
    gl.bind_buffer(GL_ELEMENT_ARRAY_BUFFER, indices_.name());
    gl.buffer_data(GL_ELEMENT_ARRAY_BUFFER, sizeof triangles, triangles.data(), GL_STATIC_DRAW);
    gl.bind_buffer(GL_ARRAY_BUFFER, square_.name());
    gl.buffer_data(GL_ARRAY_BUFFER, sizeof square, square.data(), GL_STATIC_DRAW);
    gl.vertex_attrib_pointer(0, 2, GL_FLOAT, GL_FALSE, 0, nullptr);
    for (GLuint location = 0; location < attributes.size(); ++location) {
        gl.enable_vertex_attrib_array(location);
        if (location > 0) gl.vertex_attrib_divisor(location, 1);
    }
}

void GlQuadArray::draw(GlQuadPlace first, std::size_t count) const {
    const auto point = [&](GLuint location, GLint size, GLenum type, std::size_t offset) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer
        const auto* start = reinterpret_cast<const void*>(first.index * sizeof(Quad) + offset);
        gl_.vertex_attrib_pointer(location, size, type, type == GL_UNSIGNED_BYTE ? GL_TRUE : GL_FALSE,
                                  sizeof(Quad), start);
    };
    gl_.bind_vertex_array(array_.name());
    gl_.bind_buffer(GL_ARRAY_BUFFER, first.buffer);
    point(1, 4, GL_FLOAT, offsetof(Quad, corners));
    point(2, 4, GL_FLOAT, offsetof(Quad, corners) + 2 * sizeof(glm::vec2));
    point(3, 4, GL_FLOAT, offsetof(Quad, uv_from));
    point(4, 4, GL_UNSIGNED_BYTE, offsetof(Quad, color));
    point(5, 2, GL_UNSIGNED_SHORT, offsetof(Quad, page));  // ES 2 has no wider integers
    gl_.draw_elements_instanced(GL_TRIANGLES, 6, GL_UNSIGNED_SHORT, nullptr, static_cast<GLsizei>(count));
}

}  // namespace strata::detail
