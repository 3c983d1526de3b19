#include "audio/sound_file.hpp"

#include "base/check.hpp"
#include "base/files.hpp"

#include <array>
#include <cstring>

namespace strata::detail {
namespace {

constexpr Sint64 max_sound_bytes = Sint64{64} << 20;
constexpr double max_compressed_seconds = 600;

using FileStream = std::unique_ptr<SDL_RWops, decltype(&SDL_RWclose)>;

class SoundFile {
public:
    SoundFile(const std::filesystem::path& path, std::string_view what)
        : what_(what), name_(path_text(path)), stream_(SDL_RWFromFile(name_.c_str(), "rb"), SDL_RWclose) {
        if (stream_ == nullptr) refuse();
        // SDL_mixer would take one, but a bad header makes it divide by zero or hang.
        if (starts_with("FORM")) refuse("it is an AIFF file; save it as WAV, Ogg, MP3 or FLAC");
    }

    SDL_RWops* stream() const { return stream_.get(); }
    SDL_RWops* release() { return stream_.release(); }

    void rewind() const { SDL_RWseek(stream(), 0, RW_SEEK_SET); }
    bool is_wave() const { return starts_with("RIFF"); }

    [[noreturn]] void refuse(std::string_view reason = SDL_GetError(),
                             ErrorCode code = ErrorCode::bad_file) const {
        fail(code, "cannot load the " + what_ + " " + in_quotes(name_) + ": " + std::string(reason));
    }

private:
    bool starts_with(std::string_view magic) const {
        std::array<char, 4> start{};
        SDL_RWread(stream(), start.data(), 1, start.size());
        rewind();
        return std::string_view(start.data(), start.size()) == magic;
    }

    std::string what_;
    std::string name_;
    FileStream stream_;
};

// SDL_mixer's decoders work only while it is open, if need be on a stand-in.
class Decoders {
public:
    Decoders() {
        if (!SoundDevice::is_open()) stand_in_.emplace(SoundDevice::Kind::stand_in);
    }

private:
    std::unique_lock<std::recursive_mutex> lock_ = lock_sound_device();
    std::optional<SoundDevice> stand_in_;
};

DecodedSound to_recorded(const SoundFile& file, std::span<const Uint8> bytes, const SDL_AudioSpec& spec,
                         bool keep) {
    DecodedSound sound{.samples = {},
                       .frames =
                           bytes.size() / (std::size_t{spec.channels} * SDL_AUDIO_BITSIZE(spec.format) / 8),
                       .channels = std::min<std::size_t>(spec.channels, 2),
                       .rate = spec.freq};
    if (sound.frames == 0) file.refuse("it holds no samples");

    SDL_AudioCVT conversion{};
    if (SDL_BuildAudioCVT(&conversion, spec.format, spec.channels, spec.freq, AUDIO_F32SYS,
                          static_cast<Uint8>(sound.channels), spec.freq) < 0)
        file.refuse();
    if (!keep) return sound;

    sound.samples.resize(bytes.size() * static_cast<std::size_t>(conversion.len_mult) / sizeof(float) + 1);
    std::memcpy(sound.samples.data(), bytes.data(), bytes.size());
    conversion.buf = reinterpret_cast<Uint8*>(sound.samples.data());
    conversion.len = static_cast<int>(bytes.size());
    if (SDL_ConvertAudio(&conversion) < 0) file.refuse();
    sound.samples.resize(sound.frames * sound.channels);
    sound.samples.shrink_to_fit();
    // A file of floats can hold anything, and one NaN would silence the whole mix.
    for (float& sample : sound.samples) sample = std::isnan(sample) ? 0 : std::clamp(sample, -1.0F, 1.0F);
    return sound;
}

// SDL reads these by itself, with no device, and leaves them at their own rate.
DecodedSound read_wave(const SoundFile& file, SDL_RWops* stream, bool keep) {
    SDL_AudioSpec spec{};
    Uint8* bytes = nullptr;
    Uint32 size = 0;
    if (SDL_LoadWAV_RW(stream, 0, &spec, &bytes, &size) == nullptr) file.refuse();
    const std::unique_ptr<Uint8, decltype(&SDL_FreeWAV)> owned(bytes, SDL_FreeWAV);
    return to_recorded(file, {bytes, size}, spec, keep);
}

// SDL_mixer's streamer trusts the header, and divides by zero for some bad ones. SDL's own reader does not.
void check_wave_start(const SoundFile& file) {
    constexpr Sint64 enough = 4 << 20;
    std::vector<char> start(static_cast<std::size_t>(std::min(SDL_RWsize(file.stream()), enough)));
    const std::size_t size = SDL_RWread(file.stream(), start.data(), 1, start.size());
    file.rewind();
    const FileStream memory(SDL_RWFromConstMem(start.data(), static_cast<int>(size)), SDL_RWclose);
    read_wave(file, memory.get(), false);
}

// A small file can hold hours, and SDL_mixer decodes all of them, into a length that wraps at 4 GiB.
void check_duration(const SoundFile& file) {
    const MusicStream probe(Mix_LoadMUS_RW(file.stream(), 0));
    if (probe != nullptr && Mix_MusicDuration(probe.get()) > max_compressed_seconds)
        file.refuse("it is longer than 10 minutes; play it as music", ErrorCode::limit_exceeded);
}

}  // namespace

std::filesystem::path find_sound_file(const std::filesystem::path& path, std::string_view what) {
    std::error_code error;
    if (!std::filesystem::is_regular_file(path, error))
        fail(ErrorCode::not_found,
             "there is no " + std::string(what) + " file " + in_quotes(path_text(path)));
    return real_path(path);
}

DecodedSound read_sound(const std::filesystem::path& path, bool to_be_played) {
    const SoundFile file(path, "sound");
    if (SDL_RWsize(file.stream()) > max_sound_bytes)
        file.refuse("it is larger than 64 MiB; play it as music", ErrorCode::limit_exceeded);
    if (file.is_wave()) return read_wave(file, file.stream(), to_be_played);

    const Decoders decoders;
    check_duration(file);
    file.rewind();
    // Asked to close the file, SDL_mixer leaves it open after some errors.
    const std::unique_ptr<Mix_Chunk, decltype(&Mix_FreeChunk)> chunk(Mix_LoadWAV_RW(file.stream(), 0),
                                                                     Mix_FreeChunk);
    if (chunk == nullptr) file.refuse();
    if (chunk->alen == 0) file.refuse("it gave no samples; it may be empty, or an Ogg file of over 48 kHz");
    SDL_AudioSpec spec{};
    int channels = 0;
    Mix_QuerySpec(&spec.freq, &spec.format, &channels);
    spec.channels = static_cast<Uint8>(channels);
    return to_recorded(file, {chunk->abuf, chunk->alen}, spec, to_be_played);
}

MusicStream open_music(const std::filesystem::path& path, bool to_be_played) {
    SoundFile file(path, "music");
    if (file.is_wave()) {
        check_wave_start(file);
        if (!to_be_played) return nullptr;
    }
    const Decoders decoders;
    MusicStream music(Mix_LoadMUS_RW(file.release(), 1));
    if (music == nullptr) file.refuse();
    if (Mix_MusicDuration(music.get()) == 0) file.refuse("it holds no samples");
    if (!to_be_played) music.reset();
    return music;
}

}  // namespace strata::detail
