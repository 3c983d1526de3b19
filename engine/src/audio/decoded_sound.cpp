#include "audio/decoded_sound.hpp"

#include "audio/decoder.hpp"
#include "base/background.hpp"

#include <algorithm>

namespace strata::detail {
namespace {

constexpr std::int64_t max_sound_bytes = std::int64_t{64} << 20;
constexpr std::int64_t max_compressed_seconds = 600;
constexpr std::int64_t max_sound_samples = std::int64_t{1} << 28;  // ten minutes of stereo at 192 kHz fit

DecodedSound decode_whole(Decoder& decoder, bool is_wave, bool to_be_played) {
    DecodedSound sound{.channels = decoder.channels(), .rate = decoder.rate()};
    // A small file can hold hours.
    const auto check_length = [&](std::int64_t frames) {
        if (!is_wave && frames > max_compressed_seconds * sound.rate)
            decoder.file().refuse("it is longer than 10 minutes; play it as music",
                                  ErrorCode::limit_exceeded);
        if (frames > max_sound_samples / static_cast<std::int64_t>(sound.channels))
            decoder.file().refuse("it would take over 1 GiB of memory; play it as music",
                                  ErrorCode::limit_exceeded);
    };
    const std::int64_t stated = decoder.stated_frames();
    check_length(stated);
    if (to_be_played) sound.samples.reserve(static_cast<std::size_t>(stated) * sound.channels);

    std::vector<float> part(8192);
    while (const std::size_t frames = decoder.read(part)) {
        sound.frames += static_cast<std::int64_t>(frames);
        check_length(sound.frames);
        stop_if_given_up();
        if (to_be_played)
            sound.samples.insert(sound.samples.end(), part.data(), part.data() + frames * sound.channels);
    }
    if (sound.frames == 0) decoder.file().refuse("it holds no samples");
    sound.samples.shrink_to_fit();
    sound.loop = decoder.loop_within(sound.frames);
    return sound;
}

}  // namespace

void DecodedSound::copy(std::int64_t frame, bool loops, std::span<float> out) const {
    const std::int64_t end = loops ? loop.end : frames;
    if (loops && frame >= end) frame = loop.start + (frame - end) % (end - loop.start);
    while (!out.empty() && frame < end) {
        const std::int64_t until = frame < 0 ? 0 : end;
        const std::size_t count = std::min(static_cast<std::size_t>(until - frame) * channels, out.size());
        if (frame < 0) {
            std::fill_n(out.data(), count, 0.0F);
        } else {
            std::copy_n(samples.data() + static_cast<std::size_t>(frame) * channels, count, out.data());
        }
        out = out.subspan(count);
        frame = loops && until == end ? loop.start : until;
    }
    std::ranges::fill(out, 0.0F);
}

DecodedSound read_sound(const std::filesystem::path& path, bool to_be_played) {
    SoundFile file(path, "sound");
    if (file.size() > max_sound_bytes)
        file.refuse("it is larger than 64 MiB; play it as music", ErrorCode::limit_exceeded);
    const bool is_wave = file.peek(8, 4) == "WAVE";
    const std::unique_ptr<Decoder> decoder = open_decoder(std::move(file));
    try {
        return decode_whole(*decoder, is_wave, to_be_played);
    } catch (const std::bad_alloc&) {
        decoder->file().refuse("there is not enough memory for it; play it as music",
                               ErrorCode::limit_exceeded);
    }
}

}  // namespace strata::detail
