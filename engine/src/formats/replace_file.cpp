#include "formats/replace_file.hpp"

#include "base/check.hpp"
#include "base/files.hpp"
#include "formats/source_file.hpp"

#include <fcntl.h>

#include <cerrno>
#include <fstream>
#include <random>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace strata::detail {

namespace fs = std::filesystem;

namespace {

// Waits until the disk has a file, or a folder's list of names. If not, `errno` says why.
bool flush_to_disk(const fs::path& path) {
#ifdef _WIN32
    const int file = _wopen(path.c_str(), _O_WRONLY);
    const bool flushed = file >= 0 && _commit(file) == 0;
    if (file >= 0) _close(file);
#else
    const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    const bool flushed = file >= 0 && fsync(file) == 0;
    if (file >= 0) close(file);
#endif
    return flushed;
}

void write_to_disk(const fs::path& path, std::string_view bytes) {
    std::ofstream out(path, std::ios::binary);
    out.write(bytes.data(), std::ssize(bytes));
    out.close();
    if (!out || !flush_to_disk(path)) throw std::system_error(errno, std::generic_category());
}

// MinGW's `overwrite_existing` takes any two files of a drive for the same one, and refuses.
void copy_over(const fs::path& from, const fs::path& to) {
    if (fs::is_regular_file(to)) fs::remove(to);
    fs::copy_file(from, to);
}

}  // namespace

void replace_file(const fs::path& path, std::string_view bytes, std::string_view what, bool keep_copy) {
    const std::string failure = path_text(path) + ": " + std::string(what) + " cannot be written: ";
    fs::path temporary;
    try {
        const fs::path target = real_path(path);
        const fs::file_status old = fs::status(target);
        if (fs::exists(old) && !fs::is_regular_file(old))
            fail(ErrorCode::platform, failure + "it is a folder or a device, and not a file");
        fs::create_directories(target.parent_path());
        temporary = fs::path(target).concat("." + std::to_string(std::random_device{}()) + ".tmp");
        write_to_disk(temporary, bytes);
        if (fs::exists(old)) fs::permissions(temporary, old.permissions());
        if (keep_copy) copy_over(target, fs::path(path).concat(".bak"));
        fs::rename(temporary, target);
        // The new file is in place whatever this says, and not every system can flush a folder.
        flush_to_disk(target.parent_path());
    } catch (const std::system_error& error) {
        std::error_code ignored;
        // Windows does not remove a read-only file.
        fs::permissions(temporary, fs::perms::owner_write, fs::perm_options::add, ignored);
        fs::remove(temporary, ignored);
        fail(ErrorCode::platform, failure + error.code().message());
    }
}

}  // namespace strata::detail
