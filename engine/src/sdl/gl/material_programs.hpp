// The programs of an engine's materials, compiled when they are first wanted and again when their source
// changes.
#pragma once

#include "sdl/gl/material_source.hpp"
#include "sdl/gl/program.hpp"

#include <deque>

namespace strata::detail {

class GlMaterialPrograms {
public:
    explicit GlMaterialPrograms(const GlContext& gl) : gl_(gl) {}

    // A source with a mistake is logged once. The last good one stands in for it, or else the plain image.
    GlProgram& get(const MaterialData& material, MaterialUse use);
    // That of its present source, as far as `get` has found.
    const std::optional<std::string>& mistake(const MaterialData& material) {
        return entry_of(material).mistake;
    }

private:
    struct Entry {
        std::uint64_t revision = 0;
        std::array<std::optional<GlProgram>, material_use_count> programs{};
        std::optional<std::string> mistake{};
    };

    Entry& entry_of(const MaterialData& material);
    // Notes the mistake, if it is the first.
    std::optional<GlProgram> compile(const MaterialData& material, std::string_view own, MaterialUse use);

    const GlContext& gl_;
    std::deque<Entry> entries_;  // by material
};

}  // namespace strata::detail
