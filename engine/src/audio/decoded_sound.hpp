// A sound in memory, at the rate of its file.
#pragma once

#include "audio/loop_points.hpp"
#include "audio/resampler.hpp"

#include <strata/audio.hpp>

namespace strata::detail {

struct DecodedSound {
    std::vector<float> samples{};  // interleaved; empty if it will never be played
    std::int64_t frames = 0;
    std::size_t channels = 1;  // or 2
    int rate = 0;
    LoopPoints loop{};  // within the sound
    const Resampler* resampler = nullptr;
    SoundDef def{};

    // `cursor` is in frames. If it `loops`, the cursor counts on past the end, through every repeat.
    StereoFrame at(double cursor, bool loops) const;
};

// Throws `bad_file` or `limit_exceeded`. Unless it is `to_be_played`, the samples are dropped as they come.
DecodedSound read_sound(const std::filesystem::path& path, bool to_be_played);

}  // namespace strata::detail
