#include "cells/collision_cells.hpp"

#include "geometry/vector.hpp"

namespace strata::detail {
namespace {

// Halving the side divides crowding by four at most, so these two cannot undo each other.
constexpr double too_crowded = 24;
constexpr double too_sparse = 3;
constexpr double smallest_side = 0.75;

}  // namespace

void CollisionCells::configure(const CollisionCellsDef& def) {
    def_ = def;
    grid_.refile(wanted_size());
    refilings_ = grid_.size();
}

std::optional<Vec2> CollisionCells::wanted_size() const {
    if (!def_.enabled) return std::nullopt;
    return def_.cell_size.value_or(Vec2(side_));
}

void CollisionCells::refit() {
    refilings_ = 0;
    if (def_.cell_size || grid_.level_count() == 0) return;

    const auto resize = [this](double factor) {
        side_ *= factor;
        grid_.refile(wanted_size());
    };
    const auto crowding = [this] { return grid_.level_count() > 0 ? grid_.table(0).crowding() : 0; };
    if (crowding() > too_crowded) {
        // In cells little larger than itself, a box is listed so often that smaller ones gain nothing.
        const double floor = std::max(smallest_side, 1.5 * mean_box_side());
        while (crowding() > too_crowded && side_ / 2 >= floor) resize(0.5);
    } else {
        while (crowding() < too_sparse && side_ < largest_side) resize(2);
    }
}

// Over the finest level, which is not empty.
double CollisionCells::mean_box_side() const {
    double sum = 0;
    double count = 0;
    for (Proxy proxy = 0; proxy < grid_.size(); ++proxy) {
        if (grid_.placement(proxy).level != 0) continue;
        sum += longer_side(grid_.box(proxy).size());
        ++count;
    }
    return sum / count;
}

}  // namespace strata::detail
