// The tiles and IntGrid values of LDtk's layers, as tilemaps.
#pragma once

#include "formats/ldtk/project.hpp"
#include "formats/levels/level_data.hpp"

namespace strata::detail::ldtk {

class TileReader {
public:
    explicit TileReader(Project& project) : project_(project) {}

    // The pictures of a layer that has a tileset, back to front. A tile's id is LDtk's plus one, unless it is
    // faded or off the grid: those get ids after the sheet's.
    std::vector<TilemapData> read_tiles(Json layer, Json layer_def, Json tileset_def);
    // One tilemap, whose ids are the values and whose pictures are their colours.
    TilemapData read_values(Json layer, Json layer_def, bool is_shown);

    // Whether a layer read so far defines a value.
    bool has_value(int value) const { return values_.contains(value); }

private:
    void count_kinds(std::int64_t kinds, Json place);

    Project& project_;
    std::set<int> values_;
    std::int64_t kinds_ = 0;
};

int cell_size_of(Json layer);

}  // namespace strata::detail::ldtk
