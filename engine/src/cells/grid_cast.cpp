#include "cells/grid_cast.hpp"

#include "cells/sieve.hpp"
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
        : grid_(grid), start_(grown(moving, Vec2(slack(moving, motion)))), motion_(motion),
          inverse_(1.0 / motion), limit_(limit), fn_(fn) {}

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

    Rect swept(Span span) const {
        return merged(shifted(start_, motion_ * span.enter), shifted(start_, motion_ * span.leave));
    }

    // The part of `span` in which the moving box is within [low, high] along one axis.
    Span clip(Span span, int axis, double low, double high) const {
        if (!std::isfinite(inverse_[axis])) {
            return start_.max[axis] >= low && start_.min[axis] <= high ? span : Span{1, 0};
        }
        const double a = (low - start_.max[axis]) * inverse_[axis];
        const double b = (high - start_.min[axis]) * inverse_[axis];
        return {std::max(span.enter, std::min(a, b)), std::min(span.leave, std::max(a, b))};
    }

    void test(Proxy proxy) {
        const Rect& box = grid_.box(proxy);
        const Span span = clip(clip({0, limit_}, 0, box.min.x, box.max.x), 1, box.min.y, box.max.y);
        if (span.enter <= span.leave) fn_(proxy);
    }

    void test_cells(std::size_t level, const Cover& cover) {
        const auto test_candidate = [this](const Candidate& candidate) { test(candidate.proxy); };
        Sieve sieve(grid_, test_candidate, true);
        sieve.pour(level, cover);
        sieve.drain();
        tested_ += sieve.tested();
    }

    // Steps along the motion's longer axis, one line of cells at a time. It declines, or gives up on the
    // way, when looking at the whole swept box is cheaper.
    bool walk(std::size_t level) {
        const Tiling& tiling = grid_.tiling(level);
        const CellRange all = tiling.range(swept({0, limit_}));
        if (all.cell_count() <= 4 || tiling.reaches_outermost(all)) return false;

        const Vec2 cells_crossed = magnitudes(motion_ / tiling.cell_size());
        const int axis = cells_crossed.x >= cells_crossed.y ? 0 : 1;
        const int step = motion_[axis] < 0 ? -1 : 1;
        const int end = (step > 0 ? all.last[axis] : all.first[axis]) + step;
        const double margin = tiling.cell_size()[axis] / 1024;  // for the error of Tiling::corner
        auto budget = static_cast<std::int64_t>(grid_.table(level).cell_count()) + 16;

        for (int line = step > 0 ? all.first[axis] : all.last[axis]; line != end; line += step) {
            const double low = tiling.corner(CellCoord(line))[axis];
            const Span span = clip({0, limit_}, axis, low - margin, low + tiling.cell_size()[axis] + margin);
            if (span.enter > limit_) break;
            const Cover cover = tiling.cover(swept(span)).only(axis, line);
            budget -= cover.range.cell_count();
            if (budget < 0) return false;
            test_cells(level, cover);
        }
        return true;
    }

    const Grid& grid_;
    const Rect start_;
    const Vec2 motion_;
    const Vec2 inverse_;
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
