#include "cells/collision_cells.hpp"

#include "geometry/vector.hpp"

namespace strata::detail {

void CollisionCells::wake() {
    ++searches_;
    if (!std::exchange(dormant_, false)) return;
    grid_.refile(sizer_.size());
    refit();
}

// Keeping the cells through this many moves of each box costs about twice as much as making them anew.
void CollisionCells::review() {
    constexpr std::ptrdiff_t moves_of_each = 16;
    constexpr Proxy worth_it = 256;
    patience_ = std::max(least_patience, moves_of_each * std::ssize(grid_.boxes()));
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
