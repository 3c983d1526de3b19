#include "sdl/gl/material_programs.hpp"

#include "base/fail.hpp"
#include "base/log.hpp"

namespace strata::detail {

GlMaterialPrograms::Entry& GlMaterialPrograms::entry_of(const MaterialData& material) {
    if (material.index >= entries_.size()) entries_.resize(material.index + 1);
    Entry& entry = entries_[material.index];
    if (entry.revision != material.revision) entry = {.revision = material.revision};
    return entry;
}

std::optional<GlProgram> GlMaterialPrograms::compile(const MaterialData& material, std::string_view own,
                                                     MaterialUse use) {
    const MaterialSource source{material, own, use};
    try {
        return GlProgram{gl_, source.vertex, source.fragment, shaded_quad_layout};
    } catch (const Error& error) {
        std::optional<std::string>& mistake = entry_of(material).mistake;
        const std::string cause = cause_of(error);
        if (!mistake) mistake = source.mistake_in(std::string_view{cause}.substr(cause.find(": ") + 2));
        if (std::exchange(material.logged_revision, material.revision) != material.revision)
            log_warning(*mistake);
        return std::nullopt;
    }
}

GlProgram& GlMaterialPrograms::get(const MaterialData& material, MaterialUse use) {
    std::optional<GlProgram>& program = entry_of(material).programs[static_cast<std::size_t>(use)];
    if (program) return *program;
    program = compile(material, material.source, use);
    if (program) material.last_good_source = material.source;
    if (!program && !material.last_good_source.empty())
        program = compile(material, material.last_good_source, use);
    if (!program) {
        // With no parameters, since the mistake may be in their names.
        const MaterialSource plain{
            {.margin = material.margin}, "vec4 shade(Pixel p) { return image(p.uv); }", use};
        program.emplace(gl_, plain.vertex, plain.fragment, shaded_quad_layout);
    }
    return *program;
}

}  // namespace strata::detail
