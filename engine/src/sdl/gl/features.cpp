#include "sdl/gl/features.hpp"

#include "base/fail.hpp"
#include "sdl/gl/functions.hpp"

#include <algorithm>

namespace strata::detail {
namespace {

bool has_extension(const char* name) {
    return SDL_GL_ExtensionSupported(name) == SDL_TRUE;
}

// 45 for "4.5 Mesa", and 32 for "OpenGL ES 3.2".
int version_number(std::string_view text) {
    const std::size_t point = text.find('.');
    if (point == std::string_view::npos || point == 0 || point + 1 == text.size()) return 0;
    return (text[point - 1] - '0') * 10 + (text[point + 1] - '0');
}

struct Provider {
    const char* extension;
    std::string_view suffix;
};

}  // namespace

GlFeatures GlFeatures::find() {
    const decltype(&glGetString) get_string = GlAddress{"glGetString"};
    const auto* const found = reinterpret_cast<const char*>(get_string(GL_VERSION));
    const std::string text = found != nullptr ? found : "";
    const bool is_es = text.starts_with("OpenGL ES");
    const int version = version_number(text);

    const auto since = [&](int desktop, int es) { return version >= (is_es ? es : desktop); };
    const auto lacks = [&](const std::string& what) {
        fail(ErrorCode::platform, "OpenGL of version \"" + text + "\" has no " + what);
    };
    const auto suffix = [&](const char* what, bool is_core, std::initializer_list<Provider> providers) {
        if (is_core) return std::string_view{};
        const auto* provider = std::ranges::find_if(providers, has_extension, &Provider::extension);
        if (provider == providers.end()) lacks(what);
        return provider->suffix;
    };

    if (!since(21, 20)) lacks("GLSL 1.20");
    return {.is_es = is_es,
            .has_samplers = since(33, 30),
            .has_unpack_layout = since(21, 30),
            .has_draw_framebuffer = since(30, 30),
            .has_persistent_maps =
                since(32, 30) && has_extension(is_es ? "GL_EXT_buffer_storage" : "GL_ARB_buffer_storage"),
            .instancing_suffix = suffix("instancing", since(33, 30),
                                        {{"GL_ARB_instanced_arrays", "ARB"},
                                         {"GL_ANGLE_instanced_arrays", "ANGLE"},
                                         {"GL_EXT_instanced_arrays", "EXT"}}),
            .vertex_array_suffix = suffix("vertex array objects", since(30, 30),
                                          {{"GL_ARB_vertex_array_object", ""},
                                           {"GL_APPLE_vertex_array_object", "APPLE"},
                                           {"GL_OES_vertex_array_object", "OES"}}),
            .framebuffer_suffix =
                suffix("framebuffer objects", since(30, 20), {{"GL_EXT_framebuffer_object", "EXT"}})};
}

}  // namespace strata::detail
