#pragma once

#include <filesystem>
#include <string>

namespace strata::detail {

// In UTF-8, for messages and for SDL. `path.string()` would use the code page on Windows.
inline std::string path_text(const std::filesystem::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

}  // namespace strata::detail
