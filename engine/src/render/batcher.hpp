// Turns images at poses into a DrawList. It knows nothing of instances, and reuses its memory.
#pragma once

#include "base/scope_guard.hpp"
#include "render/affine.hpp"
#include "render/sprite_mapper.hpp"
#include "render/vertex_colors.hpp"

#include <strata/light_def.hpp>

#include <optional>

namespace strata::detail {

// What a view tells its materials.
struct ViewFacts {
    double scale = 1;  // pixels of the area for one of the screen
    Vec2 corner{};     // of the area, in screen pixels
    double time = 0;
};

// A light that has come within a view.
struct SeenLight {
    InstanceKey key = 0;
    LightDef def{};
    LayerToPixels mapping{};  // of its layer, to pixels from the corner of the area
};

class Batcher {
public:
    explicit Batcher(Atlas& atlas) : atlas_(atlas) {}

    // Has the next list written into a painter's memory, for as long as it fits.
    void write_into(std::span<Quad> room) { list_.quads.move_to(room); }
    // Empties the list, for an area of `size` pixels.
    void begin_view(glm::ivec2 size, const ViewFacts& facts = {});
    // The pass has no batches yet.
    void begin_layer(const LayerToPixels& mapping, const Pass& pass = {});
    void set_mask(std::uint32_t pass, std::uint32_t mask) { list_.passes[pass].mask = mask; }

    // Draws an image in front of what was added before. False if it has no area or lies outside the view.
    bool add(ImageId image, const Pose& pose, const Paint& paint);

    // Room for `count` quads in a row. Write as many as are wanted, and give `commit` their end before
    // anything else is added.
    Quad* reserve(std::size_t count, BlendOp blend_op) {
        if (open_batch_ != blend_op || !list_.quads.has_room(count)) make_room(count, blend_op);
        return list_.quads.end();
    }
    void commit(Quad* end) { list_.quads.set_end(end); }
    // One quad, all of which is to be written.
    Quad& new_quad(BlendOp blend_op) {
        Quad* quad = reserve(1, blend_op);
        commit(quad + 1);
        return *quad;
    }

    // The same for the vertices of triangles.
    std::span<Vertex> new_vertices(std::size_t count, PageIndex page, BlendOp blend_op);

    // Lights. They are noted while the layers are added, and drawn into the light map after the last.
    void note_light(InstanceKey key, const LightDef& def);
    std::span<const SeenLight> lights() const { return lights_; }
    void begin_light_map(Color ambient);

    // Effects (batcher_effects.cpp). They are left out unless the painter `has_shaders`.
    void set_has_shaders(bool has_shaders) { has_shaders_ = has_shaders; }
    bool has_left_out_effects() const { return has_left_out_effects_; }
    // `mapping` is as `begin_layer` takes it.
    Chain add_chain(std::span<const Effect> effects, const LayerToPixels& mapping);
    void set_view_effects(Chain chain) { list_.effects = chain; }
    // What is added while the result lives goes through the effect, which may be null.
    [[nodiscard]] auto use_effect(const Effect* effect) {
        if (effect != nullptr) begin_effect(*effect);
        return ScopeGuard([this] { shading_ = none; });
    }
    bool is_shading() const { return shading_ != none; }
    bool shades_whole() const { return is_shading() && list_.shadings[shading_].material->whole; }
    // For while it `shades_whole`. What `draw` adds lies within `bounds`, which may be infinite. It goes
    // through the effect as one image that covers `box`, and `paint` applies to the result.
    void add_whole(const Affine& to_pixels, const Rect& bounds, const Rect& box, const Paint& paint,
                   FunctionRef<void()> draw);
    // For while it `is_shading`. It takes the corners, the texture coordinates, the colours and `is_endless`
    // from the quad. `size` is that of the whole image.
    void add_shaded(ShadedQuad quad, const AtlasTile& tile, Vec2 size, const VertexColors& ink);
    // Those parts for a plain quad, and the margin around it.
    ShadedQuad with_margin(const Quad& quad, const AtlasTile& tile, Vec2 size) const;

    // What has been added so far.
    const DrawList& list() {
        close_batch();
        return list_;
    }

    // For a CanvasBatcher, which makes its own quads.
    Atlas& atlas() const { return atlas_; }
    // To pixels from the middle of the view.
    const LayerToPixels& mapping() const { return mapping_; }
    Vec2 half_view() const { return half_view_; }
    // On the page of the latest quad, so that a plain colour needs no draw call of its own.
    WhiteTexel white() { return atlas_.white(list_.quads.empty() ? none : list_.quads.back().page); }
    const SpriteMapper& mapper() const { return mapper_; }

private:
    void add_tiles(std::span<const AtlasTile> tiles, const MappedSprite& sprite, Color color,
                   BlendOp blend_op);
    std::optional<Quad> cropped(const AtlasTile& tile, const MappedSprite& sprite, Color color,
                                double slack = 0) const;
    bool add_shaded(ImageId image, const MappedSprite& sprite, const Paint& paint);
    // In texels.
    double margin() const { return is_shading() ? list_.shadings[shading_].material->margin : 0; }
    void begin_effect(const Effect& effect);
    Shading shading_of(const Effect& effect, const LayerToPixels& mapping, int pass);
    void add_to_batches(const Batch& batch);
    void make_room(std::size_t count, BlendOp blend_op);
    void close_batch();

    Atlas& atlas_;
    DrawList list_;
    LayerToPixels mapping_;
    Vec2 half_view_{};
    SpriteMapper mapper_;
    std::optional<BlendOp> open_batch_;  // the last one, while its quads have yet to be counted
    ViewFacts facts_;
    LayerToPixels from_corner_;  // as `mapping_`, but to pixels from the corner, and with no tie break
    std::vector<SeenLight> lights_;
    bool is_in_light_map_ = false;
    bool has_shaders_ = false;
    bool has_left_out_effects_ = false;
    std::uint32_t shading_ = none;
    InstanceValues instance_values_{};
};

}  // namespace strata::detail
