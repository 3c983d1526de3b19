// The Rasterizer's inner loops, each over one row of premultiplied pixels.
#pragma once

#include "render/draw_list.hpp"

namespace strata::detail {

// A page in memory.
struct Texels {
    const Color* first;
    std::ptrdiff_t stride;
};

// Fills `row` with evenly spaced samples from `from` to `to`, which are in texels and at least half a texel
// from the edges.
void sample_row(Texels texels, Filtering filtering, Vec2 from, Vec2 to, std::span<Color> row);

void tint_row(std::span<Color> row, Color tint);
// The same with a tint that shades from one end to the other. Its channels run up to 255.
void tint_row(std::span<Color> row, glm::vec4 from, glm::vec4 to);

void mix_row(std::span<const Color> source, BlendOp blend_op, Color* destination);

}  // namespace strata::detail
