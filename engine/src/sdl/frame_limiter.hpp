// Spaces frames out. Vsync alone is no clock: a covered or minimised window may never wait for it.
#pragma once

#include <algorithm>
#include <chrono>

namespace strata::detail {

class FrameLimiter {
public:
    using Clock = std::chrono::steady_clock;

    // When the frame after one that ends `now` may begin. Oversleeping is made up for, but a stall is not.
    Clock::time_point next_start(Clock::time_point now, double frames_per_second) {
        const std::chrono::duration<double> period{1 / frames_per_second};
        due_ = std::max(due_ + std::chrono::round<Clock::duration>(period), now);
        return due_;
    }

    // Returns when the next frame may begin. Zero: no limit.
    void wait(double frames_per_second);

private:
    Clock::time_point due_{};
};

}  // namespace strata::detail
