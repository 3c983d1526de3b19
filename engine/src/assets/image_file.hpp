// Image files. Every error names the file and the cause.
#pragma once

#include "assets/bitmap.hpp"

#include <filesystem>

namespace strata::detail {

// Reads a PNG, JPEG, BMP or GIF, whatever its name, or a .tga file. Throws `not_found`, `bad_file` or
// `limit_exceeded`.
Bitmap read_image(const std::filesystem::path& path);
// The same, but decodes nothing.
glm::ivec2 read_image_size(const std::filesystem::path& path);

// For code that may call SDL on the background thread, where SDL would leave its last error's memory behind.
void clean_up_after_sdl();

// Writes as `replace_file` does. Throws `platform`.
void write_png(const std::filesystem::path& path, const Bitmap& bitmap);

}  // namespace strata::detail
