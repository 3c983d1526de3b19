#include "cells/collision_cells.hpp"

#include "geometry/vector.hpp"

namespace strata::detail {

void CollisionCells::wake() {
    ++searches_;
    if (!std::exchange(dormant_, false)) return;
    // A game that searches in bursts is not to pay for this at each.
    constexpr std::int64_t longest_wait = 4096;
    moves_of_each_ = std::min(16 * moves_of_each_, longest_wait);
    grid_.refile(sizer_.size());
    refit();
}

void CollisionCells::review() {
    constexpr Proxy worth_it = 256;
    patience_ = std::max(least_patience, moves_of_each_ * grid_.size());
    if (std::exchange(searches_, 0) > 0 || !grid_.has_cells() || grid_.size() < worth_it) return;
    dormant_ = true;
    grid_.refile(std::nullopt);
}

void CollisionCells::refit() {
    const auto mean_side = [this] {
        double sum = 0;
        double count = 0;
        for (Proxy proxy = 0; proxy < grid_.size(); ++proxy) {
            if (grid_.placement(proxy).level != 0) continue;
            sum += longer_side(grid_.box(proxy).size());
            ++count;
        }
        return sum / count;
    };
    sizer_.fit(grid_, [this] { grid_.refile(sizer_.size()); }, mean_side);
}

}  // namespace strata::detail
