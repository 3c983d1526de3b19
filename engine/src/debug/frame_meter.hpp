#pragma once

#include <strata/layout.hpp>

#include <array>
#include <chrono>

namespace strata::detail {

struct PhaseRow {
    std::string_view name;
    double Timings::* seconds;
    bool per_frame = false;  // and not per tick
};

struct CounterRow {
    std::string_view name;
    std::uint64_t Stats::* count;
    bool per_frame = false;
};

inline constexpr auto phase_rows = std::to_array<PhaseRow>({
    {"early", &Timings::early},
    {"movement", &Timings::movement},
    {"animation", &Timings::animation},
    {"collision", &Timings::collision},
    {"update", &Timings::update},
    {"late", &Timings::late},
    {"removal", &Timings::removal},
    {"batching", &Timings::batching, true},
    {"submission", &Timings::submission, true},
});

inline constexpr auto counter_rows = std::to_array<CounterRow>({
    {"collision checks", &Stats::collision_checks},
    {"polygon checks", &Stats::polygon_checks},
    {"moved cells", &Stats::moved_cells},
    {"collision cells", &Stats::cell_count},
    {"render cells", &Stats::render_cell_count},
    {"instances ticked", &Stats::instances_ticked},
    {"considered", &Stats::instances_considered, true},
    {"drawn", &Stats::instances_drawn, true},
    {"draw calls", &Stats::draw_calls, true},
});

// The figures of one tick and one frame. A layout's own add up all the frames since its last tick, of which
// a fast display or a pause has many.
class FrameMeter {
public:
    // Once a frame, after the game has been drawn.
    void sample(Layout layout);
    // For when frames go by unsampled.
    void reset() { layout_ = {}; }

    const Stats& stats() const { return stats_; }
    // Means over a quarter of a second, so that they can be read.
    const Timings& timings() const { return timings_; }

private:
    using Clock = std::chrono::steady_clock;

    Layout layout_;
    std::uint64_t tick_ = 0;
    Stats last_stats_, stats_;
    Timings last_timings_, sum_, timings_;
    int summed_ = 0;
    Clock::time_point next_mean_;
};

}  // namespace strata::detail
