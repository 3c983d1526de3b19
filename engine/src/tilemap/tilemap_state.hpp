#pragma once

#include "geometry/tile_cells.hpp"
#include "geometry/vector.hpp"
#include "tilemap/tile_kind.hpp"

#include <optional>

namespace strata {

namespace detail {

// Where a map's pictures, or its shapes, can be. It only grows, until the map is empty.
struct Footprint {
    std::optional<Rect> cells;  // around the boxes of the cells that have had one
    Rect overhang{};            // how far one has reached out of its cell: `min` is not positive

    Rect bounds() const {
        return cells ? Rect{cells->min + overhang.min, cells->max + overhang.max} : Rect{};
    }
    // The cells from which one could reach a region.
    TileRange cells_reaching(const TileGrid& grid, const Rect& region) const {
        return cells_near(grid, {region.min - overhang.max, region.max - overhang.min});
    }
};

}  // namespace detail

struct Tilemap::State {
    const detail::TileKind& kind(std::uint32_t id) const { return kinds[id - 1]; }

    std::span<const detail::TileKind> kinds;  // the tileset keeps them alive
    Shape cell_shape;
    detail::TileChunks chunks{};
    detail::Footprint pictures{};
    detail::Footprint shapes{};
    std::vector<std::uint64_t>
        measured{};  // by id - 1: a bit for each orientation that the overhangs include
};

}  // namespace strata
