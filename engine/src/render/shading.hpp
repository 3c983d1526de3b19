// What a material's shader is given: a record for each quad, and values that a whole batch shares.
#pragma once

#include "assets/atlas.hpp"
#include "assets/material_store.hpp"

#include <glm/vec4.hpp>

namespace strata::detail {

using InstanceValues = std::array<float, MaterialData::instance_floats>;

// Two triangles, of the corners 0, 1, 2 and 0, 2, 3.
struct ShadedQuad {
    std::array<glm::vec2, 4> corners{};
    std::array<glm::vec2, 4> uvs{};   // in fractions of the image
    std::array<Color, 3> colors{};    // they multiply what the shader reads; the last is of two corners
    Color tint{}, flash{0, 0, 0, 0};  // as in VertexColors; they apply to what the shader gives
    glm::vec4 image_box{};            // where the image's first and last corners lie on the page
    glm::vec4 tile_box{};             // the part of that which may be read
    glm::vec2 size{};                 // of the image, in texels
    float page = 0;
    float is_endless = 0;  // beyond its edges, the image goes on instead of being transparent
    InstanceValues values{};
};

struct Shading {
    // The first values: the map from the area's pixels to the layer's; its shift, the time and the pass; and
    // the scale and shift that lead to the screen.
    static constexpr std::size_t common_values = 3;

    const MaterialData* material = nullptr;
    std::uint32_t first_value = 0, value_count = 0;
    std::array<PageIndex, MaterialData::most_images> pages{none, none, none};
    InstanceValues instance_values{};  // for one in a chain
};

// Whether a parameter is among a quad's own values. Any other takes one shared value, and an image two: its
// box and its size.
inline bool is_per_instance(const Param& param) {
    return param.per_instance && param.value.kind() != ParamValue::Kind::image;
}

}  // namespace strata::detail
