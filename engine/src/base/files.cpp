#include "base/files.hpp"

#include "base/check.hpp"
#include "base/utf8.hpp"
#include "base/within_memory.hpp"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <system_error>

namespace strata::detail {

namespace {

class OpenFile {
public:
    OpenFile(const std::filesystem::path& path, std::string what) : what_(std::move(what)) {
        namespace fs = std::filesystem;
        std::error_code error;
        const fs::file_status status = fs::status(path, error);
        if (status.type() == fs::file_type::not_found) fail(ErrorCode::not_found, what_ + " does not exist");
        if (fs::is_directory(status)) fail(ErrorCode::bad_file, what_ + " is a directory");
        if (error) refuse(error.message());
        if (!fs::is_regular_file(status)) refuse("it is a device or a pipe");  // which may never open, or end
        file_.open(path, std::ios::binary | std::ios::ate);
        if (!file_ && errno == ENOENT) fail(ErrorCode::not_found, what_ + " does not exist");
        size_ = static_cast<std::uintmax_t>(file_.tellg());
        if (!file_.seekg(0)) refuse(std::generic_category().message(errno));
    }

    std::uintmax_t size() const { return size_; }

    // From now on, the file seems to begin there.
    void drop_start(std::uintmax_t bytes) {
        size_ -= std::min(bytes, size_);
        file_.seekg(static_cast<std::streamoff>(bytes));
    }

    // Reads on until there are that many bytes, or the file ends. False if that adds none.
    bool extend(std::string& bytes, std::uintmax_t size) {
        const std::size_t had = bytes.size();
        if (std::min(size, size_) <= had) return false;
        bytes.resize(static_cast<std::size_t>(std::min(size, size_)));
        if (!file_.read(&bytes[had], static_cast<std::streamsize>(bytes.size() - had)))
            refuse(file_.eof() ? "it shrank while it was read" : std::generic_category().message(errno));
        return true;
    }

private:
    [[noreturn]] void refuse(const std::string& cause) const {
        fail(ErrorCode::bad_file, what_ + " cannot be read: " + cause);
    }

    std::string what_;
    std::ifstream file_;
    std::uintmax_t size_ = 0;
};

}  // namespace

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

std::string lower_extension(const std::filesystem::path& path) {
    return ascii_lower(path_text(path.extension()));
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

std::filesystem::path resolve_path(const std::filesystem::path& file, std::string_view written) {
    std::string text;
    append_valid_utf8(text, written);
    std::ranges::replace(text, '\\', '/');
    // Only Windows itself knows that a drive's letter starts a full path.
    const bool has_drive =
        text.size() > 2 && (text[0] | 0x20) >= 'a' && (text[0] | 0x20) <= 'z' && text.substr(1, 2) == ":/";
    return normal_path((has_drive ? std::filesystem::path() : file.parent_path()) /
                       std::u8string(text.begin(), text.end()));
}

std::string read_bytes(const std::filesystem::path& path, const std::string& what, std::uintmax_t max_bytes) {
    OpenFile file(path, what);
    const std::uintmax_t size = file.size();
    if (size > max_bytes) {
        const std::string limit =
            max_bytes < mebibyte ? std::to_string(max_bytes) : std::to_string(max_bytes / mebibyte) + " MiB";
        fail(ErrorCode::limit_exceeded,
             what + " is too large: " + std::to_string(size) + " bytes, where the limit is " + limit);
    }

    std::string bytes;
    within_memory(path, [&] { file.extend(bytes, size); });
    return bytes;
}

std::string read_range(const std::filesystem::path& path, const std::string& what, std::uintmax_t start,
                       std::size_t size) {
    OpenFile file(path, what);
    file.drop_start(start);
    std::string bytes;
    file.extend(bytes, size);
    return bytes;
}

std::string read_start(const std::filesystem::path& path, const std::string& what, StartSize size) {
    OpenFile file(path, what);
    std::string bytes;
    while (file.extend(bytes, size(bytes))) {
    }
    return bytes;
}

std::string_view start_of(std::string_view whole, StartSize size) {
    std::string_view start;
    while (std::min(size(start), whole.size()) > start.size()) start = whole.substr(0, size(start));
    return start;
}

}  // namespace strata::detail
