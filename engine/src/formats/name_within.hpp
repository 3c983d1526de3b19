#pragma once

#include <filesystem>
#include <string>

namespace strata::detail {

// What saves call something that lies in a file, or is made from it: "file#part".
std::filesystem::path name_within(std::filesystem::path file, std::string part);

}  // namespace strata::detail
