#include "render/batcher.hpp"

#include "base/scratch.hpp"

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

void Batcher::begin_view(glm::ivec2 size, const ViewFacts& facts) {
    list_.clear();
    list_.size = size;
    list_.screen_size = Vec2{size} / facts.scale;
    open_batch_.reset();
    half_view_ = Vec2{size} * 0.5;
    facts_ = facts;
    lights_.clear();
    is_in_light_map_ = false;
}

void Batcher::begin_layer(const LayerToPixels& mapping, const Pass& pass) {
    mapping_ = from_corner_ = mapping;
    mapping_.offset -= half_view_ + tie_break;
    mapper_ = SpriteMapper(mapping_, half_view_, atlas_.page_side());
    close_batch();
    list_.passes.emplace_back(pass).first_batch = size32(list_.batches);
}

bool Batcher::add(ImageId image, const Pose& pose, const Paint& paint) {
    const MappedSprite sprite = mapper_.map(PoseLanes::of(pose));
    const Vec2 extent(sprite.extent);
    if (extent.x * extent.y == 0) return false;
    if (is_shading()) return add_shaded(image, sprite, paint);
    if (!mapper_.is_in_view(sprite)) return false;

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
        for (const AtlasTile& tile : tiles) {
            if (const std::optional<Quad> quad = cropped(tile, sprite, color)) new_quad(blend_op) = *quad;
        }
    }
}

// Cuts along the quad's own axes, so that what is left is still a rectangle.
std::optional<Quad> Batcher::cropped(const AtlasTile& tile, const MappedSprite& sprite, Color color,
                                     double slack) const {
    const Vec2 axis(sprite.axis), extent(sprite.extent);
    const Vec2 spread = magnitudes(axis);
    const Vec2 reach = Vec2{dot(half_view_, spread), dot(half_view_, {spread.y, spread.x})} + (1 + slack);
    const Vec2 corner = turn_back(Vec2(sprite.corner), axis);
    const Vec2 from = corner + tile.part.min * extent;
    const Vec2 to = corner + tile.part.max * extent;
    const Cut x{from.x, to.x, reach.x};
    const Cut y{from.y, to.y, reach.y};
    const bool shows = std::abs(x.length * y.length) > 0;
    if (!shows) return std::nullopt;

    const Vec2 uv_size = tile.uv_max - tile.uv_min;
    AtlasTile kept = tile;
    kept.uv_min = Vec2{tile.uv_min} + uv_size * Vec2{x.first_share, y.first_share};
    kept.uv_max = Vec2{tile.uv_min} + uv_size * Vec2{x.last_share, y.last_share};
    const MappedSprite part = SpriteMapper::oriented(Double2(turn({x.start, y.start}, axis)), sprite.axis,
                                                     Double2(x.length, y.length), Double2(0.0));
    Quad quad{};
    mapper_.write(quad, part, kept, color);
    return quad;
}

std::span<Vertex> Batcher::new_vertices(std::size_t count, PageIndex page, BlendOp blend_op) {
    add_to_batches(
        {Batch::Kind::triangles, blend_op, size32(list_.vertices), static_cast<std::uint32_t>(count), page});
    resize_with_room(list_.vertices, list_.vertices.size() + count);
    return std::span{list_.vertices}.last(count);
}

void Batcher::note_light(InstanceKey key, const LightDef& def) {
    if (list_.passes.back().is_shown) lights_.push_back({key, def, from_corner_});
}

void Batcher::begin_light_map(Color ambient) {
    close_batch();
    is_in_light_map_ = true;
    const Color strength = premultiplied(ambient);
    const auto half = [](int channel) { return static_cast<std::uint8_t>((channel + 1) / 2); };
    list_.ambient = {half(strength.r), half(strength.g), half(strength.b), 0};
    list_.has_normals = atlas_.has_twins();
}

void Batcher::add_to_batches(const Batch& batch) {
    close_batch();
    std::vector<Batch>& batches = is_in_light_map_ ? list_.light_batches : list_.batches;
    const bool has_one = is_in_light_map_ ? !batches.empty() : list_.passes.back().batch_count > 0;
    if (has_one && batches.back().runs_into(batch)) {
        batches.back().count += batch.count;
        return;
    }
    batches.push_back(batch);
    if (!is_in_light_map_) ++list_.passes.back().batch_count;
}

void Batcher::make_room(std::size_t count, BlendOp blend_op) {
    if (!list_.quads.has_room(count)) list_.quads.grow(count);
    add_to_batches({.blend_op = blend_op, .first = size32(list_.quads)});
    open_batch_ = blend_op;
}

void Batcher::close_batch() {
    if (!std::exchange(open_batch_, std::nullopt)) return;
    Batch& batch = list_.batches.back();
    batch.count = size32(list_.quads) - batch.first;
    if (batch.count > 0) return;
    list_.batches.pop_back();
    --list_.passes.back().batch_count;
}

}  // namespace strata::detail
