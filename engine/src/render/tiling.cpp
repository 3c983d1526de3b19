#include "render/tiling.hpp"

namespace strata::detail {
namespace {

constexpr int least_block_texels = 64;
constexpr double least_block_pixels = 16;

// Along one axis: the blocks of copies that are in view.
struct Blocks {
    double start = 0, length = 0;
    int count = 1;

    double edge(int index) const { return start + index * length; }
};

// Also chooses the rendition's halvings and repeats on that axis.
Blocks plan(const Sketch& sketch, int axis, bool mipmaps, const Rect& area, const Rect& tile,
            Rendition& rendition) {
    const double length = tile.size()[axis];
    const double pixels = length * sketch.scale()[axis];
    const auto copies_in_block = [&] { return (least_block_texels - 1) / rendition.cell()[axis] + 1; };
    // A rounding error must not make a lone row of copies filter its bottom into its top.
    const double overhang = std::max(tile.min[axis] - area.min[axis], area.max[axis] - tile.max[axis]);
    const bool repeats = overhang > length * 1e-9;
    if (mipmaps || (repeats && pixels * copies_in_block() < least_block_pixels)) {
        rendition.halvings[axis] = halvings_for(rendition.size[axis], pixels);
    }
    if (!repeats) return {tile.min[axis], length};

    const double from = std::max(area.min[axis], sketch.visible().min[axis]);
    const double to = std::min(area.max[axis], sketch.visible().max[axis]);
    if (rendition.cell()[axis] == 1) return {from, to - from};  // it is the same all the way

    rendition.repeats[axis] = copies_in_block();
    const double block = length * rendition.repeats[axis];
    const double into_block = std::fmod(from - tile.min[axis], block);
    const double start = from - (into_block < 0 ? into_block + block : into_block);
    // So far out that doubles no longer tell pixels apart, the count could be anything.
    const double count = std::ceil((to - start) / block);
    return {start, block, count < 4096 ? static_cast<int>(count) : 0};
}

}  // namespace

void draw_tiled(Sketch& sketch, ImageId image, Rendition part, const Rect& area, const Rect& tile,
                Color tint) {
    if (!area.overlaps(sketch.visible()) || tile.min.x == tile.max.x || tile.min.y == tile.max.y) return;
    const bool mipmaps = sketch.images().mipmaps(image);
    const Blocks columns = plan(sketch, 0, mipmaps, area, tile, part);
    const Blocks rows = plan(sketch, 1, mipmaps, area, tile, part);
    for (int y = 0; y < rows.count; ++y) {
        for (int x = 0; x < columns.count; ++x) {
            const Rect block{{columns.edge(x), rows.edge(y)}, {columns.edge(x + 1), rows.edge(y + 1)}};
            sketch.image(image, part, {.rect = block, .clip = &area}, tint);
        }
    }
}

}  // namespace strata::detail
