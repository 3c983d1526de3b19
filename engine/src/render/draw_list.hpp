// One view, ready to draw: quads back to front, in batches, in passes.
#pragma once

#include "assets/atlas.hpp"

#include <array>

namespace strata::detail {

struct Vertex {
    glm::vec2 position;  // in pixels from the corner of the view's area
    Color color;         // premultiplied; it multiplies the texel
    glm::vec2 uv;
};

// A parallelogram whose first side runs along u, or any convex shape if all four have the same `uv`.
struct Quad : std::array<Vertex, 4> {
    // NOLINTNEXTLINE(modernize-use-equals-default): a vector would then zero each one, to be overwritten
    Quad() {}
};

// How a premultiplied source `s` changes a destination `d`.
enum class BlendOp : std::uint8_t {
    over,      // s + d * (1 - s.a). With no alpha this adds, so additive sprites share its batches.
    multiply,  // d * s + d * (1 - s.a), keeping d.a
    shade,     // d * (1 - s.a), keeping d.a
    light,     // s + d, with the alpha of `over`
};

// One draw call.
struct Batch {
    PageIndex page;
    BlendOp blend_op;
    std::uint32_t first_quad;
    std::uint32_t quad_count;
};

// A run of opaque layers, or one translucent layer.
struct Pass {
    std::uint8_t opacity;
    std::uint32_t first_batch;
    std::uint32_t batch_count;
};

struct DrawList {
    std::vector<Quad> quads;
    std::vector<Batch> batches;
    std::vector<Pass> passes;

    std::span<const Quad> quads_of(const Batch& batch) const {
        return std::span{quads}.subspan(batch.first_quad, batch.quad_count);
    }
    std::span<const Batch> batches_of(const Pass& pass) const {
        return std::span{batches}.subspan(pass.first_batch, pass.batch_count);
    }
};

}  // namespace strata::detail
