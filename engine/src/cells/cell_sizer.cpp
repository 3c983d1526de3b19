#include "cells/cell_sizer.hpp"

namespace strata::detail {

std::optional<Vec2> CellSizer::size() const {
    if (!def_.enabled) return std::nullopt;
    return def_.cell_size.value_or(Vec2(side_));
}

void CellSizer::fit(const CellLevels& cells, FunctionRef<void()> refile, FunctionRef<double()> mean_side) {
    // Halving the side divides crowding by four at most, so these two cannot undo each other.
    constexpr double too_crowded = 24;
    constexpr double too_sparse = 3;
    constexpr double smallest_side = 0.75;

    changes_ = 0;
    if (def_.cell_size || cells.level_count() == 0) return;
    const auto resize = [&](double factor) {
        side_ *= factor;
        refile();
    };
    const auto crowding = [&] { return cells.level_count() > 0 ? cells.table(0).crowding() : 0; };
    if (crowding() > too_crowded) {
        // In cells little larger than itself, a box is listed so often that smaller ones gain nothing.
        const double floor = std::max(smallest_side, 1.5 * mean_side());
        while (crowding() > too_crowded && side_ / 2 >= floor) resize(0.5);
    } else {
        while (crowding() < too_sparse && side_ < largest_side) resize(2);
    }
}

}  // namespace strata::detail
