// Which cells a box belongs to.
#pragma once

#include <strata/math.hpp>

#include <algorithm>
#include <array>
#include <cstdint>

namespace strata::detail {

using CellCoord = glm::ivec2;

// A block of cells, both corners included.
struct CellRange {
    CellCoord first{};
    CellCoord last{};

    double cell_count() const { return (last.x - first.x + 1.0) * (last.y - first.y + 1.0); }
    bool meets(const CellRange& other) const {
        return first.x <= other.last.x && other.first.x <= last.x && first.y <= other.last.y &&
               other.first.y <= last.y;
    }
    bool operator==(const CellRange&) const = default;
};

// The cells that hold a box: at most two by two, on one level.
struct Placement {
    CellCoord first{};
    std::uint8_t level = 0;
    std::uint8_t extra_columns = 0;
    std::uint8_t extra_rows = 0;

    CellRange range() const { return {first, first + CellCoord{extra_columns, extra_rows}}; }
    bool operator==(const Placement&) const = default;
};

// Divides the plane into cells of one size.
//
// Coordinates are counted from a far corner, so that truncating rounds down, and are clamped, so that the
// outermost cells reach to infinity. Finding boxes needs only that they never fall as positions rise.
class Tiling {
public:
    // One cell that covers everything.
    Tiling() = default;
    explicit Tiling(Vec2 cell_size) : size_(cell_size), inverse_(1.0 / cell_size), limit_(2 * bias) {}

    Vec2 cell_size() const { return size_; }
    CellCoord cell_at(Vec2 point) const {
        return {clamped(point.x * inverse_.x), clamped(point.y * inverse_.y)};
    }
    CellRange range(const Rect& box) const { return {cell_at(box.min), cell_at(box.max)}; }

    // Accurate to a millionth of a cell, and meaningless for the outermost ones.
    Vec2 corner(CellCoord cell) const { return (Vec2(cell) - bias) * size_; }
    bool reaches_outermost(const CellRange& range) const {
        return std::min(range.first.x, range.first.y) == 0 || std::max(range.last.x, range.last.y) == limit_;
    }

private:
    static constexpr double bias = 1e9;

    // In this order of arguments, NaN becomes 0.
    int clamped(double cells) const {
        return static_cast<int>(std::min(limit_, std::max(0.0, cells + bias)));
    }

    Vec2 size_{};
    Vec2 inverse_{};
    double limit_ = 0;
};

// Tilings whose cells grow fourfold from level to level. A box takes the first level that it fits, so
// however large it is, it is in at most four cells. The last level is a single cell.
class Lattice {
public:
    static constexpr std::uint8_t level_count = 12;

    explicit Lattice(Vec2 cell_size) {
        for (std::size_t level = 0; level + 1 < level_count; ++level, cell_size *= 4) {
            levels_[level] = Tiling(cell_size);
        }
    }

    const Tiling& operator[](std::size_t level) const { return levels_[level]; }

    Placement place(const Rect& box) const {
        const Vec2 size = box.size();
        for (std::uint8_t level = 0; level + 1 < level_count; ++level) {
            const Tiling& tiling = levels_[level];
            if (!(size.x <= tiling.cell_size().x && size.y <= tiling.cell_size().y)) continue;
            const CellRange range = tiling.range(box);
            const CellCoord extra = range.last - range.first;
            // Rounding can spread a box of just the cell's size over three cells.
            if (extra.x <= 1 && extra.y <= 1) {
                return {range.first, level, static_cast<std::uint8_t>(extra.x),
                        static_cast<std::uint8_t>(extra.y)};
            }
        }
        return {.level = level_count - 1};
    }

private:
    std::array<Tiling, level_count> levels_;
};

}  // namespace strata::detail
