// Names for paths that hold on every machine, for recordings.
#pragma once

#include <filesystem>
#include <string>

namespace strata::detail {

// Says that a folder is at another place on each machine. Any thread may call either function.
void name_folder(const std::filesystem::path& folder, std::string name);

// Normal, in UTF-8 and with forward slashes. It starts with the name of the innermost named folder, if any.
std::string portable_path(const std::filesystem::path& path);

}  // namespace strata::detail
