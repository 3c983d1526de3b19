#include "audio/file_stamp.hpp"

#include "base/digest.hpp"

#include <chrono>
#include <fstream>
#include <string>

namespace strata::detail {

namespace {

bool is_just_written(std::filesystem::file_time_type written) {
    using namespace std::chrono_literals;
    // Some file systems count in steps of two seconds, and the others in ticks of the system's clock.
    const bool is_coarse = written.time_since_epoch() % 1s == 0s;
    const auto step = is_coarse ? 2100ms : 50ms;
    const auto now = std::filesystem::file_time_type::clock::now();
    return written > now - step && written < now + step;
}

// Of as much as a sound's file may have.
std::uint64_t digest_of_file(const std::filesystem::path& path) {
    std::ifstream file(path, std::ios::binary);
    std::string block(std::size_t{1} << 16, '\0');
    Digest digest;
    for (int blocks = 0; blocks < 1024 && file; ++blocks) {
        file.read(block.data(), std::ssize(block));
        digest.add({block.data(), static_cast<std::size_t>(file.gcount())});
    }
    return digest.value();
}

}  // namespace

FileStamp::FileStamp(const std::filesystem::path& path) {
    std::error_code ignored;  // reading the file reports it
    size_ = std::filesystem::file_size(path, ignored);
    written_ = std::filesystem::last_write_time(path, ignored);
    if (is_just_written(written_)) digest_ = digest_of_file(path);
}

bool FileStamp::is_current(const std::filesystem::path& path) {
    std::error_code ignored;
    if (std::filesystem::file_size(path, ignored) != size_ ||
        std::filesystem::last_write_time(path, ignored) != written_)
        return false;
    if (!digest_) return true;
    const bool is_settled = !is_just_written(written_);
    if (digest_of_file(path) != digest_) return false;
    if (is_settled) digest_.reset();
    return true;
}

}  // namespace strata::detail
