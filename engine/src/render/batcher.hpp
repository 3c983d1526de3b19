// Turns images at poses into a DrawList. It knows nothing of instances, and reuses its memory.
#pragma once

#include "render/sprite_mapper.hpp"
#include "render/vertex_colors.hpp"

#include <optional>

namespace strata::detail {

class Batcher {
public:
    explicit Batcher(Atlas& atlas) : atlas_(atlas) {}

    // Has the next list written into a painter's memory, for as long as it fits.
    void write_into(std::span<Quad> room) { list_.quads.move_to(room); }
    // Empties the list, for an area of `size` pixels.
    void begin_view(glm::ivec2 size);
    void begin_layer(const LayerToPixels& mapping, double opacity);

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
    void add_cropped(const AtlasTile& tile, const MappedSprite& sprite, Color color, BlendOp blend_op);
    void make_room(std::size_t count, BlendOp blend_op);
    void close_batch();

    Atlas& atlas_;
    DrawList list_;
    LayerToPixels mapping_;
    Vec2 half_view_{};
    SpriteMapper mapper_;
    std::optional<BlendOp> open_batch_;  // the last one, while its quads have yet to be counted
};

}  // namespace strata::detail
