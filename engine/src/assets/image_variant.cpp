#include "assets/image_variant.hpp"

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

}  // namespace

int halvings_for(int texels, double pixels) {
    const double ratio = texels * std::numbers::sqrt2 / pixels;
    if (!(ratio >= 2)) return 0;
    const auto most = static_cast<int>(std::bit_width(static_cast<unsigned>(texels - 1)));
    const auto whole_ratio = static_cast<unsigned>(std::min(ratio, 2.0 * max_image_side));
    return std::min(most, static_cast<int>(std::bit_width(whole_ratio)) - 1);
}

void reduce(const ImageStore& images, ImageId image, const ImageVariant& variant_image, Bitmap& out) {
    using Sum = glm::vec<4, std::int64_t>;
    out.resize(variant_image.cell());
    const std::int64_t total = std::int64_t{variant_image.size.x} * variant_image.size.y * 255;
    for (int y = 0; y < out.size.y; ++y) {
        for (int x = 0; x < out.size.x; ++x) {
            Sum sum{total / 2};
            each_covered(y, out.size.y, variant_image.size.y, [&](int row, std::int64_t height) {
                const Color* pixels =
                    images.row(image, variant_image.corner.y + row).data() + variant_image.corner.x;
                each_covered(x, out.size.x, variant_image.size.x, [&](int column, std::int64_t width) {
                    const Color color = pixels[column];
                    sum += Sum{color.r, color.g, color.b, 255} * (width * height * color.a);
                });
            });
            const glm::vec<4, std::uint8_t> mean{sum / total};
            out.row(y)[x] = {mean.r, mean.g, mean.b, mean.a};
        }
    }
}

}  // namespace strata::detail
