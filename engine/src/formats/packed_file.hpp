// What save files and replay files share: a header, zstd and a checksum. docs/reference/file-formats.md
// describes it.
#pragma once

#include <strata/formats/save_header.hpp>

#include <cstddef>
#include <filesystem>
#include <span>
#include <vector>

namespace strata::detail {

// Writing throws `limit_exceeded` or `platform`, and reading `not_found`, `bad_file` or `limit_exceeded`,
// naming the file. A null engine stands for the functions that take none, which write nothing while a replay
// plays.

// Also throws `invalid_argument` for a bad header.
void write_save_file(Engine* engine, const std::filesystem::path& path, std::span<const std::byte> snapshot,
                     const SaveHeader& header);
std::vector<std::byte> read_save_file(Engine* engine, const std::filesystem::path& path);

void write_replay_file(const std::filesystem::path& path, std::span<const std::byte> recording);
std::vector<std::byte> read_replay_file(const std::filesystem::path& path);

}  // namespace strata::detail
