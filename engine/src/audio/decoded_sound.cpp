#include "audio/decoded_sound.hpp"

#include "audio/decoder.hpp"

#include <algorithm>
#include <array>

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
        if (to_be_played)
            sound.samples.insert(sound.samples.end(), part.data(), part.data() + frames * sound.channels);
    }
    if (sound.frames == 0) decoder.file().refuse("it holds no samples");
    sound.samples.shrink_to_fit();
    sound.loop = decoder.loop_within(sound.frames);
    return sound;
}

}  // namespace

StereoFrame DecodedSound::at(double cursor, bool loops) const {
    const auto whole = static_cast<std::int64_t>(cursor);
    const double fraction = cursor - static_cast<double>(whole);
    const std::int64_t end = loops ? loop.end : frames;
    std::int64_t frame = whole - static_cast<std::int64_t>(resampler->lead());
    if (loops && frame >= end) frame = loop.start + (frame - end) % (end - loop.start);

    const std::size_t taps = resampler->taps();
    if (frame >= 0 && frame + static_cast<std::int64_t>(taps) <= end)
        return resampler->at(samples.data() + static_cast<std::size_t>(frame) * channels, channels, fraction);

    // Before the start and after the end there is silence, and after the end of a loop comes its start.
    thread_local std::array<float, 2 * Resampler::max_taps> joined{};
    for (std::size_t i = 0; i < taps * channels; ++frame) {
        if (loops && frame == end) frame = loop.start;
        for (std::size_t channel = 0; channel < channels; ++channel)
            joined[i++] =
                frame < 0 || frame >= end ? 0 : samples[static_cast<std::size_t>(frame) * channels + channel];
    }
    return resampler->at(joined.data(), channels, fraction);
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
