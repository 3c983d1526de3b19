#include "render/tiling.hpp"

namespace strata::detail {
namespace {

constexpr int least_block_texels = 64;
constexpr double least_block_pixels = 16, least_single_pixels = 4;

// Along one axis: the blocks of copies that are in view.
struct Blocks {
    double start = 0, length = 0;
    int count = 1;

    double edge(int index) const { return start + index * length; }
};

// Also chooses the variant's halvings and repeats on that axis.
Blocks plan(const CanvasBatcher& canvas_batcher, int axis, ImageId image, const Rect& area, const Rect& tile,
            ImageVariant& variant_image) {
    const double length = tile.size()[axis];
    const double pixels = length * canvas_batcher.scale()[axis];
    const bool mipmaps = canvas_batcher.images().mipmaps(image),
               singly = canvas_batcher.repeats_singly(image);
    const auto copies_in_block = [&] { return (least_block_texels - 1) / variant_image.cell()[axis] + 1; };
    // A rounding error must not make a lone row of copies filter its bottom into its top.
    const double overhang = std::max(tile.min[axis] - area.min[axis], area.max[axis] - tile.max[axis]);
    const bool repeats = overhang > length * 1e-9;
    if (mipmaps || (repeats && !singly && pixels * copies_in_block() < least_block_pixels)) {
        variant_image.halvings[axis] = halvings_for(variant_image.size[axis], pixels);
    }
    if (!repeats) return {tile.min[axis], length};

    const double from = std::max(area.min[axis], canvas_batcher.visible().min[axis]);
    const double to = std::min(area.max[axis], canvas_batcher.visible().max[axis]);
    if (variant_image.cell()[axis] == 1) return {from, to - from};  // it is the same all the way

    variant_image.repeats[axis] = singly ? 1 : copies_in_block();
    // Single copies that are too small to make out are drawn larger, so that their number stays bounded.
    const double block =
        length * (singly ? std::ceil(least_single_pixels / pixels) : variant_image.repeats[axis]);
    const double into_block = std::fmod(from - tile.min[axis], block);
    const double start = from - (into_block < 0 ? into_block + block : into_block);
    // So far out that doubles no longer tell pixels apart, the count could be anything.
    const double count = std::ceil((to - start) / block);
    return {start, block, count < 4096 ? static_cast<int>(count) : 0};
}

}  // namespace

void draw_tiled(CanvasBatcher& canvas_batcher, ImageId image, ImageVariant part, const Rect& area,
                const Rect& tile, Color tint) {
    if (!area.overlaps(canvas_batcher.visible()) || tile.min.x == tile.max.x || tile.min.y == tile.max.y)
        return;
    const Blocks columns = plan(canvas_batcher, 0, image, area, tile, part);
    const Blocks rows = plan(canvas_batcher, 1, image, area, tile, part);
    for (int y = 0; y < rows.count; ++y) {
        for (int x = 0; x < columns.count; ++x) {
            const Rect block{{columns.edge(x), rows.edge(y)}, {columns.edge(x + 1), rows.edge(y + 1)}};
            canvas_batcher.image(image, part, {.rect = block, .clip = &area}, tint);
        }
    }
}

}  // namespace strata::detail
