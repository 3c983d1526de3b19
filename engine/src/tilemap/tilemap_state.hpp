#pragma once

#include "geometry/tile_cells.hpp"
#include "geometry/vector.hpp"
#include "tilemap/tile_kind.hpp"

#include <optional>
#include <utility>

namespace strata {

namespace detail {

inline constexpr TileRange every_cell{glm::ivec2(-TileGrid::max_coordinate),
                                      glm::ivec2(2 * TileGrid::max_coordinate + 1)};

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

// The tiles that a map's overhangs include. It may forget one, which is then measured again, so that a map
// costs no more for having a large tileset.
class MeasuredTiles {
public:
    // Returns whether the tile is new.
    bool add(Tile tile) {
        const std::size_t index = tile.id % most_entries;
        if (index >= entries_.size()) entries_.resize(index + 1);
        Entry& entry = entries_[index];
        if (entry.id != tile.id) entry = {tile.id};
        const std::uint64_t orientation = std::uint64_t{1} << pack(tile) % 64;
        return (std::exchange(entry.orientations, entry.orientations | orientation) & orientation) == 0;
    }

private:
    static constexpr std::size_t most_entries = 4096;

    struct Entry {
        std::uint32_t id = 0;
        std::uint64_t orientations = 0;
    };

    std::vector<Entry> entries_;
};

}  // namespace detail

struct Tilemap::State {
    const detail::TileKind& kind(std::uint32_t id) const { return kinds->kind(id); }

    const detail::TilesetData* kinds;  // the tileset keeps them alive
    Shape cell_shape;
    detail::TileChunks chunks{};
    detail::Footprint pictures{};
    detail::Footprint shapes{};
    detail::MeasuredTiles measured{};
    std::optional<Rect> reshaped{};  // where shapes have changed since the map's children were told
};

}  // namespace strata
