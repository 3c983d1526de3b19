#include "audio/resampler.hpp"

#include <strata/portable_math.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace strata::detail {
namespace {

// Exactly 0 at the other whole numbers, so a file at the device's rate comes out sample for sample.
double sinc(double x) {
    if (x == std::floor(x)) return x == 0 ? 1 : 0;
    return portable::sin(std::numbers::pi * x) / (std::numbers::pi * x);
}

// From -1 to 1.
double blackman_window(double x) {
    const double cosine = portable::cos(std::numbers::pi * x);
    return 0.34 + 0.5 * cosine + 0.16 * cosine * cosine;
}

}  // namespace

Resampler::Resampler(int file_rate, int device_rate) {
    // Taking tones out needs a sharper filter than filling in between frames does.
    const double stretch = std::clamp(static_cast<double>(file_rate) / device_rate, 1.0, max_taps / 16.0);
    const double reach = std::min(stretch < 1.1 ? 8 : std::ceil(16 * stretch), max_taps / 2.0);
    taps_ = 2 * static_cast<std::size_t>(reach);
    phases_ = static_cast<std::size_t>(1024 / stretch);

    weights_.reserve((phases_ + 1) * taps_);
    std::vector<double> row(taps_);
    for (std::size_t phase = 0; phase <= phases_; ++phase) {
        const double middle = reach - 1 + static_cast<double>(phase) / static_cast<double>(phases_);
        for (std::size_t tap = 0; tap < taps_; ++tap) {
            const double distance = static_cast<double>(tap) - middle;
            row[tap] = sinc(distance / stretch) * blackman_window(distance / reach);
        }
        const double sum = std::accumulate(row.begin(), row.end(), 0.0);
        for (const double weight : row) weights_.push_back(static_cast<float>(weight / sum));
    }
}

// Two sums at a time, which the processor works on side by side.
StereoFrame Resampler::at(const float* frames, std::size_t channels, double fraction) const {
    const std::size_t phase = (static_cast<std::size_t>(fraction * static_cast<double>(2 * phases_)) + 1) / 2;
    const float *weight = weights_.data() + phase * taps_, *const end = weight + taps_;
    float first = 0, second = 0;
    if (channels == 1) {
        for (; weight != end; weight += 2, frames += 2) {
            first += frames[0] * weight[0];
            second += frames[1] * weight[1];
        }
        return {first + second, first + second};
    }
    for (; weight != end; ++weight, frames += 2) {
        first += frames[0] * *weight;
        second += frames[1] * *weight;
    }
    return {first, second};
}

}  // namespace strata::detail
