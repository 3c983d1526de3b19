// Which cells a box belongs to.
#pragma once

#include "cells/box_test.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

namespace strata::detail {

// The cells that a box touches, and where its sides lie in the outer ones.
struct CellCoverage {
    CellRange range;
    Insets sides{};

    Insets in(CellCoord at) const { return sides.going(native::sides_past(range, at)); }
};

// The cells that hold a box: at most two by two, on one level.
struct Placement {
    CellRange range;
    std::uint8_t level = 0;

    bool operator==(const Placement&) const = default;
};

// Divides the plane into cells of one size.
//
// Coordinates are counted from a far corner, so that none is negative, and are clamped, so that the
// outermost cells reach to infinity. Finding boxes needs only that they never fall as positions rise.
class GridLevel {
public:
    // One cell that covers everything.
    GridLevel() = default;
    explicit GridLevel(Vec2 cell_size)
        : size_(cell_size), steps_per_unit_(steps_per_cell / cell_size), limit_(2 * bias * steps_per_cell) {}

    Vec2 cell_size() const { return size_; }
    bool fits(const Rect& box) const { return box.size().x <= size_.x && box.size().y <= size_.y; }

    CellRange range(const Rect& box) const { return cover(box).range; }
    CellCoverage cover(const Rect& box) const {
        const Double2 min = steps(box.min);
        const Double2 max = steps(box.max);
        return {native::cells_of(min, max), native::sides_of(min, max)};
    }

    // Accurate to a millionth of a cell, and meaningless for the outermost ones.
    Vec2 corner(CellCoord cell) const { return (Vec2(cell) - bias) * size_; }
    // A point's coordinates in cells, which the cell that holds it has rounded down. They are not clamped.
    Double2 in_cells(Double2 point) const { return vector_in_cells(point) + Double2(bias); }
    Double2 vector_in_cells(Double2 vector) const {
        return vector * Double2(steps_per_unit_) * Double2(1 / steps_per_cell);
    }
    bool reaches_outermost(const CellRange& range) const {
        return std::min(range.first.x, range.first.y) == 0 ||
               std::max(range.last.x, range.last.y) == 2 * bias;
    }

private:
    static constexpr double bias = 1e9;
    static constexpr double steps_per_cell = 1 << Insets::step_bits;

    // From 2^52 on, a double's low bits are the whole number that it has been rounded to. Half a step less
    // makes that rounding down. In this order of arguments, NaN becomes 0.
    Double2 steps(const Vec2& point) const {
        const Double2 exact =
            Double2(point) * Double2(steps_per_unit_) + Double2(bias * steps_per_cell - 0.5);
        return lower(Double2(limit_), upper(Double2(0.0), exact)) + Double2(0x1p52);
    }

    Vec2 size_{};
    Vec2 steps_per_unit_{};
    double limit_ = 0;
};

// Tilings whose cells grow fourfold from level to level. A box takes the first level that it fits, so
// however large it is, it is in at most four cells. The last level is a single cell.
class GridLevels {
public:
    static constexpr std::uint8_t level_count = 12;

    explicit GridLevels(Vec2 cell_size) {
        for (std::size_t level = 0; level + 1 < level_count; ++level, cell_size *= 4) {
            levels_[level] = GridLevel(cell_size);
        }
    }

    const GridLevel& operator[](std::size_t level) const { return levels_[level]; }

    struct Fit {
        CellCoverage cover;
        std::uint8_t level;
    };
    Fit place(const Rect& box) const {
        for (std::uint8_t level = 0; level + 1 < level_count; ++level) {
            const GridLevel& tiling = levels_[level];
            if (!tiling.fits(box)) continue;
            const CellCoverage cover = tiling.cover(box);
            const CellCoord extra = cover.range.last - cover.range.first;
            // Rounding can spread a box of just the cell's size over three cells.
            if (extra.x <= 1 && extra.y <= 1) return {cover, level};
        }
        return {levels_.back().cover(box), level_count - 1};
    }

private:
    std::array<GridLevel, level_count> levels_;
};

}  // namespace strata::detail
