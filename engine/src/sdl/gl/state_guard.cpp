#include "sdl/gl/state_guard.hpp"

#include <span>

namespace strata::detail {
namespace {

struct Setting {
    GLenum name;
    GLint wanted;
};

std::span<const Setting> capabilities(const GlFeatures& features) {
    static constexpr std::array<Setting, 8> all{{{GL_BLEND, 1},
                                                 {GL_SCISSOR_TEST, 1},
                                                 {GL_DEPTH_TEST, 0},
                                                 {GL_STENCIL_TEST, 0},
                                                 {GL_CULL_FACE, 0},
                                                 {GL_SAMPLE_ALPHA_TO_COVERAGE, 0},
                                                 {GL_ALPHA_TEST, 0},
                                                 {GL_COLOR_LOGIC_OP, 0}}};
    return std::span{all}.first(features.is_es ? 6 : all.size());
}

std::span<const Setting> unpack_settings(const GlFeatures& features) {
    static constexpr std::array<Setting, 4> all{{{GL_UNPACK_ALIGNMENT, 4},
                                                 {GL_UNPACK_ROW_LENGTH, 0},
                                                 {GL_UNPACK_SKIP_ROWS, 0},
                                                 {GL_UNPACK_SKIP_PIXELS, 0}}};
    return std::span{all}.first(features.has_unpack_layout ? all.size() : 1);
}

}  // namespace

GlStateGuard::GlStateGuard(const GlContext& gl) : gl_(gl) {
    gl.get_integerv(GL_VIEWPORT, viewport_.data());
    gl.get_integerv(GL_SCISSOR_BOX, scissor_.data());
    gl.get_integerv(GL_COLOR_WRITEMASK, color_mask_.data());
    gl.get_floatv(GL_COLOR_CLEAR_VALUE, clear_color_.data());
    for (std::size_t i = 0; const auto [name, wanted] : capabilities(gl.features)) {
        const bool differs = gl.is_enabled(name) != wanted;
        if (differs) turn(name, wanted != 0);
        switched_[i++] = differs;
    }
    for (std::size_t i = 0; const auto [name, wanted] : unpack_settings(gl.features)) {
        unpacking_[i++] = gl.integer(name);
        gl.pixel_storei(name, wanted);
    }
    if (gl.features.has_unpack_layout) unpack_buffer_ = saved(GL_PIXEL_UNPACK_BUFFER_BINDING);
    if (unpack_buffer_ != 0) gl.bind_buffer(GL_PIXEL_UNPACK_BUFFER, 0);
    if (!gl.features.is_es) gl.get_integerv(GL_POLYGON_MODE, polygon_modes_.data());
    if (!fills_polygons()) gl.polygon_mode(GL_FRONT_AND_BACK, GL_FILL);
    gl.color_mask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    gl.blend_equation_separate(GL_FUNC_ADD, GL_FUNC_ADD);
}

GlStateGuard::~GlStateGuard() {
    for (GLuint index = 0; index < texture_units; ++index) {
        const Unit& unit = units_[index];
        if (!unit.is_saved) continue;
        gl_.active_texture(GL_TEXTURE0 + index);
        gl_.bind_texture(GL_TEXTURE_2D, unit.texture);
        if (unit.sampler != 0) gl_.bind_sampler(index, unit.sampler);
    }
    gl_.active_texture(active_unit_);
    if (unpack_buffer_ != 0) gl_.bind_buffer(GL_PIXEL_UNPACK_BUFFER, unpack_buffer_);
    for (std::size_t i = 0; const Setting& setting : unpack_settings(gl_.features))
        gl_.pixel_storei(setting.name, unpacking_[i++]);
    for (std::size_t i = 0; const auto [name, wanted] : capabilities(gl_.features)) {
        if (switched_[i++]) turn(name, wanted == 0);
    }
    if (!fills_polygons()) {
        gl_.polygon_mode(GL_FRONT_AND_BACK, static_cast<GLenum>(polygon_modes_[0]));
        if (polygon_modes_[1] != polygon_modes_[0])
            gl_.polygon_mode(GL_BACK, static_cast<GLenum>(polygon_modes_[1]));
    }

    const auto writes = [&](std::size_t channel) { return static_cast<GLboolean>(color_mask_[channel]); };
    gl_.color_mask(writes(0), writes(1), writes(2), writes(3));
    gl_.clear_color(clear_color_[0], clear_color_[1], clear_color_[2], clear_color_[3]);
    gl_.scissor(scissor_[0], scissor_[1], scissor_[2], scissor_[3]);
    gl_.viewport(viewport_[0], viewport_[1], viewport_[2], viewport_[3]);
    gl_.blend_equation_separate(blend_equations_[0], blend_equations_[1]);
    gl_.blend_func_separate(blend_factors_[0], blend_factors_[1], blend_factors_[2], blend_factors_[3]);
    gl_.bind_framebuffer(gl_.draw_framebuffer(), framebuffer_);
    gl_.bind_vertex_array(vertex_array_);
    gl_.bind_buffer(GL_ARRAY_BUFFER, array_buffer_);
    gl_.use_program(program_);
}

void GlStateGuard::bind_texture(std::size_t unit, GLuint texture) {
    const auto index = static_cast<GLuint>(unit);
    gl_.active_texture(GL_TEXTURE0 + index);
    if (Unit& found = units_[unit]; !found.is_saved) {
        found = {true, saved(GL_TEXTURE_BINDING_2D),
                 gl_.features.has_samplers ? saved(GL_SAMPLER_BINDING) : 0};
        if (found.sampler != 0) gl_.bind_sampler(index, 0);
    }
    gl_.bind_texture(GL_TEXTURE_2D, texture);
}

void GlStateGuard::read_pixels(GLuint framebuffer, Bitmap& pixels) const {
    constexpr std::array<Setting, 4> all{
        {{GL_PACK_ALIGNMENT, 4}, {GL_PACK_ROW_LENGTH, 0}, {GL_PACK_SKIP_ROWS, 0}, {GL_PACK_SKIP_PIXELS, 0}}};
    const std::span settings = std::span{all}.first(gl_.features.has_unpack_layout ? all.size() : 1);
    const bool is_apart = gl_.features.has_draw_framebuffer;
    const GLenum target = is_apart ? GL_READ_FRAMEBUFFER : GL_FRAMEBUFFER;
    const GLuint found = saved(is_apart ? GL_READ_FRAMEBUFFER_BINDING : GL_FRAMEBUFFER_BINDING);
    const GLuint buffer = gl_.features.has_unpack_layout ? saved(GL_PIXEL_PACK_BUFFER_BINDING) : 0;
    std::array<GLint, all.size()> packing{};
    for (std::size_t i = 0; const auto [name, wanted] : settings) {
        packing[i++] = gl_.integer(name);
        gl_.pixel_storei(name, wanted);
    }
    if (buffer != 0) gl_.bind_buffer(GL_PIXEL_PACK_BUFFER, 0);
    gl_.bind_framebuffer(target, framebuffer);

    gl_.read_pixels(0, 0, pixels.size.x, pixels.size.y, GL_RGBA, GL_UNSIGNED_BYTE, pixels.row(0));

    gl_.bind_framebuffer(target, found);
    if (buffer != 0) gl_.bind_buffer(GL_PIXEL_PACK_BUFFER, buffer);
    for (std::size_t i = 0; const Setting& setting : settings) gl_.pixel_storei(setting.name, packing[i++]);
}

}  // namespace strata::detail
