// The OpenGL painter as a guest in SDL's context: what it leaves behind, and drivers that let it down.
#include "sdl/desk.hpp"
#include "sdl/gl_rig.hpp"
#include "support/log_capture.hpp"

#include <map>

namespace strata::test {
namespace {

// By name, and for a texture unit or an attribute also by index.
std::map<std::pair<GLenum, GLuint>, std::array<GLfloat, 4>> gl_state(bool is_es) {
    std::map<std::pair<GLenum, GLuint>, std::array<GLfloat, 4>> state;
    const auto note = [&](std::initializer_list<GLenum> names, GLuint index = 0) {
        for (const GLenum name : names) GL_OLD(glGetFloatv)(name, state[{name, index}].data());
    };
    note({GL_CURRENT_PROGRAM, GL_VERTEX_ARRAY_BINDING, GL_ARRAY_BUFFER_BINDING,
          GL_PIXEL_UNPACK_BUFFER_BINDING});
    note({GL_ELEMENT_ARRAY_BUFFER_BINDING});
    note({GL_DRAW_FRAMEBUFFER_BINDING, GL_READ_FRAMEBUFFER_BINDING, GL_VIEWPORT, GL_SCISSOR_BOX});
    note({GL_BLEND_SRC_RGB, GL_BLEND_DST_RGB, GL_BLEND_SRC_ALPHA, GL_BLEND_DST_ALPHA, GL_BLEND_EQUATION_RGB});
    note({GL_BLEND_EQUATION_ALPHA, GL_COLOR_WRITEMASK, GL_COLOR_CLEAR_VALUE, GL_ACTIVE_TEXTURE});
    note({GL_BLEND, GL_SCISSOR_TEST, GL_DEPTH_TEST, GL_STENCIL_TEST, GL_CULL_FACE,
          GL_SAMPLE_ALPHA_TO_COVERAGE});
    note({GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS});
    if (!is_es) note({GL_ALPHA_TEST, GL_COLOR_LOGIC_OP, GL_POLYGON_MODE});
    for (GLuint index = 0; index < 8; ++index) {
        GL_OLD(glActiveTexture)(GL_TEXTURE0 + index);
        note({GL_TEXTURE_BINDING_2D, GL_SAMPLER_BINDING}, index);
        for (const GLenum name : {GL_VERTEX_ATTRIB_ARRAY_ENABLED, GL_VERTEX_ATTRIB_ARRAY_DIVISOR,
                                  GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING, GL_VERTEX_ATTRIB_ARRAY_STRIDE})
            GL_AS(PFNGLGETVERTEXATTRIBFVPROC, glGetVertexAttribfv)(index, name, state[{name, index}].data());
    }
    GL_OLD(glActiveTexture)(static_cast<GLenum>(state[{GL_ACTIVE_TEXTURE, 0}][0]));
    return state;
}

GLuint new_name(PFNGLGENBUFFERSPROC generate) {
    GLuint name = 0;
    generate(1, &name);
    return name;
}

// Each of these would spoil a picture, or be spoilt by one.
void leave_gl_state_odd(bool is_es) {
    for (const GLenum test :
         {GL_SCISSOR_TEST, GL_DEPTH_TEST, GL_STENCIL_TEST, GL_CULL_FACE, GL_SAMPLE_ALPHA_TO_COVERAGE})
        GL_OLD(glEnable)(test);
    GL_OLD(glDepthFunc)(GL_NEVER);
    GL_OLD(glCullFace)(GL_FRONT_AND_BACK);
    if (!is_es) {
        GL_OLD(glEnable)(GL_ALPHA_TEST);
        GL_OLD(glAlphaFunc)(GL_NEVER, 0);
        GL_OLD(glEnable)(GL_COLOR_LOGIC_OP);
        GL_OLD(glPolygonMode)(GL_FRONT_AND_BACK, GL_LINE);
    }
    GL_OLD(glViewport)(1, 2, 3, 4);
    GL_OLD(glScissor)(4, 3, 2, 1);
    GL_OLD(glColorMask)(GL_FALSE, GL_TRUE, GL_FALSE, GL_TRUE);
    GL_OLD(glClearColor)(0.25F, 0.5F, 0.75F, 0);
    GL_AS(PFNGLBLENDFUNCSEPARATEPROC, glBlendFuncSeparate)(GL_ZERO, GL_ONE, GL_DST_ALPHA, GL_SRC_ALPHA);
    GL_AS(PFNGLBLENDEQUATIONSEPARATEPROC, glBlendEquationSeparate)(GL_FUNC_SUBTRACT, GL_MAX);
    for (const GLenum name :
         {GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS})
        GL_OLD(glPixelStorei)(name, 8);
    GL_AS(PFNGLBINDVERTEXARRAYPROC,
          glBindVertexArray)(new_name(GL_AS(PFNGLGENBUFFERSPROC, glGenVertexArrays)));
    for (const GLenum target : {GL_ARRAY_BUFFER, GL_PIXEL_UNPACK_BUFFER})
        GL_AS(PFNGLBINDBUFFERPROC, glBindBuffer)(target, new_name(GL_AS(PFNGLGENBUFFERSPROC, glGenBuffers)));
    for (GLuint index = 0; index < 4; ++index) {
        GL_OLD(glActiveTexture)(GL_TEXTURE0 + index);
        GL_OLD(glBindTexture)(GL_TEXTURE_2D, new_name(GL_OLD(glGenTextures)));
        GL_AS(PFNGLBINDSAMPLERPROC, glBindSampler)(index,
                                                   new_name(GL_AS(PFNGLGENBUFFERSPROC, glGenSamplers)));
        GL_AS(PFNGLVERTEXATTRIBDIVISORPROC, glVertexAttribDivisor)(index, 3);
    }
}

using GlNames = std::vector<std::pair<std::string, GLuint>>;

GlNames gl_names() {
    GlNames names;
    for (const char* kind :
         {"glIsBuffer", "glIsFramebuffer", "glIsProgram", "glIsShader", "glIsTexture", "glIsVertexArray"}) {
        const auto exists = reinterpret_cast<PFNGLISBUFFERPROC>(SDL_GL_GetProcAddress(kind));
        for (GLuint name = 1; name < 300; ++name) {
            if (exists(name) == GL_TRUE) names.emplace_back(kind, name);
        }
    }
    return names;
}

const GLubyte* as_gl_string(const char* text) {
    return reinterpret_cast<const GLubyte*>(text);
}

}  // namespace

TEST_CASE("a game's own OpenGL state neither spoils the picture nor is changed by it") {
    on_each_gl_painter([](Studio& s) {
        scatter(s, 60);
        const Picture expected = s.shoot();
        SDL_RenderClear(s.sdl);
        SDL_RenderFillRect(s.sdl, nullptr);  // so that SDL has a program
        SDL_RenderFlush(s.sdl);
        const bool is_es = s.app.driver() == "opengles2";
        leave_gl_state_odd(is_es);
        const auto before = gl_state(is_es);
        {
            Renderer fresh{s.engine, s.sdl};
            for (int frame = 0; frame < 2; ++frame) fresh.draw(s.layout);
            CHECK((gl_state(is_es) == before));
        }
        CHECK((gl_state(is_es) == before));
        CHECK(GL_OLD(glGetError)() == GL_NO_ERROR);
        CHECK((read_picture(s.sdl).pixels == expected.pixels));
    });
}

TEST_CASE("a renderer leaves no object behind, after a reset of some other device or when it is destroyed") {
    on_each_gl_painter([](Studio& s) {
        scatter(s, 20);
        const GlNames before = gl_names();
        {
            Renderer renderer{s.engine, s.sdl};
            renderer.draw(s.layout);
            const std::size_t in_use = gl_names().size();
            CHECK(in_use > before.size());
            Desk::push({.type = SDL_RENDER_DEVICE_RESET});
            renderer.draw(s.layout);
            CHECK(gl_names().size() == in_use);
        }
        CHECK((gl_names() == before));
    });
}

TEST_CASE("a page that the atlas gives up is freed") {
    Studio s{gl_painter};
    const Instance sprite = s.put(s.solid(red), {{0, 0}, {8, 8}});
    const auto textures = [&] {
        return std::ranges::count(gl_names(), "glIsTexture", &GlNames::value_type::first);
    };
    s.shoot();
    CHECK(textures() == 1);
    sprite.set_image(quarters(s, {.filtering = Filtering::linear}));
    s.renderer.set_atlas_budget(0);
    for (int frame = 0; frame < 70; ++frame) s.renderer.draw(s.layout);
    CHECK(textures() == 1);
}

TEST_CASE("after a lost context the picture comes back, and names that are now another's are left alone") {
    on_each_gl_painter([](Studio& s) {
        scatter(s, 20);
        const GlNames sdls = gl_names();
        const Picture expected = s.shoot();
        // As in a new context, where the game has since made textures and buffers under the same names.
        GlNames reused;
        for (const auto& entry : gl_names()) {
            if (std::ranges::count(sdls, entry) != 0) continue;
            const auto& [kind, name] = entry;
            if (kind == "glIsProgram") GL_AS(PFNGLDELETEPROGRAMPROC, glDeleteProgram)(name);
            if (kind == "glIsShader" && GL_AS(PFNGLISSHADERPROC, glIsShader)(name) == GL_TRUE)
                GL_AS(PFNGLDELETESHADERPROC, glDeleteShader)(name);
            if (kind == "glIsTexture" || kind == "glIsBuffer") reused.push_back(entry);
        }
        Desk::push({.type = SDL_RENDER_DEVICE_RESET});
        SDL_RenderClear(s.sdl);
        CHECK((s.shoot().pixels == expected.pixels));
        s.renderer.set_shaders(Shaders::off);
        CHECK_FALSE(s.renderer.has_shaders());
        CHECK(std::ranges::includes(gl_names(), reused));
        CHECK(GL_OLD(glGetError)() == GL_NO_ERROR);
    });
}

// Mesa has no faults to order, so the linker puts a function of the test's between the engine and SDL.
#ifdef STRATA_WRAPS_SDL
namespace {

std::map<std::string, void*, std::less<>> gl_stand_ins;

struct StandIn {
    template <class Lambda> StandIn(const char* function, Lambda lambda) : name(function) {
        gl_stand_ins[name] = reinterpret_cast<void*>(+lambda);
    }
    StandIn(const StandIn&) = delete;
    StandIn& operator=(const StandIn&) = delete;
    ~StandIn() { gl_stand_ins.erase(name); }

