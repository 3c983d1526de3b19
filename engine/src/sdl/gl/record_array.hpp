// Tells OpenGL how the records of a DrawList lie in a buffer, and draws them.
#pragma once

#include "sdl/gl/context.hpp"

#include <span>

namespace strata::detail {

// Where a record is among OpenGL's buffers.
struct GlPlace {
    GLuint buffer = 0;
    std::size_t index = 0;

    GlPlace operator+(std::size_t count) const { return {buffer, index + count}; }
};

// Makes a buffer hold a copy of some records.
template <class Record>
GlPlace upload_records(const GlContext& gl, const GlObject& buffer, std::span<const Record> records) {
    gl.bind_buffer(GL_ARRAY_BUFFER, buffer.name());
    gl.buffer_data(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(records.size_bytes()), records.data(),
                   GL_STREAM_DRAW);
    return {buffer.name(), 0};
}

// A part of a record, by what shaders call it. Bytes are read as shares of 255.
struct GlAttribute {
    const char* name;
    GLint count;
    GLenum type;
    std::size_t offset;
};

struct GlRecordLayout {
    std::size_t size;
    // If so, each is an instance of one square, whose `corner` is the attribute at location 0.
    bool is_quad;
    std::span<const GlAttribute> attributes;

    GLuint first_location() const { return is_quad ? 1 : 0; }
};

extern const GlRecordLayout quad_layout, shaded_quad_layout, vertex_layout;

// Like all that changes OpenGL's state, it is made and used under a GlStateGuard.
class GlRecordArray {
public:
    GlRecordArray(const GlContext& gl, const GlRecordLayout& layout);

    void draw(GlPlace first, std::size_t count) const;

private:
    const GlContext& gl_;
    const GlRecordLayout& layout_;
    GlObject square_, indices_;
    GlObject array_{gl_, GlObject::Kind::vertex_array};
};

}  // namespace strata::detail
