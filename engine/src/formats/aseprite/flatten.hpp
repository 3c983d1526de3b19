// From the layers of a sprite to the pictures of its frames.
#pragma once

#include "assets/bitmap.hpp"
#include "formats/aseprite/sprite.hpp"

#include <strata/function_ref.hpp>

namespace strata::detail::aseprite {

// Of all frames that differ, and of the groups that are being painted at one time.
inline constexpr std::uint64_t max_canvas_pixels = std::uint64_t{1} << 28;
// Of the cels and composed groups in all frames.
inline constexpr std::uint64_t max_painted_pixels = std::uint64_t{1} << 30;

// Calls `take` with each frame in turn, but for those that have the same cels as an earlier one. Returns
// which of these pictures each frame shows. Throws `limit_exceeded` before it paints any, or `bad_file`.
std::vector<std::size_t> flatten(const Sprite& sprite, FunctionRef<void(const Bitmap&)> take);

}  // namespace strata::detail::aseprite
