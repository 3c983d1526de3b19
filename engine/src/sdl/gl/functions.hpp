// The OpenGL functions that Strata calls. They come through SDL, so no OpenGL library is linked.
#pragma once

#include "sdl/gl/features.hpp"

#include <SDL_opengl.h>
#include <SDL_video.h>
// On Windows that brings in windows.h, which defines these as nothing.
#undef near
#undef far

namespace strata::detail {

// A function of the current context. Throws `platform` if it is wanted and missing.
class GlAddress {
public:
    explicit GlAddress(std::string_view name, std::string_view suffix = {}, bool is_wanted = true);

    // NOLINTNEXTLINE(*-explicit-constructor): it takes the type of the pointer that it is stored in
    template <class Function> operator Function*() const { return reinterpret_cast<Function*>(address_); }

private:
    void* address_ = nullptr;
};

struct GlFunctions {
    GlFeatures features = GlFeatures::find();

    decltype(&glEnable) enable = GlAddress{"glEnable"};
    decltype(&glDisable) disable = GlAddress{"glDisable"};
    decltype(&glIsEnabled) is_enabled = GlAddress{"glIsEnabled"};
    decltype(&glGetIntegerv) get_integerv = GlAddress{"glGetIntegerv"};
    decltype(&glGetFloatv) get_floatv = GlAddress{"glGetFloatv"};
    decltype(&glViewport) viewport = GlAddress{"glViewport"};
    decltype(&glScissor) scissor = GlAddress{"glScissor"};
    decltype(&glColorMask) color_mask = GlAddress{"glColorMask"};
    decltype(&glPolygonMode) polygon_mode = GlAddress{"glPolygonMode", "", !features.is_es};
    decltype(&glClearColor) clear_color = GlAddress{"glClearColor"};
    decltype(&glClear) clear = GlAddress{"glClear"};
    decltype(&glDrawArrays) draw_arrays = GlAddress{"glDrawArrays"};
    decltype(&glReadPixels) read_pixels = GlAddress{"glReadPixels"};
    PFNGLBLENDFUNCSEPARATEPROC blend_func_separate = GlAddress{"glBlendFuncSeparate"};
    PFNGLBLENDEQUATIONSEPARATEPROC blend_equation_separate = GlAddress{"glBlendEquationSeparate"};

    decltype(&glGenTextures) gen_textures = GlAddress{"glGenTextures"};
    decltype(&glDeleteTextures) delete_textures = GlAddress{"glDeleteTextures"};
    decltype(&glActiveTexture) active_texture = GlAddress{"glActiveTexture"};
    decltype(&glBindTexture) bind_texture = GlAddress{"glBindTexture"};
    decltype(&glTexParameteri) tex_parameteri = GlAddress{"glTexParameteri"};
    decltype(&glTexImage2D) tex_image_2d = GlAddress{"glTexImage2D"};
    decltype(&glTexSubImage2D) tex_sub_image_2d = GlAddress{"glTexSubImage2D"};
    decltype(&glPixelStorei) pixel_storei = GlAddress{"glPixelStorei"};
    PFNGLBINDSAMPLERPROC bind_sampler = GlAddress{"glBindSampler", "", features.has_samplers};

    PFNGLGENFRAMEBUFFERSPROC gen_framebuffers = GlAddress{"glGenFramebuffers", features.framebuffer_suffix};
    PFNGLDELETEFRAMEBUFFERSPROC delete_framebuffers =
        GlAddress{"glDeleteFramebuffers", features.framebuffer_suffix};
    PFNGLBINDFRAMEBUFFERPROC bind_framebuffer = GlAddress{"glBindFramebuffer", features.framebuffer_suffix};
    PFNGLFRAMEBUFFERTEXTURE2DPROC framebuffer_texture_2d =
        GlAddress{"glFramebufferTexture2D", features.framebuffer_suffix};
    PFNGLCHECKFRAMEBUFFERSTATUSPROC check_framebuffer_status =
        GlAddress{"glCheckFramebufferStatus", features.framebuffer_suffix};

