// A piece of music, decoded a little at a time. Once it is made, only the device's thread uses it.
#pragma once

#include "audio/decoder.hpp"
#include "audio/resampler.hpp"

namespace strata::detail {

class MusicStream {
public:
    // Throws `bad_file`.
    MusicStream(std::unique_ptr<Decoder> decoder, const Resampler& resampler);

    // Goes back to the beginning. The file is not touched until the next `read`.
    void restart(bool loops);
    // Writes left and right by turns, at the device's rate, until the block is full or the music has ended.
    void read(std::span<float> block, int rate);
    bool ended() const { return cursor_ >= end_; }

private:
    std::size_t decode_part();
    std::size_t next_part();
    void refill();

    std::unique_ptr<Decoder> decoder_;
    const Resampler& resampler_;
    std::size_t channels_;
    LoopPoints loop_{};
    bool loops_ = false;

    std::vector<float> part_;         // what was decoded last
    std::int64_t position_ = 0;       // in the file, after that part
    std::size_t repeating_part_ = 0;  // its frames, once it is known to be the whole loop

    std::vector<float> window_;  // what the resampler is about to read, with loops written out
    double cursor_ = 0;          // in frames of the window, where the resampler's taps begin
    double end_ = 0;             // the cursor at which the music is over; infinite until the file has ended
};

}  // namespace strata::detail
