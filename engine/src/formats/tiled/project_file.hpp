#pragma once

#include "formats/shared_reads.hpp"

#include <filesystem>
#include <vector>

namespace strata::detail::tiled {

// The nearest .tiled-project that a map belongs to: one beside it, or one in a folder above it, unless that
// lists only other folders, all of which exist. There are several if their claims on it are equal.
std::vector<std::filesystem::path> find_project_files(const std::filesystem::path& map, SharedReads& shared);
// The same for maps whose classes come from the same projects. It does not mind a broken one.
std::string project_key(const std::filesystem::path& map, SharedReads& shared);

}  // namespace strata::detail::tiled
