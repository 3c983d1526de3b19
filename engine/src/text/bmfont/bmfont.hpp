// Fonts from BMFont's files, for `load_font`.
#pragma once

#include <strata/font.hpp>

#include <filesystem>

namespace strata::detail {

// By its first bytes, or else by its name. It throws as `read_bytes` does.
bool is_bmfont(const std::filesystem::path& path);

// Throws `not_found`, `bad_file` or `limit_exceeded`.
std::unique_ptr<Font> make_bmfont(Engine& engine, const std::filesystem::path& path, Filtering filtering,
                                  bool kerning);

}  // namespace strata::detail
