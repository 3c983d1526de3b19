#include "base/replace_file.hpp"

#include "base/browser_storage.hpp"
#include "base/check.hpp"
#include "base/files.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <cerrno>
#include <chrono>
#include <fstream>
#include <random>

#ifdef _WIN32
#include <io.h>
#else
#include <sys/file.h>
#include <unistd.h>
#endif

namespace strata::detail {

namespace fs = std::filesystem;

namespace {

constexpr std::string_view temporary_suffix = ".strata-tmp";

[[noreturn]] void throw_errno() {
    throw std::system_error(errno, std::generic_category());
}

#ifdef _WIN32

// Windows cannot rename a file that is open, so a writer holds no lock. A temporary's age tells instead.
struct WritersLock {
    static bool create(const fs::path& /*path*/) { return true; }
};

void remove_if_abandoned(const fs::path& path) {
    std::error_code error;
    const fs::file_time_type written = fs::last_write_time(path, error);
    if (!error && fs::file_time_type::clock::now() - written > std::chrono::minutes(10))
        fs::remove(path, error);
}

bool flush_to_disk(const fs::path& path) {
    const int file = _wopen(path.c_str(), _O_WRONLY);
    const bool flushed = file >= 0 && _commit(file) == 0;
    if (file >= 0) _close(file);
    return flushed;
}

#else

// Marks a temporary as in use. The system lets go of it when the process dies.
class WritersLock {
public:
    WritersLock() = default;
    WritersLock(const WritersLock&) = delete;
    WritersLock& operator=(const WritersLock&) = delete;
    ~WritersLock() {
        if (file_ >= 0) close(file_);
    }

    // False if the name is taken, or if another writer cleared the file before it was locked.
    bool create(const fs::path& path) {
        if (file_ >= 0) close(file_);
        file_ = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (file_ < 0 && errno != EEXIST) throw_errno();
        if (file_ < 0) return false;
        // Where there are no locks, nobody else gets one either, and so nothing is cleared.
        if (flock(file_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) return false;
        return fs::exists(path);
    }

private:
    int file_ = -1;
};

void remove_if_abandoned(const fs::path& path) {
    const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
    if (file < 0) return;
    if (flock(file, LOCK_SH | LOCK_NB) == 0) unlink(path.c_str());
    close(file);
}

// Waits until the disk has a file, or a folder's list of names. If not, `errno` says why.
bool flush_to_disk(const fs::path& path) {
    const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    const bool flushed = file >= 0 && fsync(file) == 0;
    if (file >= 0) close(file);
    return flushed;
}

#endif

// Release 1.0 wrote NAME.NUMBER.tmp. Other programs use such names too, so only the target's own count.
bool is_old_temporary_of(const std::string& target, std::string_view name) {
    if (!name.starts_with(target + ".")) return false;
    name.remove_prefix(target.size() + 1);
    const std::size_t digits = name.find_first_not_of("0123456789");
    return digits != 0 && digits != std::string_view::npos && name.substr(digits) == ".tmp";
}

void clear_temporaries(const fs::path& target) {
    const std::string target_name = path_text(target.filename());
    std::error_code error;
    for (fs::directory_iterator entry(target.parent_path(), error), end; entry != end;
         entry.increment(error)) {
        const std::string name = path_text(entry->path().filename());
        if (is_temporary_name(name) || is_old_temporary_of(target_name, name))
            remove_if_abandoned(entry->path());
    }
}

void write_to_disk(const fs::path& path, std::string_view bytes) {
    std::ofstream out(path, std::ios::binary);
    out.write(bytes.data(), std::ssize(bytes));
    out.close();
    if (!out || !flush_to_disk(path)) throw_errno();
}

}  // namespace

bool is_temporary_name(std::string_view name) {
    return name.ends_with(temporary_suffix);
}

void replace_file(const fs::path& path, std::string_view bytes, std::string_view what) {
    const std::string failure = path_text(path) + ": " + std::string(what) + " cannot be written: ";
    fs::path temporary;
    try {
        const fs::path target = real_path(path);
        const fs::file_status old = fs::status(target);
        if (fs::exists(old) && !fs::is_regular_file(old))
            fail(ErrorCode::platform, failure + "it is a folder or a device, and not a file");
        fs::create_directories(target.parent_path());
        clear_temporaries(target);  // first, since they may be what fills the disk
        WritersLock lock;
        while (temporary.empty() || !lock.create(temporary))
            temporary =
                target.parent_path() / std::to_string(std::random_device{}()).append(temporary_suffix);
        write_to_disk(temporary, bytes);
        if (fs::exists(old)) fs::permissions(temporary, old.permissions());
        if (const std::optional<std::string> refusal = store_in_browser(target, bytes)) {
            fs::remove(temporary);
            fail(ErrorCode::platform, failure + *refusal);
        }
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
