#include "base/frame_times.hpp"

#include "base/scratch.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <span>

namespace strata::detail {
namespace {

double rate_of(std::span<const double> seconds) {
    const double total = std::accumulate(seconds.begin(), seconds.end(), 0.0);
    return total > 0 ? static_cast<double>(seconds.size()) / total : 0;
}

}  // namespace

void FrameTimes::add(double seconds) {
    if (seconds_.size() < capacity) {
        seconds_.push_back(seconds);
    } else {
        seconds_[oldest_] = seconds;
        oldest_ = (oldest_ + 1) % capacity;
    }
}

double FrameTimes::at(std::size_t frames_ago) const {
    const std::size_t count = seconds_.size();
    return frames_ago < count ? seconds_[(oldest_ + count - 1 - frames_ago) % count] : 0;
}

FrameRates FrameTimes::rates() const {
    const std::size_t one_in_100 = (seconds_.size() + 99) / 100;
    const std::size_t one_in_1000 = (seconds_.size() + 999) / 1000;
    Scratch<double> slowest;
    slowest.resize(one_in_100);
    std::partial_sort_copy(seconds_.begin(), seconds_.end(), slowest.begin(), slowest.end(), std::greater{});
    return {.average = rate_of(seconds_),
            .low_1_percent = rate_of(slowest),
            .low_0_1_percent = rate_of({slowest.data(), one_in_1000})};
}

}  // namespace strata::detail
