// Pictures at another size, for cursors, icons and thumbnails.
#pragma once

#include "assets/bitmap.hpp"
#include "base/ids.hpp"

#include <strata/image.hpp>
#include <strata/thumbnail.hpp>

namespace strata::detail {

// Both throw `invalid_argument` unless it is an image of that engine, and no target.
ImageId require_pixels(Engine& engine, const Image& image);
void copy_pixels(Engine& engine, const Image& image, Bitmap& out);

// `size` times `scale`, or less if a side would be over `longest`. No side is under 1.
glm::ivec2 scaled_within(glm::ivec2 size, double scale, int longest);
// A picture that shrinks is always smoothed. Transparent pixels lend no colour to their neighbours.
Bitmap resampled(const Bitmap& picture, glm::ivec2 size, Filtering filtering);

// Each pixel is the mean of those that it covers. Black for an empty picture.
Thumbnail thumbnail_of(const Bitmap& picture, glm::ivec2 size);

}  // namespace strata::detail
