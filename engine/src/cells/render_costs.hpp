#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>

namespace strata::detail {

// Estimates what a layer's recent frames would cost with render cells and without, for `automatic` to choose
// by. It counts and never times, so a game chooses the same in every run. The unit is one box test of a scan,
// and the weights are fitted to the races of tests/bench/visible_bench.cpp.
class RenderCosts {
public:
    struct Frame {
        std::size_t boxes = 0;
        std::size_t changes = 0;  // since the frame before
        std::size_t found = 0;
        bool shuffled = false;  // what a scan finds needs sorting
    };

    void add(const Frame& frame) {
        const auto boxes = static_cast<double>(frame.boxes);
        const auto changes = static_cast<double>(frame.changes);
        const auto found = static_cast<double>(frame.found);
        const double changes_in_view = changes * found / std::max(boxes, 1.0);

        const double scan =
            boxes + std::max(boxes - cached_boxes, 0.0) + found * (frame.shuffled ? per_sorted : 1);
        const double cells = fixed + changes * per_change +
                             std::min(changes_in_view, 1.0) * found * per_patched +
                             (frame.shuffled ? changes_in_view * per_arrival : 0);
        const double weight = std::exchange(restarts_, false) ? 1 : smoothing;
        scan_ += (scan - scan_) * weight;
        // One frame in which everything changes must not throw the cells away.
        cells_ += (std::min(cells, 4 * scan) - cells_) * weight;
    }

    // For a layer that has become another: the next frame alone counts.
    void restart() { restarts_ = true; }

    // The margin keeps a layer on the edge from being refiled often.
    bool cells_pay(bool in_use) const { return cells_ < scan_ * (in_use ? 1 + margin : 1 - margin); }

private:
    static constexpr double cached_boxes = 60'000;  // further ones are waited for, and cost double
    static constexpr double per_sorted = 12;
    static constexpr double fixed = 200, per_change = 18, per_patched = 4, per_arrival = 50;
    static constexpr double smoothing = 0.1, margin = 0.15;

    double scan_ = 0;
    double cells_ = 0;
    bool restarts_ = false;
};

}  // namespace strata::detail
