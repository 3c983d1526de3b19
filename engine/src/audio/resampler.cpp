#include "audio/resampler.hpp"

#include <strata/portable_math.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <numeric>

namespace strata::detail {
namespace {

constexpr double max_taps = 768;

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

// Lane i has the sum of a share of the taps, for channel i % channels.
template <std::size_t channels>
std::array<float, filter_lanes> weighted_sums(const float* frames, const float* weight, std::size_t taps) {
    std::array<float, filter_lanes> sums{};
    float* const sum = sums.data();
    for (const float* const end = weight + taps; weight != end; weight += filter_lanes / channels) {
        for (std::size_t lane = 0; lane < filter_lanes; ++lane)
            sum[lane] += frames[lane] * weight[lane / channels];
        frames += filter_lanes;
    }
    return sums;
}

}  // namespace

std::vector<float> half_band_weights(std::size_t count) {
    std::vector<float> weights;
    for (std::size_t i = 0; i < count; ++i) {
        const double distance = static_cast<double>(i) + 0.5;
        weights.push_back(
            static_cast<float>(sinc(distance) * blackman_window(distance / static_cast<double>(count))));
    }
    const float sum = std::accumulate(weights.begin(), weights.end(), 0.0F);
    for (float& weight : weights) weight /= 4 * sum;
    return weights;
}

Resampler::Resampler(double step) : stretch_(std::clamp(step, 1.0, max_taps / 16)) {
    // Taking tones out needs a sharper filter than filling in between frames does.
    const double least_taps = std::min(stretch_ < 1.1 ? 16 : 32 * stretch_, max_taps);
    taps_ = filter_lanes * static_cast<std::size_t>(std::ceil(least_taps / filter_lanes));
    phases_ = static_cast<std::size_t>(1024 / stretch_);
    const double reach = static_cast<double>(taps_) / 2;

    weights_.reserve((phases_ + 1) * taps_);
    std::vector<double> row(taps_);
    for (std::size_t phase = 0; phase <= phases_; ++phase) {
        const double middle = reach - 1 + static_cast<double>(phase) / static_cast<double>(phases_);
        for (std::size_t tap = 0; tap < taps_; ++tap) {
            const double distance = static_cast<double>(tap) - middle;
            row[tap] = sinc(distance / stretch_) * blackman_window(distance / reach);
        }
        const double sum = std::accumulate(row.begin(), row.end(), 0.0);
        for (const double weight : row) weights_.push_back(static_cast<float>(weight / sum));
    }
}

StereoFrame Resampler::at(const float* frames, std::size_t channels, double fraction) const {
    const std::size_t phase = (static_cast<std::size_t>(fraction * static_cast<double>(2 * phases_)) + 1) / 2;
    const float* const row = weights_.data() + phase * taps_;
    const auto sums =
        channels == 1 ? weighted_sums<1>(frames, row, taps_) : weighted_sums<2>(frames, row, taps_);
    const float even = (sums[0] + sums[4]) + (sums[2] + sums[6]),
                odd = (sums[1] + sums[5]) + (sums[3] + sums[7]);
    return channels == 1 ? StereoFrame{even + odd, even + odd} : StereoFrame{even, odd};
}

}  // namespace strata::detail
