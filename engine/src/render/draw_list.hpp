// One view, ready to draw: quads back to front, in batches, in passes.
#pragma once

#include "render/quad_buffer.hpp"

namespace strata::detail {

// How a premultiplied source `s` changes a destination `d`.
enum class BlendOp : std::uint8_t {
    over,      // s + d * (1 - s.a). With no alpha this adds, so additive sprites share its batches.
    multiply,  // d * s + d * (1 - s.a), keeping d.a
    shade,     // d * (1 - s.a), keeping d.a
    light,     // s + d, with the alpha of `over`
};

// Quads that blend alike, on any pages. A painter splits it into as few draw calls as it can.
struct Batch {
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
    QuadBuffer quads;
    std::vector<Batch> batches;
    std::vector<Pass> passes;

    std::span<const Quad> quads_of(const Batch& batch) const {
        return {quads.begin() + batch.first_quad, batch.quad_count};
    }
    std::span<const Batch> batches_of(const Pass& pass) const {
        return std::span{batches}.subspan(pass.first_batch, pass.batch_count);
    }
};

}  // namespace strata::detail
