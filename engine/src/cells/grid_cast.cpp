#include "cells/grid_cast.hpp"

#include "cells/candidate_filter.hpp"
#include "geometry/vector.hpp"

namespace strata::detail {
namespace {

// A part of the motion, as fractions. Empty if `enter` exceeds `leave`.
struct Span {
    double enter, leave;
};

class Cast {
public:
    Cast(const Grid& grid, const Rect& moving, Vec2 motion, const double& limit, FunctionRef<void(Proxy)> fn)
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
            if (grid_.table(level).cell_count() > 0 && !walk(level)) {
                test_cells(level, grid_.tiling(level).cover(swept({0, limit_})));
            }
        }
        return tested_;
    }

private:
    // More than the exact tests can be off by, so that cells never hide one of their hits.
    static double slack(const Rect& moving, Vec2 motion) {
        return 1e-13 * (longer_side(moving.min) + longer_side(moving.max) + longer_side(motion) + 1);
    }

    // Finite even for no motion, so that nothing times it is NaN.
    static double inverse(double motion) { return std::clamp(1 / motion, -1e300, 1e300); }

    Rect swept(Span span) const {
        const Double2 from = motion_ * Double2(span.enter);
        const Double2 to = motion_ * Double2(span.leave);
        return {Vec2(min_ + lower(from, to)), Vec2(max_ + upper(from, to))};
    }

    // When the moving box is level with another, along each axis.
    struct Spans {
        Vec2 enter, leave;
    };
    Spans spans(Double2 min, Double2 max) const {
        const Double2 a = (min - max_) * inverse_;
        const Double2 b = (max - min_) * inverse_;
        return {Vec2(upper(Double2(0.0), lower(a, b))), Vec2(lower(Double2(limit_), upper(a, b)))};
    }

    bool reaches(const Rect& box) const {
        const auto [enter, leave] = spans(Double2(box.min), Double2(box.max));
        return std::max(enter.x, enter.y) <= std::min(leave.x, leave.y);
    }

    void test(Proxy proxy) {
        if (reaches(grid_.box(proxy))) fn_(proxy);
    }

    void test_cells(std::size_t level, const CellCoverage& cover) {
        const auto test_candidate = [this](const Candidate& candidate) { test(candidate.proxy); };
        CandidateFilter candidates(grid_, test_candidate);
        candidates.pour(level, cover);
        candidates.drain();
        tested_ += candidates.tested();
    }

    // A slanting way passes most of what lies in the box around it, and the insets are enough to tell.
    void test_line(std::size_t level, const CellCoverage& cover, int axis) {
        const GridLevel& tiling = grid_.tiling(level);
        const int across = 1 - axis;
        const auto test_candidate = [&](const Candidate& candidate) {
            CellCoord at = cover.range.first;
            at[across] = static_cast<int>(candidate.asker);
            if (!reaches(tiling.rough_box(at, candidate.insets))) return;
            grid_.prefetch_record(candidate.proxy);
            test(candidate.proxy);
        };
        CandidateFilter candidates(grid_, test_candidate, false);
        grid_.table(level).each_cell(cover.range, [&](const Cell& cell) {
            candidates.pour(cell.entries, cover.in(cell.at), static_cast<std::uint32_t>(cell.at[across]));
        });
        candidates.drain();
        tested_ += candidates.tested();
    }

    // Steps along the motion's longer axis, one line of cells at a time. It declines, or gives up on the
    // way, when looking at the whole swept box is cheaper.
    bool walk(std::size_t level) {
        const GridLevel& tiling = grid_.tiling(level);
        const CellRange all = tiling.range(swept({0, limit_}));
        if (all.cell_count() <= 2 || tiling.reaches_outermost(all)) return false;

        const Vec2 motion(motion_);
        const Vec2 size = tiling.cell_size();
        const int axis = std::abs(motion.x) * size.y >= std::abs(motion.y) * size.x ? 0 : 1;
        const int step = motion[axis] < 0 ? -1 : 1;
        const int end = (step > 0 ? all.last[axis] : all.first[axis]) + step;
        const double margin = size[axis] / 1024;  // for the error of GridLevel::corner
        auto budget = static_cast<std::int64_t>(grid_.table(level).cell_count()) + 16;

        // Finding a line's cells is a long chain of steps, so it is done a line ahead, beside the other work.
        const auto reach = [&](int line) {
            const double low = tiling.corner(CellCoord(line))[axis];
            const auto [enter, leave] = spans(Double2(low - margin), Double2(low + size[axis] + margin));
            const CellCoverage cover = tiling.cover(swept({enter[axis], leave[axis]})).only(axis, line);
            const CellTable& table = grid_.table(level);
            prefetch(*table.entries(table.run(cover.range.first)).data());
            prefetch(*table.entries(table.run(cover.range.last)).data());
            return std::pair(enter[axis], cover);
        };
        int line = step > 0 ? all.first[axis] : all.last[axis];
        for (auto next = reach(line); line != end && next.first <= limit_;) {
            const CellCoverage cover = next.second;
            line += step;
            if (line != end) next = reach(line);
            budget -= cover.range.cell_count();
            if (budget < 0) return false;
            test_line(level, cover, axis);
        }
        return true;
    }

    const Grid& grid_;
    const Double2 min_, max_;  // of the moving box, at the start
    const Double2 motion_, inverse_;
    const double& limit_;
    const FunctionRef<void(Proxy)> fn_;
    std::size_t tested_ = 0;
};

}  // namespace

std::size_t cast_through(const Grid& grid, const Rect& moving, Vec2 motion, const double& limit,
                         FunctionRef<void(Proxy)> fn) {
    return Cast(grid, moving, motion, limit, fn).run();
}

}  // namespace strata::detail
