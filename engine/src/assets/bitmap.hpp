// Pixels in memory, and the limits on their number.
#pragma once

#include <strata/color.hpp>
#include <strata/image_def.hpp>
#include <strata/math.hpp>

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace strata::detail {

inline constexpr std::int64_t max_image_side = 16384;
inline constexpr std::int64_t max_image_pixels = std::int64_t{8192} * 8192;

// Throws `limit_exceeded` if the image called `what` would be too large.
void check_image_limits(std::int64_t width, std::int64_t height, std::string_view what);

// Subtracts rather than adds, so that no argument can overflow.
inline bool lies_inside(glm::ivec2 corner, glm::ivec2 size, glm::ivec2 whole) {
    return corner.x >= 0 && corner.y >= 0 && size.x <= whole.x - corner.x && size.y <= whole.y - corner.y;
}
// Throws `invalid_argument` unless a region has a size and lies inside an image.
void check_region(glm::ivec2 corner, glm::ivec2 size, glm::ivec2 whole);

inline std::size_t pixel_count(glm::ivec2 size) {
    return static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y);
}

// Rows of pixels from the top, with no padding.
struct Bitmap {
    glm::ivec2 size{};
    std::vector<Color> pixels;

    // Keeps its memory, and leaves the pixels meaningless.
    void resize(glm::ivec2 to) {
        pixels.resize(pixel_count(to));
        size = to;
    }

    Color* row(int y) { return pixels.data() + pixel_count({size.x, y}); }
    const Color* row(int y) const { return pixels.data() + pixel_count({size.x, y}); }
    int pitch() const { return size.x * static_cast<int>(sizeof(Color)); }

    bool operator==(const Bitmap&) const = default;
};

// Of its size, its pixels and the options. Saves hold it.
std::uint64_t digest_of(const Bitmap& bitmap, const ImageDef& def);

// With all the work done that needs no engine.
struct DecodedImage {
    DecodedImage() = default;
    DecodedImage(Bitmap pixels, const ImageDef& its_def)
        : bitmap(std::move(pixels)), def(its_def), digest(digest_of(bitmap, def)) {}

    Bitmap bitmap;
    ImageDef def;
    std::uint64_t digest = 0;
};

}  // namespace strata::detail
