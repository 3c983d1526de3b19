// One view, ready to draw: quads and triangles back to front, in batches, in one pass for each layer.
#pragma once

#include "render/blend_op.hpp"
#include "render/quad_buffer.hpp"
#include "render/screen_fit.hpp"
#include "render/shading.hpp"

#include <optional>

namespace strata::detail {

// A corner of a triangle.
struct Vertex {
    glm::vec2 place;  // in pixels from the corner of the view's area
    glm::vec2 uv;
    Color color;           // premultiplied; it multiplies the texel
    glm::vec2 to_light{};  // of a light's: the way to it, divided by its height
};

// Neighbours in one of a list's arrays that are drawn alike. A painter makes as few draw calls of it as it
// can.
struct Batch {
    enum class Kind : std::uint8_t { quads, triangles, shaded, whole };

    Kind kind = Kind::quads;
    BlendOp blend_op = BlendOp::over;
    std::uint32_t first = 0, count = 0;  // a Whole has only its index
    std::uint32_t with = none;           // the page of triangles, or the Shading of shaded quads

    // Whether the two could be one.
    bool runs_into(const Batch& next) const {
        return kind == next.kind && blend_op == next.blend_op && with == next.with &&
               first + count == next.first;
    }
};

// Some of a list's shadings, which are applied in turn to a picture.
struct Chain {
    std::uint32_t first = 0, count = 0;
};

// An instance that is drawn into a picture of its own, and from there through its material.
struct Whole {
    std::uint32_t first_batch = 0, batch_count = 0;  // among the inner batches
    std::uint32_t shading = none;
    PixelRect region{};  // all that it draws, and a blank rim
    // Its `image_box` holds the pixels that one unit of `uv` leads across and down. Its `tile_box` is in
    // pixels too.
    ShadedQuad quad{};
};

// A layer, and what is done with its picture.
struct Pass {
    std::uint8_t opacity = 255;
    Blend blend = Blend::normal;
    bool is_lit = false;
    bool is_shown = true;  // or else it is only a mask
    Chain effects{};
    std::uint32_t mask = none;  // another pass
    std::optional<PixelRect> clip{};
    std::uint32_t first_batch = 0, batch_count = 0;
};

struct DrawList {
    glm::ivec2 size{};   // of the view's area
    Vec2 screen_size{};  // the same in screen pixels
    QuadBuffer quads;
    std::vector<Vertex> vertices;
    std::vector<ShadedQuad> shaded_quads;
    std::vector<Shading> shadings;
    std::vector<glm::vec4> shading_values;
    std::vector<Batch> batches;
    std::vector<Whole> wholes;
    std::vector<Batch> inner_batches;
    std::vector<Pass> passes;
    Chain effects;  // of the whole view

    // What the light map is filled with, and then has drawn on it.
    Color ambient;
    std::vector<Batch> light_batches;
    bool has_normals = false;

    std::span<const Quad> quads_of(const Batch& batch) const {
        return {quads.begin() + batch.first, batch.count};
    }
    std::span<const Vertex> vertices_of(const Batch& batch) const {
        return std::span{vertices}.subspan(batch.first, batch.count);
    }
    std::span<const Batch> batches_of(const Pass& pass) const {
        return std::span{batches}.subspan(pass.first_batch, pass.batch_count);
    }
    std::span<const Batch> batches_of(const Whole& whole) const {
        return std::span{inner_batches}.subspan(whole.first_batch, whole.batch_count);
    }

    bool reads(PageIndex page) const;
    // Keeps the memory.
    void clear();
};

}  // namespace strata::detail
