// Paths, and reading a whole file.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace strata::detail {

inline constexpr std::uintmax_t mebibyte = 1 << 20;

// In UTF-8, for messages and for SDL. `path.string()` would use the code page on Windows.
std::string path_text(const std::filesystem::path& path);

// With its dot, in lower case.
std::string lower_extension(const std::filesystem::path& path);

// MinGW's library takes \\server\share for a folder of the current drive, and its `absolute`, `canonical` and
// `lexically_normal` turn it into one. Never true where the library knows such paths.
bool is_misread_share(const std::filesystem::path& path);

// These three leave a network path on its network.
std::filesystem::path normal_path(const std::filesystem::path& path);
// Absolute and normal. Links are not followed.
std::filesystem::path full_path(const std::filesystem::path& path);
// Absolute, with links followed as far as the path exists.
std::filesystem::path real_path(const std::filesystem::path& path);

// A path as it is written in a file: UTF-8, with either kind of slash, and relative to that file.
std::filesystem::path resolve_path(const std::filesystem::path& file, std::string_view written);

// Opens the file once, so one that is replaced meanwhile gives its old bytes or its new ones. Throws
// `not_found`, `bad_file` or `limit_exceeded`, in a message that starts with `what`.
std::string read_bytes(const std::filesystem::path& path, const std::string& what, std::uintmax_t max_bytes);

// A part of a file, or what there is of that. It throws as `read_bytes` does.
std::string read_range(const std::filesystem::path& path, const std::string& what, std::uintmax_t start,
                       std::size_t size);

// How long the start of a file is, as far as its first bytes tell. It is asked until it wants no more.
using StartSize = std::size_t (*)(std::string_view first_bytes);
// Reads only that, or all of a shorter file. It opens the file once, and throws as `read_bytes` does.
std::string read_start(const std::filesystem::path& path, const std::string& what, StartSize size);
// The same, of a file in memory.
std::string_view start_of(std::string_view whole, StartSize size);

}  // namespace strata::detail
