// Files that editors write, and the paths, numbers and colours that are written in them.
#pragma once

#include "base/files.hpp"
#include "base/parse_number.hpp"

#include <strata/color.hpp>
#include <strata/error.hpp>

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace strata::detail {

inline constexpr std::uintmax_t max_source_file_bytes = std::uintmax_t{1} << 30;
// How deep JSON values or XML elements may lie in each other.
inline constexpr std::size_t max_source_nesting = 256;
// How many JSON values, or XML tags and attributes, a file may have. Each takes far more memory than text.
inline constexpr std::size_t max_source_values = std::size_t{1} << 25;

// The bytes of a file. Throws `not_found`, `bad_file` or `limit_exceeded`, naming it.
std::string read_source_file(const std::filesystem::path& path,
                             std::uintmax_t max_bytes = max_source_file_bytes);

// Whether an error is about a limit on a whole file, and so names that file already.
bool is_limit_of(const std::filesystem::path& file, const Error& error);

// "line 3, column 14", for an offset into a text.
std::string line_and_column(std::string_view text, std::size_t offset);

// Major, minor and patch.
using Version = std::array<int, 3>;
// "1.10" or "1.10.2", with anything after it.
std::optional<Version> parse_version(std::string_view text);

// RRGGBB or AARRGGBB, with or without a '#'.
std::optional<Color> parse_hex_color(std::string_view text);

}  // namespace strata::detail
