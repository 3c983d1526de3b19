#include "assets/image_variant.hpp"

#include "assets/premultiplied.hpp"

#include <glm/vec4.hpp>

#include <algorithm>
#include <bit>
#include <numbers>

namespace strata::detail {
namespace {

// Calls `fn(pixel, weight)` for the pixels under one of `texels`. The weights add up to `pixels`.
template <class Fn> void each_covered(int texel, int texels, int pixels, const Fn& fn) {
    const int from = texel * pixels;
    const int to = from + pixels;
    for (int pixel = from / texels; pixel * texels < to; ++pixel) {
        fn(pixel, std::min(to, (pixel + 1) * texels) - std::max(from, pixel * texels));
    }
}

// Which texel of a cell lies at a place in a variant or in its border.
int in_cell(int at, int cell, int repeats) {
    return repeats == 0 ? std::clamp(at, 0, cell - 1) : (at + cell) % cell;
}

// A part of one premultiplied cell. Each texel is the mean of exactly the area that it stands for, so odd
// sizes lose no row, and what is transparent lends no colour.
Bitmap reduce(const ImageStore& images, ImageId image, const ImageVariant& variant_image,
              const PixelBox& part) {
    using Sum = glm::vec<4, std::int64_t>;
    const glm::ivec2 cell = variant_image.cell();
    const std::int64_t total = std::int64_t{variant_image.size.x} * variant_image.size.y * 255;
    Bitmap out;
    out.resize(part.size());
    for (int y = part.first.y; y < part.end.y; ++y) {
        for (int x = part.first.x; x < part.end.x; ++x) {
            Sum sum{total / 2};
            each_covered(y, cell.y, variant_image.size.y, [&](int row, std::int64_t height) {
                const Color* pixels =
                    images.row(image, variant_image.corner.y + row).data() + variant_image.corner.x;
                each_covered(x, cell.x, variant_image.size.x, [&](int column, std::int64_t width) {
                    const Color color = pixels[column];
                    sum += Sum{color.r, color.g, color.b, 255} * (width * height * color.a);
                });
            });
            const glm::vec<4, std::uint8_t> mean{sum / total};
            out.row(y - part.first.y)[x - part.first.x] = {mean.r, mean.g, mean.b, mean.a};
        }
    }
    return out;
}

}  // namespace

int halvings_for(int texels, double pixels) {
    const double ratio = texels * std::numbers::sqrt2 / pixels;
    if (!(ratio >= 2)) return 0;
    const auto most = static_cast<int>(std::bit_width(static_cast<unsigned>(texels - 1)));
    const auto whole_ratio = static_cast<unsigned>(std::min(ratio, 2.0 * max_image_side));
    return std::min(most, static_cast<int>(std::bit_width(whole_ratio)) - 1);
}

PixelBox ImageVariant::texels_over(const PixelBox& pixels) const {
    const PixelBox part = PixelBox{pixels.first - corner, pixels.end - corner}.within({{0, 0}, size});
    if (part.empty()) return {};
    PixelBox over{part.first * cell() / size, (part.end * cell() - 1) / size + 1};
    for (int axis = 0; axis < 2; ++axis) {
        if (repeats[axis] > 0 || over.first[axis] == 0) over.first[axis] = -1;
        if (repeats[axis] > 0 || over.end[axis] == cell()[axis]) over.end[axis] = texels()[axis] + 1;
    }
    return over;
}

void copy_texels(const ImageStore& images, ImageId image, Variant variant, const ImageVariant& variant_image,
                 const PixelBox& texels, Bitmap& out) {
    const glm::ivec2 cell = variant_image.cell();
    const bool is_reduced = variant_image.reduced();
    PixelBox needed{glm::clamp(texels.first, {0, 0}, cell - 1), glm::clamp(texels.end, {1, 1}, cell)};
    for (int axis = 0; axis < 2; ++axis) {
        if (variant_image.repeats[axis] == 0) continue;
        needed.first[axis] = 0;
        needed.end[axis] = cell[axis];
    }
    const Bitmap reduced = is_reduced ? reduce(images, image, variant_image, needed) : Bitmap{};
    const int left = is_reduced ? -needed.first.x : variant_image.corner.x;

    out.resize(texels.size());
    for (int y = 0; y < out.size.y; ++y) {
        const int row = in_cell(texels.first.y + y, cell.y, variant_image.repeats.y);
        const Color* from = is_reduced ? reduced.row(row - needed.first.y)
                                       : images.row(image, variant_image.corner.y + row).data();
        Color* to = out.row(y);
        for (int x = 0; x < out.size.x; ++x) {
            const Color color = from[left + in_cell(texels.first.x + x, cell.x, variant_image.repeats.x)];
            if (variant == Variant::silhouette) {
                to[x] = with_alpha({}, color.a);
            } else {
                to[x] = is_reduced ? color : premultiplied(color);
            }
        }
    }
}

void turn_into_normals(const ImageStore& images, ImageId image, ImageVariant variant_image,
                       const PixelBox& texels, Bitmap& colors) {
    const ImageStore::Normals normals = image == none ? ImageStore::Normals{} : images.normals(image);
    Bitmap map;
    variant_image.corner += normals.corner;
    if (normals.map != none) copy_texels(images, normals.map, Variant::colors, variant_image, texels, map);
    for (std::size_t at = 0; at < colors.pixels.size(); ++at) {
        const bool is_flat = map.pixels.empty() || map.pixels[at].a == 0;
        colors.pixels[at] = with_alpha(is_flat ? flat_normal : straight(map.pixels[at]), colors.pixels[at].a);
    }
}

}  // namespace strata::detail