    std::string name;
};

}  // namespace

// NOLINTBEGIN(readability-identifier-naming, *-reserved-identifier)
extern "C" {
decltype(SDL_GL_GetProcAddress) __real_SDL_GL_GetProcAddress;

void* __wrap_SDL_GL_GetProcAddress(const char* name) {
    const auto found = gl_stand_ins.find(std::string_view{name});
    return found != gl_stand_ins.end() ? found->second : __real_SDL_GL_GetProcAddress(name);
}
}
// NOLINTEND(readability-identifier-naming, *-reserved-identifier)

TEST_CASE("a driver that cannot make the shaders gets triangles, with one warning and no leak") {
    const auto check = [](const char* cause) {
        const LogCapture log;
        Studio s{"opengl"};
        s.put(s.solid(red), {{0, 0}, {64, 48}});
        const GlNames before = gl_names();
        CHECK_ERROR(platform, cause, s.renderer.set_shaders(Shaders::required));
        CHECK((gl_names() == before));
        for (int frame = 0; frame < 2; ++frame) CHECK(unless_all(s.shoot(), red) == "");
        CHECK_FALSE(s.renderer.has_shaders());
        CHECK(log.count(cause) == 1);
        CHECK_FALSE(App{s.engine, {.headless = true}}.renderer().has_shaders());
    };
    {
        const StandIn broken{"glCompileShader", [](GLuint) {}};
        check("cannot compile a shader");
    }
    {
        const StandIn broken{"glLinkProgram", [](GLuint) {}};
        check("cannot link a shader");
    }
    const StandIn old{"glGetString", [](GLenum) { return as_gl_string("1.4 Antique"); }};
    check("\"1.4 Antique\" has no GLSL 1.20");
}

TEST_CASE("App goes on to OpenGL ES if the shaders do not work on OpenGL, and version 2.1 will do") {
    Engine engine;
    {
        const StandIn old{"glGetString", [](GLenum) { return as_gl_string("2.1 Legacy"); }};
        Studio s{gl_painter};
        scatter(s, 40);
        CHECK(unless_painters_agree(s, [&] { return s.shoot(); }) == "");
    }
    const StandIn half{"glGetString", [](GLenum) {
                           const bool is_es = SDL_GL_ExtensionSupported("GL_OES_texture_npot") == SDL_TRUE;
                           return as_gl_string(is_es ? "OpenGL ES 3.0" : "1.1");
                       }};
    App app{engine, {.headless = true}};
    CHECK(app.driver() == "opengles2");
    CHECK(app.renderer().has_shaders());
}

TEST_CASE("quads are copied only where no mapped memory is free, and the picture is the same") {
    static int copies = 0;
    const StandIn counted{"glBufferData", [](GLenum target, GLsizeiptr size, const void* data, GLenum usage) {
                              ++copies;
                              reinterpret_cast<PFNGLBUFFERDATAPROC>(
                                  __real_SDL_GL_GetProcAddress("glBufferData"))(target, size, data, usage);
                          }};
    const auto copies_in_frames = [] {
        Studio s{gl_painter};
        for (int frame = 0; frame < 16; ++frame) {
            if (frame == 1) copies = 0;
            const Color color = frame % 2 == 0 ? red : green;
            s.renderer.draw_on_screen([&](Canvas& canvas) {
                for (int i = 0; i < 64 * 48; ++i)
                    canvas.fill_rect(Rect{{i % 64, i / 64}, {i % 64 + 1, i / 64 + 1}}, color);
            });
            CHECK(unless_all(read_picture(s.sdl), color) == "");
        }
        return copies;
    };
    CHECK(copies_in_frames() == 0);
    {
        const StandIn behind{"glClientWaitSync", [](GLsync, GLbitfield, GLuint64 timeout) -> GLenum {
                                 CHECK(timeout == 0);
                                 return GL_TIMEOUT_EXPIRED;
                             }};
        CHECK(copies_in_frames() == 15 - 8);
    }
    const StandIn unmappable{"glMapBufferRange",
                             [](GLenum, GLintptr, GLsizeiptr, GLbitfield) -> void* { return nullptr; }};
    CHECK(copies_in_frames() == 15);
}
#endif

}  // namespace strata::test
