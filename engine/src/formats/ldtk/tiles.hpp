// The tiles and IntGrid values of LDtk's layers, as tilemaps.
#pragma once

#include "formats/ldtk/project.hpp"

#include <strata/tilemap.hpp>

namespace strata::detail::ldtk {

struct LayerTiles {
    std::vector<Tilemap> tilemaps;  // back to front
    LevelTiles info;
    bool has_solid_values = false;
};

class TileReader {
public:
    explicit TileReader(Project& project) : project_(project) {}

    // The pictures of a layer that has a tileset. A tile's id is LDtk's plus one, unless it is faded or off
    // the grid: those get ids after the sheet's.
    LayerTiles read_tiles(Json layer, Json layer_def, Json tileset_def);
    // One tilemap, whose ids are the values and whose pictures are their colours.
    LayerTiles read_values(Json layer, Json layer_def);

    // Whether a layer read so far defines a value.
    bool has_value(int value) const { return values_.contains(value); }

private:
    void count_kinds(std::int64_t kinds, Json place);

    Project& project_;
    Image white_;
    std::set<int> values_;
    std::int64_t kinds_ = 0;
};

// What the values of an IntGrid are drawn with.
Image white_pixel(Engine& engine);
int cell_size_of(Json layer);

}  // namespace strata::detail::ldtk
