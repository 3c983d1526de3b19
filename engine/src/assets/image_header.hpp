// What an image file says about itself, read without decoding it.
//
// SDL_image allocates whatever size a file claims, and fills in a cut-off JPEG or GIF without complaint.
#pragma once

#include <strata/color.hpp>
#include <strata/math.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace strata::detail {

// The one transparent colour of a grey or RGB PNG, and the bytes of the chunk that names it.
struct ColorKey {
    Color color;
    std::ptrdiff_t chunk_start, chunk_end;
};

struct ImageHeader {
    const char* format = "";  // as SDL_image names it
    glm::ivec2 size{};
    glm::ivec2 frame_corner{};  // a GIF's first frame may cover only part of the picture
    std::optional<ColorKey> key{};
};

// Throws `bad_file` or `limit_exceeded`, in a message that starts with `what`.
ImageHeader inspect_image(std::span<const std::uint8_t> file, std::string_view what);

}  // namespace strata::detail
