#include "base/file_bytes.hpp"

#include "base/check.hpp"

#include <cerrno>
#include <fstream>
#include <system_error>

namespace strata::detail {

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
