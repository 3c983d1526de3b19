#include "debug/frame_meter.hpp"

#include <strata/engine.hpp>

#include <algorithm>
#include <utility>

namespace strata::detail {

void FrameMeter::sample(Layout layout) {
    const bool fresh = std::exchange(layout_, layout) != layout;
    const std::uint64_t tick = layout.engine().tick_count();
    const bool ticked = std::exchange(tick_, tick) != tick;
    if (fresh || ticked) {
        last_stats_ = {};
        last_timings_ = {};
    }

    const Stats stats = layout.stats();
    stats_ = stats;
    for (const CounterRow& row : counter_rows) {
        if (row.per_frame) stats_.*row.count -= std::min(last_stats_.*row.count, stats.*row.count);
    }
    last_stats_ = stats;

    const Timings timings = layout.timings();
    for (const PhaseRow& row : phase_rows)
        sum_.*row.seconds += timings.*row.seconds - (row.per_frame ? last_timings_.*row.seconds : 0);
    last_timings_ = timings;
    ++summed_;

    const Clock::time_point now = Clock::now();
    if (!fresh && now < next_mean_) return;
    next_mean_ = now + std::chrono::milliseconds(250);
    for (const PhaseRow& row : phase_rows) timings_.*row.seconds = sum_.*row.seconds / summed_;
    sum_ = {};
    summed_ = 0;
}

}  // namespace strata::detail
