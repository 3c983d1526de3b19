// Reading a whole file.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace strata::detail {

// Throws `not_found`, `bad_file` or `limit_exceeded`, in a message that starts with `what`.
std::vector<std::uint8_t> read_bytes(const std::filesystem::path& path, const std::string& what,
                                     std::uintmax_t max_mebibytes);

}  // namespace strata::detail
