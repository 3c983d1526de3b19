#include "audio/sound_file.hpp"

#include "base/check.hpp"
#include "base/files.hpp"

#include <algorithm>

namespace strata::detail {

std::filesystem::path find_sound_file(const std::filesystem::path& path, std::string_view what) {
    std::error_code error;
    if (!std::filesystem::is_regular_file(path, error))
        fail(ErrorCode::not_found,
             "there is no " + std::string(what) + " file " + in_quotes(path_text(path)));
    return real_path(path);
}

SoundFile::SoundFile(const std::filesystem::path& path, std::string_view what)
    : what_(what), name_(path_text(path)), stream_(SDL_RWFromFile(name_.c_str(), "rb"), SDL_RWclose) {
    if (stream_ == nullptr) refuse(SDL_GetError());
    parts_ = {{.seeming_end = SDL_RWsize(stream_.get())}};
}

void SoundFile::drop_start(std::int64_t bytes) {
    keep_only({{bytes, size()}}, {});
}

void SoundFile::keep_only(const std::vector<ByteRange>& parts, std::string ending) {
    parts_ = {{.skipped = parts_.back().skipped}};
    for (const auto [start, end] : parts) {
        const std::int64_t so_far = parts_.back().seeming_end;
        parts_.push_back({so_far + end - start, parts_.front().skipped + start - so_far});
    }
    ending_ = std::move(ending);
    position_ = 0;
}

std::int64_t SoundFile::seek(std::int64_t offset, int whence) {
    const std::int64_t target = offset + (whence == SEEK_CUR ? tell() : whence == SEEK_END ? size() : 0);
    return target < 0 ? -1 : position_ = target;
}

std::size_t SoundFile::read(void* into, std::size_t bytes) {
    std::size_t done = 0;
    while (done < bytes && position_ < size()) {
        char* const to = static_cast<char*>(into) + done;
        const auto part = std::ranges::upper_bound(parts_, position_, {}, &Part::seeming_end);
        std::size_t got = 0;
        if (part == parts_.end()) {
            got = ending_.copy(to, bytes - done,
                               static_cast<std::size_t>(position_ - parts_.back().seeming_end));
        } else if (SDL_RWseek(stream_.get(), position_ + part->skipped, RW_SEEK_SET) >= 0) {
            const auto left = static_cast<std::size_t>(part->seeming_end - position_);
            got = SDL_RWread(stream_.get(), to, 1, std::min(bytes - done, left));
        }
        if (got == 0) break;
        done += got;
        position_ += static_cast<std::int64_t>(got);
    }
    return done;
}

std::string SoundFile::peek(std::int64_t offset, std::size_t bytes) {
    const std::int64_t before = tell();
    std::string found(bytes, '\0');
    found.resize(seek(offset) < 0 ? 0 : read(found.data(), bytes));
    seek(before);
    return found;
}

void SoundFile::refuse(std::string_view reason, ErrorCode code) const {
    fail(code, "cannot load the " + what_ + " " + in_quotes(name_) + ": " + std::string(reason));
}

}  // namespace strata::detail
