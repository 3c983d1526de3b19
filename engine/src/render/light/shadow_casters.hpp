// The occluders around the lights of one layer, as a view shows them.
#pragma once

#include "base/digest.hpp"
#include "base/scratch.hpp"
#include "render/light/frame_cache.hpp"
#include "render/light/shadow_edges.hpp"

#include <strata/function_ref.hpp>

#include <bit>

namespace strata::detail {

class World;
struct Shot;
struct ViewSpec;

inline void add_to_digest(Digest& digest, std::initializer_list<Vec2> vectors) {
    for (const Vec2 vector : vectors) {
        digest.add(std::bit_cast<std::uint64_t>(vector.x));
        digest.add(std::bit_cast<std::uint64_t>(vector.y));
    }
}

class ShadowCasters {
public:
    void begin_frame() { blocks_.begin_frame(); }
    // Finds those of all layers that appear over a region of this one. It opens no collision cells.
    void gather(World& world, const ViewSpec& view, const Shot& shot, LayerIndex layer, const Rect& region);

    // Picks those within a light's reach, but for its own instance and its ancestors. The result differs
    // whenever their edges may.
    std::uint64_t pick(Slot light, const Rect& reach);
    // Appends the edges of those that were picked, in the space of `light`, if they can be within its square.
    void list_edges(const Pose& light, std::vector<ShadowEdge>& edges);

private:
    struct Caster {
        Slot slot = none;
        // In the layer of the lights: of its unit square, or of its pixels if it is compound.
        Pose pose{};
        Vec2 size{};
        Pose own_pose{};  // of a compound, in its own layer
        bool is_compound = false;
        std::uint64_t digest = 0;
        std::uint32_t first_edge = none, edge_count = 0;  // counted from its position, once they are wanted
    };
    // The outer edges in a square of a compound's pixels.
    struct Block {
        std::size_t bytes() const { return edges.capacity() * sizeof(ShadowEdge); }

        std::uint64_t name = 0;
        std::vector<std::uint64_t> revisions{};  // of the shape, and then of each neighbour that it meets
        std::uint64_t digest = 0;
        std::vector<ShadowEdge> edges{};
    };

    // A picked compound that lies beside another, in that one's pixels.
    struct Adjoining {
        Slot slot;
        Vec2 offset;
        PlacedShape shape;
    };

    PlacedShape own_shape(const Caster& caster) const;
    void list_adjoining(const Caster& caster, std::vector<Adjoining>& out) const;
    const Block& block_at(const Rect& square, const Caster& caster, std::span<const Adjoining> adjoining);
    void each_block(const Caster& caster, FunctionRef<void(const Block&)> fn);

    const World* world_ = nullptr;
    std::vector<Caster> casters_;
    std::vector<Rect> boxes_;  // one for each
    std::vector<ShadowEdge> outlines_;
    std::vector<std::uint32_t> picked_, picked_compounds_;
    Rect reach_;
    FrameCache<Block> blocks_;
};

}  // namespace strata::detail
