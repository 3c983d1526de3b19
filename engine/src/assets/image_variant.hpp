// The copies of an image that an atlas can make: a part of it, smaller, repeated, or only its outline.
#pragma once

#include "assets/image_store.hpp"

namespace strata::detail {

enum class Variant : std::uint8_t {
    colors,
    silhouette,  // white, with the image's alpha
};

inline constexpr Color flat_normal{128, 128, 255};

struct ImageVariant {
    glm::ivec2 corner{}, size{};  // the part of the image
    glm::ivec2 halvings{};        // how often each side is halved, rounding up
    // How many copies lie side by side. From 1 up, filtering wraps around the ends; at 0, one copy does not.
    glm::ivec2 repeats{};

    bool reduced() const { return halvings != glm::ivec2{0}; }
    // The texels of one copy, and of all.
    glm::ivec2 cell() const { return ((size - 1) >> halvings) + 1; }
    glm::ivec2 texels() const { return cell() * glm::ivec2{std::max(repeats.x, 1), std::max(repeats.y, 1)}; }
    // The texels, of its border too, that depend on these pixels of the image.
    PixelBox texels_over(const PixelBox& pixels) const;

    bool operator==(const ImageVariant&) const = default;
};

// The halvings that bring a side's texels nearest to the pixels that it covers.
int halvings_for(int texels, double pixels);

// Fills `out` with premultiplied texels, which may reach one past each of the variant's edges.
void copy_texels(const ImageStore& images, ImageId image, Variant variant, const ImageVariant& variant_image,
                 const PixelBox& texels, Bitmap& out);

// Replaces the colours of those texels by their normals, which are flat where there is no map or no image.
// Red and green are as in a map, and are multiplied by the colour's alpha.
void turn_into_normals(const ImageStore& images, ImageId image, ImageVariant variant_image,
                       const PixelBox& texels, Bitmap& colors);

}  // namespace strata::detail
