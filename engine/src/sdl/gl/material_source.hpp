// The GLSL around a material's own function, and the way back from a driver's message to a line of that.
#pragma once

#include "render/shading.hpp"

namespace strata::detail {

// What a material is compiled for.
enum class MaterialUse : std::uint8_t { one_page, several_pages, picture, normals, whole };
inline constexpr std::size_t material_use_count = 5;

// Texture units: the pages come first.
inline constexpr std::size_t material_page_units = 4, material_first_image_unit = 4;
// A picture's original, or a page's twin.
inline constexpr std::size_t material_other_unit = 7;

struct MaterialSource {
    // `own` is the material's source, or one that stands in for it.
    MaterialSource(const MaterialData& material, std::string_view own, MaterialUse use);

    // "file:line: message" for the first mistake in a driver's log.
    std::string mistake_in(std::string_view log) const;

    std::string name;
    std::string vertex, fragment;
    int lines_before = 0, own_lines = 0;
};

}  // namespace strata::detail
