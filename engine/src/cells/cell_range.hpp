#pragma once

#include <strata/math.hpp>

#include <cstdint>
#include <cstring>

namespace strata::detail {

using CellCoord = glm::ivec2;

// A block of cells, both corners included.
struct CellRange {
    CellCoord first{};
    CellCoord last{};

    std::int64_t cell_count() const { return (last.x - first.x + std::int64_t{1}) * (last.y - first.y + 1); }
    bool contains(CellCoord at) const { return meets({at, at}); }
    bool meets(const CellRange& other) const {
        return first.x <= other.last.x && other.first.x <= last.x && first.y <= other.last.y &&
               other.first.y <= last.y;
    }
    bool operator==(const CellRange& other) const { return std::memcmp(this, &other, sizeof other) == 0; }

    template <class Fn> void each(const Fn& fn) const {
        for (int y = first.y; y <= last.y; ++y) {
            for (int x = first.x; x <= last.x; ++x) fn(CellCoord{x, y});
        }
    }
};

}  // namespace strata::detail
