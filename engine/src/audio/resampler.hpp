// Finds the sound between two frames of a file, by a windowed sinc.
#pragma once

#include <cstddef>
#include <vector>

namespace strata::detail {

struct StereoFrame {
    float left = 0;
    float right = 0;
};

class Resampler {
public:
    static constexpr std::size_t max_taps = 768;

    // It leaves out what is too high for the device, which would otherwise come back as lower tones.
    Resampler(int file_rate, int device_rate);

    // How many frames `at` reads, and how many of them come before the one that it is asked about.
    std::size_t taps() const { return taps_; }
    std::size_t lead() const { return taps_ / 2 - 1; }

    // The sound at `fraction` of the way from frame `lead()` to the next. Mono goes to both sides.
    StereoFrame at(const float* frames, std::size_t channels, double fraction) const;

private:
    std::size_t taps_ = 0;
    std::size_t phases_ = 0;
    std::vector<float> weights_;  // a row of taps for each of the fractions from 0 to 1
};

}  // namespace strata::detail
