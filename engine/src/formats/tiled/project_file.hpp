#pragma once

#include <filesystem>
#include <vector>

namespace strata::detail::tiled {

// The nearest .tiled-project that a map belongs to: one beside it, or one in a folder above it, unless that
// lists only other folders, all of which exist. There are several if their claims on it are equal.
std::vector<std::filesystem::path> find_project_files(const std::filesystem::path& map);

}  // namespace strata::detail::tiled
