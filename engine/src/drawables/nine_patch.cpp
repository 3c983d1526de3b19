#include "base/check.hpp"
#include "geometry/vector.hpp"

#include <strata/archive.hpp>
#include <strata/canvas.hpp>
#include <strata/nine_patch.hpp>

#include <algorithm>
#include <array>

namespace strata {

using namespace detail;

namespace {

// The edges of the three columns (x) and rows (y).
using Cuts = std::array<Vec2, 4>;

Rect patch_part(const Cuts& cuts, std::size_t column, std::size_t row) {
    return {{cuts[column].x, cuts[row].y}, {cuts[column + 1].x, cuts[row + 1].y}};
}

}  // namespace

NinePatch::NinePatch(const NinePatchDef& def) {
    const ApiCall call;
    set_borders(def.borders);
    set_edges(def.edges);
    set_center(def.center);
    set_scale(def.scale);
}

void NinePatch::set_borders(Borders borders) {
    not_negative(std::min({borders.left, borders.top, borders.right, borders.bottom}),
                 "a nine-patch's border");
    def_.borders = borders;
}

void NinePatch::set_edges(PatchFill fill) {
    def_.edges = known(fill, PatchFill::tile, "the fill of a nine-patch's edges");
}

void NinePatch::set_center(PatchFill fill) {
    def_.center = known(fill, PatchFill::tile, "the fill of a nine-patch's centre");
}

void NinePatch::set_scale(double scale) {
    def_.scale = positive(scale, "a nine-patch's scale");
}

void NinePatch::draw(Canvas& canvas) const {
    draw(canvas, canvas.image(), {{0, 0}, canvas.size()});
}

void NinePatch::draw(Canvas& canvas, const Image& image, const Rect& box) const {
    if (!image) return;
    const Vec2 whole{image.size()};
    const Vec2 size = box.size();
    Vec2 before{def_.borders.left, def_.borders.top};
    Vec2 after{def_.borders.right, def_.borders.bottom};
    double scale = def_.scale;
    for (int axis = 0; axis < 2; ++axis) {
        before[axis] = std::min(before[axis], whole[axis]);
        after[axis] = std::min(after[axis], whole[axis] - before[axis]);
        const double both = before[axis] + after[axis];
        if (both * scale > size[axis]) scale = size[axis] / both;
    }
    const Cuts source{Vec2{}, before, whole - after, whole};
    Cuts target{box.min, box.min + before * scale, box.max - after * scale, box.max};
    // Shrunken borders meet, and rounding must not make them cross.
    target[1] = lower(target[1], target[2]);

    for (std::size_t row = 0; row < 3; ++row) {
        for (std::size_t column = 0; column < 3; ++column) {
            const Rect area = patch_part(target, column, row);
            if (area.min.x >= area.max.x || area.min.y >= area.max.y) continue;
            const Rect part = patch_part(source, column, row);
            Rect tile = area;
            if ((row == 1 && column == 1 ? def_.center : def_.edges) == PatchFill::tile) {
                if (column == 1) tile.max.x = tile.min.x + part.size().x * scale;
                if (row == 1) tile.max.y = tile.min.y + part.size().y * scale;
            }
            canvas.tile_image(image, area, tile, {.part = part});
        }
    }
}

void NinePatch::fields(Archive& archive) {
    archive("left", def_.borders.left);
    archive("top", def_.borders.top);
    archive("right", def_.borders.right);
    archive("bottom", def_.borders.bottom);
    archive("edges", def_.edges);
    archive("center", def_.center);
    archive("scale", def_.scale);
    if (archive.loading()) *this = NinePatch(def_);
}

}  // namespace strata
