// Finds the sound between two frames of a file, by a windowed sinc.
#pragma once

#include <cstddef>
#include <vector>

namespace strata::detail {

struct StereoFrame {
    float left = 0;
    float right = 0;
};

// Filters keep this many sums at a time, which the processor works on side by side.
inline constexpr std::size_t filter_lanes = 8;

// A filter that keeps the lower half of the tones. A frame's own weight is a half. These are the weights of
// the frames 1, 3, 5 and so on to either side of it, and the others have none.
std::vector<float> half_band_weights(std::size_t count);

class Resampler {
public:
    // It leaves out what is too high for the device, which would otherwise come back as lower tones.
    Resampler(int file_rate, int device_rate) : Resampler(static_cast<double>(file_rate) / device_rate) {}
    // For a device that takes a frame at every `step` frames of the file.
    explicit Resampler(double step);

    // The longest step that it is made for.
    double stretch() const { return stretch_; }

    // How many frames `at` reads, and how many of them come before the one that it is asked about.
    std::size_t taps() const { return taps_; }
    std::size_t lead() const { return taps_ / 2 - 1; }

    // The sound at `fraction` of the way from frame `lead()` to the next. Mono goes to both sides.
    StereoFrame at(const float* frames, std::size_t channels, double fraction) const;

private:
    double stretch_;
    std::size_t taps_ = 0;
    std::size_t phases_ = 0;
    std::vector<float> weights_;  // a row of taps for each of the fractions from 0 to 1
};

}  // namespace strata::detail
