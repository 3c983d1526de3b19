#pragma once

#include <strata/stats.hpp>

#include <cstddef>
#include <vector>

namespace strata::detail {

// The durations of the latest frames.
class FrameTimes {
public:
    static constexpr std::size_t capacity = 2000;

    FrameTimes() { seconds_.reserve(capacity); }

    void add(double seconds);
    // Zero for a frame that is not kept.
    double at(std::size_t frames_ago) const;
    FrameRates rates() const;

private:
    std::vector<double> seconds_;
    std::size_t oldest_ = 0;
};

}  // namespace strata::detail
