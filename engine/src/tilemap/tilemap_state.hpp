#pragma once

#include "geometry/tile_cells.hpp"
#include "geometry/vector.hpp"
#include "tilemap/tile_overview.hpp"

#include <optional>
#include <utility>

namespace strata {

namespace detail {

inline constexpr TileRange every_cell{glm::ivec2(-TileGrid::max_coordinate),
                                      glm::ivec2(2 * TileGrid::max_coordinate + 1)};

// Where a map's pictures, or its shapes, can be. It only grows, until the map is empty.
struct MapExtent {
    std::optional<Rect> cells;  // around the boxes of the cells that have had one
    Rect overhang{};            // how far one has reached out of its cell: `min` is not positive

    Rect bounds() const {
        return cells ? Rect{cells->min + overhang.min, cells->max + overhang.max} : Rect{};
    }
};

// The tiles that a map's overhangs include. It may forget one, which is then measured again, so that a map
// costs no more for having a large tileset.
class MeasuredTiles {
public:
    // As TileReach has them: the highest of a kind's orientations so far.
    struct SizeClasses {
        std::uint8_t picture = 0, shapes = 0;
    };

    // Of the tile that was last added.
    SizeClasses& size_classes(Tile tile) { return entries_[tile.id % most_entries].size_classes; }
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
        SizeClasses size_classes{};
        std::uint64_t orientations = 0;
    };

    std::vector<Entry> entries_;
};

}  // namespace detail

struct Tilemap::State {
    const detail::TileKind& kind(std::uint32_t id) const { return kinds->kind(id); }
    // For a tile that has just been measured. Returns how far out of the cell shapes may have changed.
    Rect note_reach(glm::ivec2 cell, Tile tile, detail::PackedTile bits) {
        const auto classes = tile ? measured.size_classes(tile) : detail::MeasuredTiles::SizeClasses{};
        picture_reach.set(cell, bits, classes.picture);
        return shape_reach.set(cell, bits, classes.shapes);
    }
    // Ready for a canvas; null if that is to have the tiles one by one.
    const detail::TileOverview* overview_for(const Canvas& canvas, const TileGrid& grid, double seconds);

    const detail::TilesetData* kinds;  // the tileset keeps them alive
    Shape cell_shape;
    detail::TileChunks chunks{};
    detail::MapExtent pictures{};
    detail::MapExtent shapes{};
    detail::TileReach picture_reach{
        detail::TileColors::most_cells};  // a view is wide already, and tall tiles are common
    detail::TileReach shape_reach{1};
    detail::MeasuredTiles measured{};
    std::optional<Rect> reshaped{};  // where shapes have changed since the map's children were told
    detail::OverviewSlot overview{};
};

}  // namespace strata
