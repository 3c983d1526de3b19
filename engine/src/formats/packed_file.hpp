// What save files and replay files share: a header, zstd and a checksum. docs/reference/file-formats.md
// describes it.
#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <vector>

namespace strata::detail {

enum class PackedKind { save, replay };

// Throws `limit_exceeded` or `platform`, naming the file.
void write_packed_file(const std::filesystem::path& path, PackedKind kind,
                       std::span<const std::byte> contents);

// Throws `not_found`, `bad_file` or `limit_exceeded`, naming the file.
std::vector<std::byte> read_packed_file(const std::filesystem::path& path, PackedKind kind);

}  // namespace strata::detail
