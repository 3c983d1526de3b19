// MinGW's library takes \\server\share for a folder of the current drive, and its `absolute`, `canonical` and
// `lexically_normal` turn it into one. These leave a network path on its network.
#pragma once

#include <filesystem>

namespace strata::detail {

// Never true where the library knows such paths, which it then calls absolute.
inline bool is_misread_share(const std::filesystem::path& path) {
    const auto& text = path.native();
    const auto separates = [](auto letter) { return letter == '/' || letter == '\\'; };
    return path.has_root_directory() && !path.is_absolute() && text.size() > 2 && separates(text[0]) &&
           separates(text[1]);
}

inline std::filesystem::path normal_path(const std::filesystem::path& path) {
    if (!is_misread_share(path)) return path.lexically_normal();
    return std::filesystem::path("\\").concat(path.lexically_normal().native());
}

// Absolute and normal. Links are not followed.
inline std::filesystem::path full_path(const std::filesystem::path& path) {
    return normal_path(is_misread_share(path) ? path : std::filesystem::absolute(path));
}

// Absolute, with links followed as far as the path exists.
inline std::filesystem::path real_path(const std::filesystem::path& path) {
    const std::filesystem::path whole = is_misread_share(path) ? path : std::filesystem::absolute(path);
    return is_misread_share(whole) ? normal_path(whole) : std::filesystem::weakly_canonical(whole);
}

}  // namespace strata::detail
