// The bytes of a sound file, as the decoders' libraries ask for them.
#pragma once

#include <strata/error.hpp>

#include <SDL_rwops.h>

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

namespace strata::detail {

// The one spelling of a file's path. Throws `not_found`; `what` is "sound" or "music".
std::filesystem::path find_sound_file(const std::filesystem::path& path, std::string_view what);

struct ByteRange {
    std::int64_t start = 0;
    std::int64_t end = 0;
};

class SoundFile {
public:
    // Throws `bad_file`.
    SoundFile(const std::filesystem::path& path, std::string_view what);

    const std::string& name() const { return name_; }

    // From now on, the file seems to begin this many bytes further on.
    void drop_start(std::int64_t bytes);
    // From now on, it seems to be these parts of what it was, and then the `ending`. Only once, and after any
    // `drop_start`.
    void keep_only(const std::vector<ByteRange>& parts, std::string ending);

    std::int64_t size() const { return parts_.back().seeming_end + std::ssize(ending_); }
    std::int64_t tell() const { return position_; }
    // `whence` is as for `fseek`. Returns the new position, or -1.
    std::int64_t seek(std::int64_t offset, int whence = SEEK_SET);
    std::size_t read(void* into, std::size_t bytes);
    // Fewer at the end of the file. The position stays where it is.
    std::string peek(std::int64_t offset, std::size_t bytes);

    [[noreturn]] void refuse(std::string_view reason, ErrorCode code = ErrorCode::bad_file) const;

private:
    struct Part {
        std::int64_t seeming_end = 0;
        std::int64_t skipped = 0;  // how many of the real bytes before it are left out
    };

    std::string what_;
    std::string name_;
    std::unique_ptr<SDL_RWops, decltype(&SDL_RWclose)> stream_;
    std::vector<Part> parts_;  // at least one
    std::string ending_;
    std::int64_t position_ = 0;
};

}  // namespace strata::detail
