#include "tilemap/tile_reach.hpp"

#include "geometry/vector.hpp"

namespace strata::detail {

std::uint8_t TileReach::measure(const TileGrid& grid, const Rect& overhang) {
    constexpr std::uint8_t last_class = 12;
    const Rect out = merged(overhang, Rect{});
    const double cells = longer_side(upper(-out.min, out.max) / grid.cell_size);
    std::uint8_t size_class = 0;
    for (double most = most_cells_; cells > most && size_class < last_class; most *= 4) ++size_class;
    if (size_class > large_.size()) large_.resize(size_class);
    Rect& widest = size_class == 0 ? overhang_ : large_[size_class - 1].overhang;
    widest = merged(widest, out);
    // A kind of tile is listed in the highest class of its orientations, which must then cover the others.
    for (std::size_t at = 1; at < large_.size(); ++at)
        large_[at].overhang = merged(large_[at].overhang, large_[at - 1].overhang);
    return size_class;
}

Rect TileReach::set_among_large(glm::ivec2 cell, PackedTile tile, std::uint8_t size_class) {
    Rect reach = overhang_;
    for (std::size_t at = 0; at < large_.size(); ++at) {
        const PackedTile listed = at + 1 == size_class ? tile : 0;
        if (listed == 0 && large_[at].tiles.get(cell) == 0) continue;
        large_[at].tiles.set(cell, listed, false);
        reach = merged(reach, large_[at].overhang);
    }
    return reach;
}

void TileReach::list_large(const TileGrid& grid, const Rect& region, const TileRange& except,
                           std::vector<Found>& out) const {
    const glm::ivec2 end = except.corner + except.size;
    for (const SizeClass& large : large_) {
        if (large.tiles.count(TileChunks::filled) == 0) continue;
        large.tiles.each(TileChunks::filled, cells_reaching(grid, region, large.overhang),
                         [&](glm::ivec2 cell, PackedTile tile) {
                             if (cell.x < except.corner.x || cell.y < except.corner.y || cell.x >= end.x ||
                                 cell.y >= end.y)
                                 out.push_back({cell, tile});
                             return Visit::next;
                         });
    }
    std::ranges::sort(out, is_before, &Found::cell);
}

}  // namespace strata::detail
