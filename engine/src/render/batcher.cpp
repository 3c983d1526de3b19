#include "render/batcher.hpp"

namespace strata::detail {
namespace {

// Everything is drawn this many pixels up and to the left. A sprite at a half pixel would otherwise have its
// edges and its texels' edges exactly on pixel centres, where each driver and each rounding error decides
// anew.
constexpr double tie_break = 1.0 / 64;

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

// Linear filtering would show the tie break as a faint blur, so its texture coordinates move with the quad.
// They stay within the tile's border, even for a sliver, where the quotient is NaN.
glm::vec2 Batcher::tie_break_in_uv(Vec2 uv_size, Vec2 across, Vec2 down) const {
    const Vec2 most{0.25 / atlas_.page_side()};
    const Vec2 shift{-tie_break};
    const Vec2 share = Vec2{cross(shift, down), cross(across, shift)} / cross(across, down);
    return lower(most, upper(-most, share * uv_size));
}

void Batcher::begin_view(glm::ivec2 size) {
    list_.quads.clear();
    list_.batches.clear();
    list_.passes.clear();
    open_batch_.reset();
    half_view_ = Vec2{size} * 0.5;
}

void Batcher::begin_layer(const LayerToPixels& mapping, double opacity) {
    mapping_ = mapping;
    upright_view_ = mapping.axis == Vec2{1, 0};
    mapping_.offset -= half_view_ + tie_break;
    const std::uint8_t alpha = to_channel(opacity);
    if (alpha == 255 && !list_.passes.empty() && list_.passes.back().opacity == 255) return;
    close_batch();
    list_.passes.push_back({alpha, size32(list_.batches), 0});
}

inline void Batcher::add_quad(const AtlasTile& tile, const Placed& placed, Color color, BlendOp blend_op) {
    glm::vec2 from = tile.uv_min;
    glm::vec2 to = tile.uv_max;
    if (tile.filtering == Filtering::linear) {
        const glm::vec2 shift = tie_break_in_uv(to - from, placed.across(), placed.down());
        from += shift;
        to += shift;
    }
    const Vec2 first = placed.corner + half_view_;
    const Vec2 second = first + placed.across();
    const Vec2 down = placed.down();
    new_quad(blend_op) = {{first, second, second + down, first + down}, from, to, color, tile.page};
}

inline void Batcher::add_tiles(std::span<const AtlasTile> tiles, const Placed& placed, Color color,
                               BlendOp blend_op) {
    if (tiles.size() == 1 && longer_side(placed.extent) <= longest_uncropped) {
        add_quad(tiles.front(), placed, color, blend_op);
    } else {
        for (const AtlasTile& tile : tiles) add_cropped(tile, placed, color, blend_op);
    }
}

bool Batcher::add_any(ImageId image, const Pose& pose, const Paint& paint) {
    Placed placed{mapping_(pose.position), turn(pose.axis, mapping_.axis), pose.extent * mapping_.scale};
    const Vec2 across = placed.across();
    const Vec2 down = placed.down();
    placed.corner -= across * pose.origin.x + down * pose.origin.y;

    // Written so that a sprite whose arithmetic overflowed fails too.
    const Vec2 middle = placed.corner + (across + down) * 0.5;
    const Vec2 gap = magnitudes(middle) - (magnitudes(across) + magnitudes(down)) * 0.5;
    const bool in_view = gap.x < half_view_.x && gap.y < half_view_.y;
    if (!in_view || placed.extent.x * placed.extent.y == 0) return false;

    const AtlasTile* tile = atlas_.only_tile(image);
    if (tile == nullptr || paint.flash.a != 0 || longer_side(placed.extent) > longest_uncropped) {
        add_unusual(image, placed, paint);
    } else if (const VertexColors colors{paint}; colors.shows) {
        add_quad(*tile, placed, colors.own, colors.blend_op);
    }
    return true;
}

// Apart, so that a plain sprite pays for no flash, mipmap or cropping.
void Batcher::add_unusual(ImageId image, const Placed& placed, const Paint& paint) {
    const VertexColors colors{paint};
    if (colors.shows)
        add_tiles(atlas_.tiles(image, Variant::colors, placed.extent), placed, colors.own, colors.blend_op);
    if (colors.flashes)
        add_tiles(atlas_.tiles(image, Variant::silhouette, placed.extent), placed, colors.flash,
                  colors.blend_op);
}

// Cuts along the quad's own axes, so that what is left is still a rectangle.
void Batcher::add_cropped(const AtlasTile& tile, const Placed& placed, Color color, BlendOp blend_op) {
    const Vec2 axis = magnitudes(placed.axis);
    const Vec2 reach = Vec2{dot(half_view_, axis), dot(half_view_, {axis.y, axis.x})} + 1.0;
    const Vec2 corner = turn_back(placed.corner, placed.axis);
    const Vec2 from = corner + tile.part.min * placed.extent;
    const Vec2 to = corner + tile.part.max * placed.extent;
    const Cut x{from.x, to.x, reach.x};
    const Cut y{from.y, to.y, reach.y};
    const bool shows = std::abs(x.length * y.length) > 0;
    if (!shows) return;

    const Vec2 uv_size = tile.uv_max - tile.uv_min;
    AtlasTile cropped = tile;
    cropped.uv_min = Vec2{tile.uv_min} + uv_size * Vec2{x.first_share, y.first_share};
    cropped.uv_max = Vec2{tile.uv_min} + uv_size * Vec2{x.last_share, y.last_share};
    add_quad(cropped, {turn({x.start, y.start}, placed.axis), placed.axis, {x.length, y.length}}, color,
             blend_op);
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
