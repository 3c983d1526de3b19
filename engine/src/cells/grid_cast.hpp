// Which boxes of a Grid lie on the way of a moving one.
#pragma once

#include "cells/candidate_filter.hpp"
#include "cells/grid.hpp"
#include "geometry/vector.hpp"

namespace strata::detail {

template <class Cells, class Fn> class GridCast {
public:
    // NOLINTNEXTLINE(*-member-init): most casts are too short to walk.
    GridCast(const Cells& grid, const Rect& moving, Vec2 motion, const double& limit, const Fn& fn)
        : grid_(grid), min_(Double2(moving.min.x, moving.min.y) - Double2(slack(moving, motion))),
          max_(Double2(moving.max.x, moving.max.y) + Double2(slack(moving, motion))),
          motion_(motion.x, motion.y), inverse_(inverse(motion.x), inverse(motion.y)), limit_(limit),
          fn_(fn) {}

    std::size_t run() {
        if (!grid_.has_cells()) {
            for (Proxy proxy = 0; proxy < grid_.size(); ++proxy) test(proxy);
            return grid_.size();
        }
        for (std::size_t level = 0; level < grid_.level_count(); ++level) {
            if (grid_.table(level).cell_count() == 0) continue;
            const CellCoverage cover = grid_.tiling(level).cover(swept());
            if (cover.range.cell_count() <= 2 || !walk(level, cover.range)) test_cells(level, cover);
        }
        return tested_;
    }

private:
    static constexpr double steps_per_cell = Insets::last_step + 1;
    static constexpr double widest_walker = 8;  // in cells

    // An occupied cell on the way. The walk's time is in cells along its longer axis.
    struct Stop {
        const CellTable::Run* run;
        double time;  // before which the moving box is not in the cell's line
        Vec2 corner;  // the moving box's least at that time, from the cell's
    };

    // More than the exact tests can be off by, so that cells never hide one of their hits.
    static double slack(const Rect& moving, Vec2 motion) {
        return 1e-13 * (longer_side(moving.min) + longer_side(moving.max) + longer_side(motion) + 1);
    }

    // Finite even for no motion, so that nothing times it is NaN.
    static double inverse(double motion) { return std::clamp(1 / motion, -1e300, 1e300); }

    Rect swept() const {
        const Double2 to = motion_ * Double2(limit_);
        return {Vec2(min_ + lower(Double2(0.0), to)), Vec2(max_ + upper(Double2(0.0), to))};
    }

    void test(Proxy proxy) {
        const Rect box = grid_.box(proxy);
        const Double2 a = (Double2(box.min) - max_) * inverse_;
        const Double2 b = (Double2(box.max) - min_) * inverse_;
        const Vec2 enter(upper(Double2(0.0), lower(a, b)));
        const Vec2 leave(lower(Double2(limit_), upper(a, b)));
        if (std::max(enter.x, enter.y) <= std::min(leave.x, leave.y)) fn_(proxy);
    }

    void test_cells(std::size_t level, const CellCoverage& cover) {
        const auto test_candidate = [this](const Candidate& candidate) { test(candidate.proxy); };
        CandidateFilter candidates(grid_, test_candidate, true);
        candidates.pour(level, cover);
        candidates.drain();
        tested_ += candidates.tested();
    }

    // Steps along the motion's longer axis, one line of cells at a time. It declines, or gives up on the
    // way, when looking at the whole swept box is cheaper.
    bool walk(std::size_t level, const CellRange& all) {
        const GridLevel& tiling = grid_.tiling(level);
        if (tiling.reaches_outermost(all)) return false;
        const Vec2 motion(tiling.vector_in_cells(motion_));
        const Vec2 size(tiling.vector_in_cells(max_ - min_));
        // A box that is as large as its way is long passes most of what lies around it.
        if (longer_side(size) >= std::min(longer_side(motion) * limit_, widest_walker)) return false;
        return std::abs(motion.x) >= std::abs(motion.y) ? walk_along<0>(level, all, motion, size)
                                                        : walk_along<1>(level, all, motion, size);
    }

    template <int Axis> bool walk_along(std::size_t level, const CellRange& all, Vec2 motion, Vec2 size) {
        constexpr int across = 1 - Axis;
        constexpr double margin = 1.0 / 1024;  // in cells, for the rounding of their coordinates
        const CellTable& table = grid_.table(level);
        CellTable::Cursor cursor(table);
        const Vec2 start = Vec2(grid_.tiling(level).in_cells(min_)) - margin;
        size += 2 * margin;
        length_ = std::abs(motion[Axis]);
        const Vec2 speed = motion / length_;
        const auto inverse_of = [&](double along) {
            return static_cast<float>(std::clamp(length_ / along, -1e20, 1e20));
        };
        way_ = {0, 0, 0, 0, inverse_of(motion.x), inverse_of(motion.y), 0};
        offered_.fill(none);

        const int step = motion[Axis] < 0 ? -1 : 1;
        const bool goes_back = motion[across] < 0;
        int line = step > 0 ? all.first[Axis] : all.last[Axis];
        const int end = (step > 0 ? all.last[Axis] : all.first[Axis]) + step;
        double arrival = step > 0 ? line - start[Axis] - size[Axis] : start[Axis] - line - 1;
        auto budget = static_cast<std::int64_t>(table.cell_count()) + 16;

        // Several cells are looked up before any is tested, so that they wait for memory together.
        constexpr std::size_t at_once = 4, most_in_line = 2 * static_cast<std::size_t>(widest_walker) + 4;
        std::array<Stop, at_once + most_in_line> stops;  // NOLINT(*-member-init)
        const auto is_left = [&] { return line != end && arrival <= limit_ * length_; };
        while (is_left()) {
            std::size_t count = 0;
            for (; count < at_once && is_left(); line += step, arrival += 1) {
                const double from = std::max(arrival, 0.0);
                const double to = std::min(arrival + 1 + size[Axis], limit_ * length_);
                const Double2 corner = Double2(start) + Double2(speed) * Double2(from);
                const double before = start[across] + speed[across] * from;
                const double after = start[across] + speed[across] * to;
                const int low = std::max(static_cast<int>(std::min(before, after)), all.first[across]);
                const int high =
                    std::min(static_cast<int>(std::max(before, after) + size[across]), all.last[across]);
                budget -= high - low + 1;
                if (budget < 0) return false;
                for (int row = 0; row <= high - low; ++row) {
                    CellCoord at;
                    at[Axis] = line;
                    at[across] = goes_back ? high - row : low + row;
                    stops[count] = {&cursor.run(at), from, Vec2(corner - Double2(at.x, at.y))};
                    prefetch(*stops[count++].run);
                }
            }
            const std::span<const Stop> due(stops.data(), count);
            for (const Stop& stop : due) {
                const CellEntry* const first = table.entries(*stop.run).data();
                prefetch(first[0]);
                prefetch(first[CellEntry::group - 1]);
            }
            for (const Stop& stop : due) {
                if (stop.time > limit_ * length_) return true;
                test_stop(table.entries(*stop.run), stop, size);
            }
        }
        return true;
    }

    // The insets tell which boxes the way passes, and which of those comes first.
    void test_stop(std::span<const CellEntry> entries, const Stop& stop, Vec2 size) {
        const Vec2 min = stop.corner * steps_per_cell;
        const Vec2 max = min + size * steps_per_cell;
        Passage way = way_;
        way.min_x = static_cast<float>(min.x), way.min_y = static_cast<float>(min.y);
        way.max_x = static_cast<float>(max.x), way.max_y = static_cast<float>(max.y);
        const auto time_left = [&] {
            return static_cast<float>(std::min(limit_ * length_ - stop.time, 1e9) * steps_per_cell);
        };
        tested_ += entries.size();
        for (std::size_t first = 0; first < entries.size(); first += CellEntry::group) {
            EntryTimes times;  // NOLINT(*-member-init)
            way.end = time_left();
            unsigned mask = native::test_passage(way, &entries[first], times) &
                            ((1U << std::min<std::size_t>(entries.size() - first, CellEntry::group)) - 1);
            while (mask != 0) {
                auto nearest = static_cast<unsigned>(std::countr_zero(mask));
                for (unsigned rest = mask & (mask - 1); rest != 0; rest &= rest - 1) {
                    const auto other = static_cast<unsigned>(std::countr_zero(rest));
                    nearest = times[other] < times[nearest] ? other : nearest;
                }
                if (times[nearest] > time_left()) break;
                mask &= ~(1U << nearest);
                const Proxy proxy = entries[first + nearest].proxy();
                grid_.prefetch_record(proxy);
                if (std::exchange(offered_[proxy % offered_.size()], proxy) != proxy) test(proxy);
            }
        }
    }

    const Cells& grid_;
    const Double2 min_, max_;  // of the moving box, at the start
    const Double2 motion_, inverse_;
    const double& limit_;
    const Fn& fn_;
    std::size_t tested_ = 0;
    // Of the walk that is under way.
    double length_ = 0;
    Passage way_;
    std::array<Proxy, 16> offered_;  // lately, since a box is in several cells
};

// Calls fn(proxy) for each box that `moving` (a point, for a ray) may reach within `limit` of its motion,
// roughly nearest first and some more than once. `fn` may lower `limit` to cut the walk short. Returns how
// many boxes it tested.
template <class Cells, class Fn>
std::size_t cast_through(const Cells& grid, const Rect& moving, Vec2 motion, const double& limit,
                         const Fn& fn) {
    return GridCast<Cells, Fn>(grid, moving, motion, limit, fn).run();
}

}  // namespace strata::detail
