#include "audio/sound_file.hpp"

#include "base/check.hpp"
#include "base/files.hpp"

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
    end_ = SDL_RWsize(stream_.get());
}

void SoundFile::drop_start(std::int64_t bytes) {
    start_ += bytes;
    seek(0);
}

std::int64_t SoundFile::seek(std::int64_t offset, int whence) {
    const std::int64_t target = offset + (whence == SEEK_CUR ? tell() : whence == SEEK_END ? size() : 0);
    return target < 0 || SDL_RWseek(stream_.get(), start_ + target, RW_SEEK_SET) < 0 ? -1 : target;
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
