#include "base/files.hpp"

#include "base/check.hpp"

#include <cerrno>
#include <fstream>
#include <system_error>

namespace strata::detail {

bool is_misread_share(const std::filesystem::path& path) {
    const auto& text = path.native();
    const auto separates = [](auto letter) { return letter == '/' || letter == '\\'; };
    return path.has_root_directory() && !path.is_absolute() && text.size() > 2 && separates(text[0]) &&
           separates(text[1]);
}

std::string path_text(const std::filesystem::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

std::filesystem::path normal_path(const std::filesystem::path& path) {
    if (!is_misread_share(path)) return path.lexically_normal();
    return std::filesystem::path("\\").concat(path.lexically_normal().native());
}

std::filesystem::path full_path(const std::filesystem::path& path) {
    return normal_path(is_misread_share(path) ? path : std::filesystem::absolute(path));
}

std::filesystem::path real_path(const std::filesystem::path& path) {
    const std::filesystem::path whole = is_misread_share(path) ? path : std::filesystem::absolute(path);
    return is_misread_share(whole) ? normal_path(whole) : std::filesystem::weakly_canonical(whole);
}

std::string read_bytes(const std::filesystem::path& path, const std::string& what, std::uintmax_t max_bytes) {
    namespace fs = std::filesystem;
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (status.type() == fs::file_type::not_found) fail(ErrorCode::not_found, what + " does not exist");
    if (fs::is_directory(status)) fail(ErrorCode::bad_file, what + " is a directory");
    const std::uintmax_t size = fs::file_size(path, error);
    if (error) fail(ErrorCode::bad_file, what + " cannot be read: " + error.message());
    if (size > max_bytes) {
        const std::string limit =
            max_bytes < mebibyte ? std::to_string(max_bytes) : std::to_string(max_bytes / mebibyte) + " MiB";
        fail(ErrorCode::limit_exceeded,
             what + " is too large: " + std::to_string(size) + " bytes, where the limit is " + limit);
    }

    std::string bytes(static_cast<std::size_t>(size), '\0');
    std::ifstream file{path, std::ios::binary};
    if (!file.read(bytes.data(), std::ssize(bytes))) {
        fail(ErrorCode::bad_file, what + " cannot be read: " + std::generic_category().message(errno));
    }
    return bytes;
}

}  // namespace strata::detail
