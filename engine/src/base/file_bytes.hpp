// Reading a whole file.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

namespace strata::detail {

inline constexpr std::uintmax_t mebibyte = 1 << 20;

// Throws `not_found`, `bad_file` or `limit_exceeded`, in a message that starts with `what`.
std::string read_bytes(const std::filesystem::path& path, const std::string& what, std::uintmax_t max_bytes);

}  // namespace strata::detail
