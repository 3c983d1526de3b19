#include "sdl/gl/record_array.hpp"

#include "render/draw_list.hpp"

#include <cstddef>

namespace strata::detail {
namespace {

constexpr std::size_t four_floats = 4 * sizeof(float);

constexpr std::array<GlAttribute, 5> quad_attributes{{
    {"top", 4, GL_FLOAT, offsetof(Quad, corners)},
    {"bottom", 4, GL_FLOAT, offsetof(Quad, corners) + four_floats},
    {"uv_box", 4, GL_FLOAT, offsetof(Quad, uv_from)},
    {"color", 4, GL_UNSIGNED_BYTE, offsetof(Quad, color)},
    {"page", 2, GL_UNSIGNED_SHORT, offsetof(Quad, page)},  // ES 2 has no wider integers
}};

constexpr std::array<GlAttribute, 14> shaded_quad_attributes{{
    {"top", 4, GL_FLOAT, offsetof(ShadedQuad, corners)},
    {"bottom", 4, GL_FLOAT, offsetof(ShadedQuad, corners) + four_floats},
    {"top_uv", 4, GL_FLOAT, offsetof(ShadedQuad, uvs)},
    {"bottom_uv", 4, GL_FLOAT, offsetof(ShadedQuad, uvs) + four_floats},
    {"color_0", 4, GL_UNSIGNED_BYTE, offsetof(ShadedQuad, colors)},
    {"color_1", 4, GL_UNSIGNED_BYTE, offsetof(ShadedQuad, colors) + sizeof(Color)},
    {"color_2", 4, GL_UNSIGNED_BYTE, offsetof(ShadedQuad, colors) + 2 * sizeof(Color)},
    {"tint", 4, GL_UNSIGNED_BYTE, offsetof(ShadedQuad, tint)},
    {"flash", 4, GL_UNSIGNED_BYTE, offsetof(ShadedQuad, flash)},
    {"image_box", 4, GL_FLOAT, offsetof(ShadedQuad, image_box)},
    {"tile_box", 4, GL_FLOAT, offsetof(ShadedQuad, tile_box)},
    {"facts", 4, GL_FLOAT, offsetof(ShadedQuad, size)},  // with the page and `is_endless`
    {"own_0", 4, GL_FLOAT, offsetof(ShadedQuad, values)},
    {"own_1", 4, GL_FLOAT, offsetof(ShadedQuad, values) + four_floats},
}};

constexpr std::array<GlAttribute, 3> vertex_attributes{{
    {"place_and_uv", 4, GL_FLOAT, offsetof(Vertex, place)},
    {"color", 4, GL_UNSIGNED_BYTE, offsetof(Vertex, color)},
    {"to_light", 2, GL_FLOAT, offsetof(Vertex, to_light)},
}};

}  // namespace

constexpr GlRecordLayout quad_layout{sizeof(Quad), true, quad_attributes};
constexpr GlRecordLayout shaded_quad_layout{sizeof(ShadedQuad), true, shaded_quad_attributes};
constexpr GlRecordLayout vertex_layout{sizeof(Vertex), false, vertex_attributes};

GlRecordArray::GlRecordArray(const GlContext& gl, const GlRecordLayout& layout) : gl_(gl), layout_(layout) {
    gl.bind_vertex_array(array_.name());
    const auto end = static_cast<GLuint>(layout.first_location() + layout.attributes.size());
    for (GLuint location = 0; location < end; ++location) gl.enable_vertex_attrib_array(location);
    if (!layout.is_quad) return;

    constexpr std::array<GLfloat, 8> square{0, 0, 1, 0, 1, 1, 0, 1};
    // The geometry painter's order. A strip has another, which rounds a few pixels differently.
    constexpr std::array<GLushort, 6> triangles{0, 1, 2, 0, 2, 3};
    square_ = {gl, GlObject::Kind::buffer};
    indices_ = {gl, GlObject::Kind::buffer};
    gl.bind_buffer(GL_ELEMENT_ARRAY_BUFFER, indices_.name());
    gl.buffer_data(GL_ELEMENT_ARRAY_BUFFER, sizeof triangles, triangles.data(), GL_STATIC_DRAW);
    gl.bind_buffer(GL_ARRAY_BUFFER, square_.name());
    gl.buffer_data(GL_ARRAY_BUFFER, sizeof square, square.data(), GL_STATIC_DRAW);
    gl.vertex_attrib_pointer(0, 2, GL_FLOAT, GL_FALSE, 0, nullptr);
    for (GLuint location = 1; location < end; ++location) gl.vertex_attrib_divisor(location, 1);
}

void GlRecordArray::draw(GlPlace first, std::size_t count) const {
    gl_.bind_vertex_array(array_.name());
    gl_.bind_buffer(GL_ARRAY_BUFFER, first.buffer);
    for (GLuint location = layout_.first_location(); const GlAttribute& attribute : layout_.attributes) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer
        const auto* start = reinterpret_cast<const void*>(first.index * layout_.size + attribute.offset);
        gl_.vertex_attrib_pointer(location++, attribute.count, attribute.type,
                                  attribute.type == GL_UNSIGNED_BYTE ? GL_TRUE : GL_FALSE,
                                  static_cast<GLsizei>(layout_.size), start);
    }
    if (layout_.is_quad) {
        gl_.draw_elements_instanced(GL_TRIANGLES, 6, GL_UNSIGNED_SHORT, nullptr, static_cast<GLsizei>(count));
    } else {
        gl_.draw_arrays(GL_TRIANGLES, 0, static_cast<GLsizei>(count));
    }
}

}  // namespace strata::detail
