// The mean colours of the parts of a map.
//
// The map is painted in flat colours, one to a unit, and each texel counts all of its units. A unit is a
// cell, or a quarter of the box of a diamond or a hexagon. Only the places that have chunks are painted.
#pragma once

#include "tilemap/tile_colors.hpp"
#include "tilemap/tile_reach.hpp"

#include <glm/ext/vector_int2_sized.hpp>

namespace strata::detail {

struct FarTiles {
    const TileGrid& grid;
    const TilesetData& tileset;
    const TileChunks& chunks;
    const TileReach& reach;
    Rect bounds;    // of its pictures
    Rect overhang;  // how far they reach out of their cells
};

// Diamonds and hexagons lie half a cell apart.
inline Vec2 unit_of(const TileGrid& grid) {
    return grid.cell_size * (grid.orientation == TileOrientation::orthogonal ? 1 : 0.5);
}

class TileAverages {
public:
    // An index of TileColors, doubled, and one more where a picture shows outside its own cell.
    using Paint = std::uint32_t;
    struct Share {
        Paint paint = 0;
        double share = 0;
    };
    struct Texel {
        glm::dvec4 still{};  // what the tiles that are not animated add to its mean
        std::vector<Share> animated{};
    };

    static const TileColors::Mean& color_of(const TileColors& colors, Paint paint) {
        return paint % 2 == 0 ? colors[paint / 2].in_cell : colors[paint / 2].in_picture;
    }

    // A block of texels of 2^doublings units each way, row by row. It lasts until the next call.
    std::span<const Texel> of(const FarTiles& map, TileColors& colors, glm::ivec2 doublings,
                              glm::i64vec2 first, glm::ivec2 size);

    // Call it when the colour of a tile that is not animated has changed.
    void forget_colors() { still_colors_.clear(); }

private:
    // The units from `first` up to `end`.
    struct Units {
        glm::i64vec2 first{}, end{};
    };
    struct KnownTile {
        std::uint32_t id = 0;
        Paint paint = 0;
    };
    static constexpr int side = 64;  // of the units that are painted at a time
    // A unit goes by this point, which lies where no edge of a picture is likely to.
    static constexpr Vec2 within_unit{0.45193, 0.35171};

    static Units units_in(const Rect& box, Vec2 unit);
    static TileRange cells_reaching(const FarTiles& map, const Units& units);
    void list_blocks(const FarTiles& map);
    template <class CellAt>
    bool paint_cells(const FarTiles& map, TileColors& colors, glm::ivec2 size, const CellAt& cell_at);
    bool paint_cells(const FarTiles& map, TileColors& colors, const Units& block);
    void paint_overhangs(const FarTiles& map, TileColors& colors, const Units& block);
    void count(const TileColors& colors, const Units& block);
    static void add_animated(const TileColors& colors, std::span<const Paint> paints, double per_unit,
                             std::vector<Share>& shares);

    Units wanted_;
    glm::ivec2 doublings_{};
    std::vector<Texel> texels_;
    std::vector<std::pair<std::int64_t, std::int64_t>> blocks_;  // by row and column
    std::array<std::array<Paint, side>, side> painted_{};
    std::array<KnownTile, 1024> known_{};         // by the low bits of their ids
    std::vector<TileColors::Mean> still_colors_;  // by paint; clear for an animated one
    bool any_animated_ = false;
};

}  // namespace strata::detail
