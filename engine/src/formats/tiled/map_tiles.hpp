// All the tilesets of a map as one, in which a tile's id is its gid.
#pragma once

#include "formats/tiled/map.hpp"

namespace strata::detail::tiled {

struct MapTiles {
    enum class Look : std::uint8_t { absent, blank, drawn };

    // A tile is blank if it has no picture, or if that or one of its frames is missing.
    Look look_of(std::uint32_t gid) const;

    TileTable table{};
    Properties described{};     // those of the tilesets, by their names
    std::vector<Look> looks{};  // one for each of the table's
};

std::shared_ptr<const MapTiles> map_tiles(LevelLoad& load, const Node& root, const MapTilesets& sets);

}  // namespace strata::detail::tiled
