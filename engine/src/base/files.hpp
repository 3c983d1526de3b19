// Paths, and reading a whole file.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

namespace strata::detail {

inline constexpr std::uintmax_t mebibyte = 1 << 20;

// In UTF-8, for messages and for SDL. `path.string()` would use the code page on Windows.
std::string path_text(const std::filesystem::path& path);

// MinGW's library takes \\server\share for a folder of the current drive, and its `absolute`, `canonical` and
// `lexically_normal` turn it into one. Never true where the library knows such paths.
bool is_misread_share(const std::filesystem::path& path);

// These three leave a network path on its network.
std::filesystem::path normal_path(const std::filesystem::path& path);
// Absolute and normal. Links are not followed.
std::filesystem::path full_path(const std::filesystem::path& path);
// Absolute, with links followed as far as the path exists.
std::filesystem::path real_path(const std::filesystem::path& path);

// Throws `not_found`, `bad_file` or `limit_exceeded`, in a message that starts with `what`.
std::string read_bytes(const std::filesystem::path& path, const std::string& what, std::uintmax_t max_bytes);

}  // namespace strata::detail
