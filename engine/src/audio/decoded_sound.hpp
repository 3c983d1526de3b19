// A sound in memory, at the rate of its file.
#pragma once

#include "audio/loop_points.hpp"

#include <strata/audio.hpp>

#include <span>
#include <vector>

namespace strata::detail {

struct DecodedSound {
    std::vector<float> samples{};  // interleaved; empty if it will never be played
    std::int64_t frames = 0;
    std::size_t channels = 1;  // or 2
    int rate = 0;
    LoopPoints loop{};  // within the sound
    SoundDef def{};

    // Fills `out` from that frame on. Before the start and after the end there is silence. If it `loops`,
    // frames count on past the end, through every repeat.
    void copy(std::int64_t frame, bool loops, std::span<float> out) const;
};

// Throws `bad_file` or `limit_exceeded`. Unless it is `to_be_played`, the samples are dropped as they come.
DecodedSound read_sound(const std::filesystem::path& path, bool to_be_played);

}  // namespace strata::detail