    PFNGLCREATESHADERPROC create_shader = GlAddress{"glCreateShader"};
    PFNGLDELETESHADERPROC delete_shader = GlAddress{"glDeleteShader"};
    PFNGLISSHADERPROC is_shader = GlAddress{"glIsShader"};
    PFNGLSHADERSOURCEPROC shader_source = GlAddress{"glShaderSource"};
    PFNGLGETSHADERSOURCEPROC get_shader_source = GlAddress{"glGetShaderSource"};
    PFNGLCOMPILESHADERPROC compile_shader = GlAddress{"glCompileShader"};
    PFNGLGETSHADERIVPROC get_shaderiv = GlAddress{"glGetShaderiv"};
    PFNGLGETSHADERINFOLOGPROC get_shader_info_log = GlAddress{"glGetShaderInfoLog"};
    PFNGLCREATEPROGRAMPROC create_program = GlAddress{"glCreateProgram"};
    PFNGLDELETEPROGRAMPROC delete_program = GlAddress{"glDeleteProgram"};
    PFNGLATTACHSHADERPROC attach_shader = GlAddress{"glAttachShader"};
    PFNGLBINDATTRIBLOCATIONPROC bind_attrib_location = GlAddress{"glBindAttribLocation"};
    PFNGLLINKPROGRAMPROC link_program = GlAddress{"glLinkProgram"};
    PFNGLGETPROGRAMIVPROC get_programiv = GlAddress{"glGetProgramiv"};
    PFNGLGETPROGRAMINFOLOGPROC get_program_info_log = GlAddress{"glGetProgramInfoLog"};
    PFNGLUSEPROGRAMPROC use_program = GlAddress{"glUseProgram"};
    PFNGLGETUNIFORMLOCATIONPROC get_uniform_location = GlAddress{"glGetUniformLocation"};
    PFNGLUNIFORM1IVPROC uniform_1iv = GlAddress{"glUniform1iv"};
    PFNGLUNIFORM4FVPROC uniform_4fv = GlAddress{"glUniform4fv"};

    PFNGLGENBUFFERSPROC gen_buffers = GlAddress{"glGenBuffers"};
    PFNGLDELETEBUFFERSPROC delete_buffers = GlAddress{"glDeleteBuffers"};
    PFNGLBINDBUFFERPROC bind_buffer = GlAddress{"glBindBuffer"};
    PFNGLBUFFERDATAPROC buffer_data = GlAddress{"glBufferData"};
    PFNGLBUFFERSTORAGEPROC buffer_storage =
        GlAddress{"glBufferStorage", features.is_es ? "EXT" : "", features.has_persistent_maps};
    PFNGLMAPBUFFERRANGEPROC map_buffer_range =
        GlAddress{"glMapBufferRange", "", features.has_persistent_maps};
    PFNGLFENCESYNCPROC fence_sync = GlAddress{"glFenceSync", "", features.has_persistent_maps};
    PFNGLCLIENTWAITSYNCPROC client_wait_sync =
        GlAddress{"glClientWaitSync", "", features.has_persistent_maps};
    PFNGLDELETESYNCPROC delete_sync = GlAddress{"glDeleteSync", "", features.has_persistent_maps};

    PFNGLGENVERTEXARRAYSPROC gen_vertex_arrays = GlAddress{"glGenVertexArrays", features.vertex_array_suffix};
    PFNGLDELETEVERTEXARRAYSPROC delete_vertex_arrays =
        GlAddress{"glDeleteVertexArrays", features.vertex_array_suffix};
    PFNGLBINDVERTEXARRAYPROC bind_vertex_array = GlAddress{"glBindVertexArray", features.vertex_array_suffix};
    PFNGLENABLEVERTEXATTRIBARRAYPROC enable_vertex_attrib_array = GlAddress{"glEnableVertexAttribArray"};
    PFNGLVERTEXATTRIBPOINTERPROC vertex_attrib_pointer = GlAddress{"glVertexAttribPointer"};
    PFNGLVERTEXATTRIBDIVISORPROC vertex_attrib_divisor =
        GlAddress{"glVertexAttribDivisor", features.instancing_suffix};
    PFNGLDRAWELEMENTSINSTANCEDPROC draw_elements_instanced =
        GlAddress{"glDrawElementsInstanced", features.instancing_suffix};
};

}  // namespace strata::detail
