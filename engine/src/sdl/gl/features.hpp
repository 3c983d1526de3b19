// What an OpenGL context has, by its version and extensions. A function's address proves nothing, since
// drivers give one for any name.
#pragma once

#include <string_view>

namespace strata::detail {

struct GlFeatures {
    // Of the current context. Throws `platform`, with what is missing, unless it will do for drawing.
    static GlFeatures find();

    bool is_es = false;
    bool has_samplers = false;
    bool has_unpack_layout = false;     // row lengths, skips and pixel buffers
    bool has_draw_framebuffer = false;  // one that is bound apart from the one that is read
    bool has_persistent_maps = false;   // and fences

    // What the names of these functions end in.
    std::string_view instancing_suffix, vertex_array_suffix, framebuffer_suffix;
};

}  // namespace strata::detail
