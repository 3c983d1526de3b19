// Which speaker each channel of a file is for, and how much of that goes to the left and the right.
#pragma once

#include <cstdint>
#include <vector>

namespace strata::detail {

struct StereoGain {
    float left = 0;
    float right = 0;
};

// One for each channel. Neither side adds up to more than 1, so the sum cannot clip.
using Downmix = std::vector<StereoGain>;

// For WAV and FLAC. `mask` has WAVE_FORMAT_EXTENSIBLE's bit for each speaker, or is 0 for the usual ones.
Downmix wave_downmix(std::size_t channels, std::uint32_t mask);

// Vorbis and Opus put the centre second, and the subwoofer last.
Downmix ogg_downmix(std::size_t channels);

}  // namespace strata::detail
