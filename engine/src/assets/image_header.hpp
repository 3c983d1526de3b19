// What an image file says about itself, read without decoding it.
//
// SDL_image allocates whatever size a file claims, and fills in a cut-off JPEG or GIF without complaint.
#pragma once

#include <strata/color.hpp>
#include <strata/math.hpp>

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace strata::detail {

struct ImageHeader {
    const char* format = "";  // as SDL_image names it
    glm::ivec2 size{};
    glm::ivec2 frame_corner{};   // a GIF's first frame may cover only part of the picture
    std::optional<Color> key{};  // the one transparent colour of a grey or RGB PNG
    int orientation = 1;         // as EXIF numbers the ways to turn the stored pixels upright

    glm::ivec2 upright_size() const { return orientation > 4 ? glm::ivec2{size.y, size.x} : size; }
};

// Throws `bad_file` or `limit_exceeded`, in a message that starts with `what`.
ImageHeader inspect_image(std::string_view file, const std::filesystem::path& path, std::string_view what);

// Takes from an inspected file what SDL_image 2.6 must not see. It garbles a grey PNG that has a colour key,
// and unpacks a PNG's comments, which may come to gigabytes.
void drop_harmful_chunks(std::string& file, const ImageHeader& header);

}  // namespace strata::detail
