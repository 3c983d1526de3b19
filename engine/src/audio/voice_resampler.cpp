#include "audio/voice_resampler.hpp"

#include <strata/portable_math.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

namespace strata::detail {
namespace {

constexpr int filters_in_an_octave = 6;

// Packs the even frames together where they are, and the odd ones into `odd`.
template <std::size_t channels> void split_frames(float* even, float* odd, std::size_t pairs) {
    const float* from = even;
    for (; pairs > 0; --pairs, from += 2 * channels, even += channels, odd += channels) {
        std::memcpy(odd, from + channels, channels * sizeof(float));
        std::memmove(even, from, channels * sizeof(float));
    }
}

}  // namespace

struct VoiceResampler::Filters {
    Filters() {
        for (int i = 0; i <= filters_in_an_octave; ++i)
            by_step.emplace_back(portable::exp2(static_cast<double>(i) / filters_in_an_octave));
    }

    // For a step of up to 2. A filter for a longer step only takes a little more off the top.
    const Resampler& for_step(double step) const {
        return *std::find_if(by_step.begin(), by_step.end() - 1,
                             [&](const Resampler& filter) { return filter.stretch() >= step; });
    }

    // The earlier a halving is, the gentler it may be, since the later ones take out what it lets through.
    std::span<const float> for_halving(int later_halvings) const {
        return half_bands[static_cast<std::size_t>(std::min(later_halvings, 2))];
    }

    std::vector<Resampler> by_step;
    std::array<std::vector<float>, 3> half_bands{half_band_weights(16), half_band_weights(6),
                                                 half_band_weights(4)};
};

// The filters are made here, and not on the device's thread.
VoiceResampler::VoiceResampler() {
    static const Filters shared;
    filters_ = &shared;
}

// A window of 2 * (n + 2 * weights - 1) frames becomes n. The first is at what was frame 2 * weights - 1.
void VoiceResampler::halve_window(std::span<const float> weights, std::size_t channels) {
    const std::size_t pairs = window_.size() / channels / 2, reach = weights.size();
    const std::size_t samples = (pairs - (2 * reach - 1)) * channels;
    odd_.resize(std::max(odd_.size(), pairs * channels + filter_lanes));
    (channels == 1 ? split_frames<1> : split_frames<2>)(window_.data(), odd_.data(), pairs);

    // The frames of the result lie on odd frames, and each has the even ones around it added.
    for (std::size_t i = 0; i < samples; i += filter_lanes) {
        const float* const middle = odd_.data() + i + (reach - 1) * channels;
        const float *before = window_.data() + i + reach * channels, *after = before;
        std::array<float, filter_lanes> sums{};
        float* const sum = sums.data();
        for (std::size_t lane = 0; lane < filter_lanes; ++lane) sum[lane] = 0.5F * middle[lane];
        for (const float weight : weights) {
            before -= channels;
            for (std::size_t lane = 0; lane < filter_lanes; ++lane)
                sum[lane] += weight * (before[lane] + after[lane]);
            after += channels;
        }
        std::copy_n(sum, filter_lanes, window_.data() + i);
    }
    window_.resize(samples);
}

std::span<const StereoFrame> VoiceResampler::read(const DecodedSound& sound, bool loops, double cursor,
                                                  double step, std::size_t frames) {
    const int halvings = std::max(std::ilogb(step), 0);
    cursor = std::ldexp(cursor, -halvings);
    step = std::ldexp(step, -halvings);
    const Resampler& filter = filters_->for_step(step);

    // What the filter needs at the lowest rate, and from that what each halving needs.
    const double whole = std::floor(cursor), fraction = cursor - whole;
    std::int64_t first = static_cast<std::int64_t>(whole) - static_cast<std::int64_t>(filter.lead());
    std::size_t count =
        static_cast<std::size_t>(fraction + static_cast<double>(frames) * step) + filter.taps();
    for (int later = 0; later < halvings; ++later) {
        const std::size_t margin = 2 * filters_->for_halving(later).size() - 1;
        first = 2 * first - static_cast<std::int64_t>(margin);
        count = 2 * (count + margin);
    }
    window_.resize(count * sound.channels);
    sound.copy(first, loops, window_);
    for (int later = halvings - 1; later >= 0; --later)
        halve_window(filters_->for_halving(later), sound.channels);

    out_.resize(frames);
    for (std::size_t i = 0; i < frames; ++i) {
        const double place = fraction + static_cast<double>(i) * step;
        const auto frame = static_cast<std::size_t>(place);
        out_[i] = filter.at(window_.data() + frame * sound.channels, sound.channels,
                            place - static_cast<double>(frame));
    }
    return out_;
}

}  // namespace strata::detail
