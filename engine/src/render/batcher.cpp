#include "render/batcher.hpp"

namespace strata::detail {
namespace {

// The part of the line from `start` to `end` that lies within `reach` of zero.
struct Cut {
    double start, length;
    double first_share, last_share;

    Cut(double from, double to, double reach) : start(std::clamp(from, -reach, reach)) {
        const double end = std::clamp(to, -reach, reach);
        length = end - start;
        first_share = (start - from) / (to - from);
        last_share = (end - from) / (to - from);
    }
};

}  // namespace

void Batcher::begin_view(glm::ivec2 size) {
    list_.quads.clear();
    list_.batches.clear();
    list_.passes.clear();
    open_batch_.reset();
    half_view_ = Vec2{size} * 0.5;
}

void Batcher::begin_layer(const LayerToPixels& mapping, double opacity) {
    mapping_ = mapping;
    mapping_.offset -= half_view_ + tie_break;
    mapper_ = SpriteMapper(mapping_, half_view_, atlas_.page_side());
    const std::uint8_t alpha = to_channel(opacity);
    if (alpha == 255 && !list_.passes.empty() && list_.passes.back().opacity == 255) return;
    close_batch();
    list_.passes.push_back({alpha, size32(list_.batches), 0});
}

bool Batcher::add(ImageId image, const Pose& pose, const Paint& paint) {
    const MappedSprite sprite = mapper_.map(PoseLanes::of(pose));
    const Vec2 extent(sprite.extent);
    if (!mapper_.is_in_view(sprite) || extent.x * extent.y == 0) return false;

    const VertexColors colors{paint};
    if (colors.shows)
        add_tiles(atlas_.tiles(image, Variant::colors, extent), sprite, colors.own, colors.blend_op);
    if (colors.flashes)
        add_tiles(atlas_.tiles(image, Variant::silhouette, extent), sprite, colors.flash, colors.blend_op);
    return true;
}

void Batcher::add_tiles(std::span<const AtlasTile> tiles, const MappedSprite& sprite, Color color,
                        BlendOp blend_op) {
    if (tiles.size() == 1 && longer_side(Vec2(sprite.extent)) <= longest_uncropped) {
        mapper_.write(new_quad(blend_op), sprite, tiles.front(), color);
    } else {
        for (const AtlasTile& tile : tiles) add_cropped(tile, sprite, color, blend_op);
    }
}

// Cuts along the quad's own axes, so that what is left is still a rectangle.
void Batcher::add_cropped(const AtlasTile& tile, const MappedSprite& sprite, Color color, BlendOp blend_op) {
    const Vec2 axis(sprite.axis), extent(sprite.extent);
    const Vec2 spread = magnitudes(axis);
    const Vec2 reach = Vec2{dot(half_view_, spread), dot(half_view_, {spread.y, spread.x})} + 1.0;
    const Vec2 corner = turn_back(Vec2(sprite.corner), axis);
    const Vec2 from = corner + tile.part.min * extent;
    const Vec2 to = corner + tile.part.max * extent;
    const Cut x{from.x, to.x, reach.x};
    const Cut y{from.y, to.y, reach.y};
    const bool shows = std::abs(x.length * y.length) > 0;
    if (!shows) return;

    const Vec2 uv_size = tile.uv_max - tile.uv_min;
    AtlasTile cropped = tile;
    cropped.uv_min = Vec2{tile.uv_min} + uv_size * Vec2{x.first_share, y.first_share};
    cropped.uv_max = Vec2{tile.uv_min} + uv_size * Vec2{x.last_share, y.last_share};
    const MappedSprite part = SpriteMapper::oriented(Double2(turn({x.start, y.start}, axis)), sprite.axis,
                                                     Double2(x.length, y.length), Double2(0.0));
    mapper_.write(new_quad(blend_op), part, cropped, color);
}

void Batcher::make_room(std::size_t count, BlendOp blend_op) {
    if (!list_.quads.has_room(count)) list_.quads.grow(count);
    close_batch();
    Pass& pass = list_.passes.back();
    if (pass.batch_count == 0 || list_.batches.back().blend_op != blend_op) {
        list_.batches.push_back({blend_op, size32(list_.quads), 0});
        ++pass.batch_count;
    }
    open_batch_ = blend_op;
}

void Batcher::close_batch() {
    if (!std::exchange(open_batch_, std::nullopt)) return;
    Batch& batch = list_.batches.back();
    batch.quad_count = size32(list_.quads) - batch.first_quad;
    if (batch.quad_count > 0) return;
    list_.batches.pop_back();
    --list_.passes.back().batch_count;
}

}  // namespace strata::detail
