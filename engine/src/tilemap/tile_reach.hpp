#pragma once

#include "geometry/tile_cells.hpp"
#include "tilemap/tile_chunks.hpp"

#include <vector>

namespace strata::detail {

// Finds the tiles whose pictures, or whose shapes, may reach a region. Most tiles keep close to their cells.
// Large ones are listed again by class of size, so that they widen the search only for each other.
class TileReach {
public:
    // A tile is large if it reaches more than so many cells out of its own.
    explicit TileReach(double most_cells) : most_cells_(most_cells) {}

    // Takes account of how far a tile reaches out of its cell. Returns its class, which is 0 unless it is
    // large.
    std::uint8_t measure(const TileGrid& grid, const Rect& overhang);
    // Says what a cell holds now. Returns how far that, or what it held before, may reach out of it.
    Rect set(glm::ivec2 cell, PackedTile tile, std::uint8_t size_class) {
        return large_.empty() ? overhang_ : set_among_large(cell, tile, size_class);
    }
    void clear() {
        for (SizeClass& large : large_) large.tiles.clear();
    }

    // How far those that are not large reach out of their cells.
    const Rect& overhang() const { return overhang_; }
    // Calls fn(cell, tile) -> Visit for the large ones in a block, in no order.
    template <class Fn> void each_large(const TileRange& block, const Fn& fn) const {
        for (const SizeClass& large : large_) large.tiles.each(TileChunks::filled, block, fn);
    }

    // Calls fn(cell, tile) -> Visit for them, row by row.
    template <class Fn>
    void each(const TileChunks& chunks, TileChunks::Which which, const TileGrid& grid, const Rect& region,
              const Fn& fn) const {
        const TileRange block = cells_reaching(grid, region, overhang_);
        if (large_.empty()) {
            chunks.each(which, block, fn);
            return;
        }
        Scratch<Found> far;
        list_large(grid, region, block, far);
        auto next = far.begin();
        Visit visit = Visit::next;
        chunks.each(which, block, [&](glm::ivec2 cell, PackedTile tile) {
            for (; visit == Visit::next && next != far.end() && is_before(next->cell, cell); ++next)
                visit = fn(next->cell, next->tile);
            if (visit == Visit::next) visit = fn(cell, tile);
            return visit;
        });
        for (; visit == Visit::next && next != far.end(); ++next) visit = fn(next->cell, next->tile);
    }

private:
    struct SizeClass {
        Rect overhang{};
        TileChunks tiles{};
    };
    struct Found {
        glm::ivec2 cell;
        PackedTile tile;
    };

    static bool is_before(glm::ivec2 a, glm::ivec2 b) { return a.y < b.y || (a.y == b.y && a.x < b.x); }
    static TileRange cells_reaching(const TileGrid& grid, const Rect& region, const Rect& overhang) {
        return cells_near(grid, {region.min - overhang.max, region.max - overhang.min});
    }
    Rect set_among_large(glm::ivec2 cell, PackedTile tile, std::uint8_t size_class);
    void list_large(const TileGrid& grid, const Rect& region, const TileRange& except,
                    std::vector<Found>& out) const;

    double most_cells_;
    Rect overhang_{};               // of the tiles that are not large: `min` is not positive
    std::vector<SizeClass> large_;  // each reaches four times as far as the one before
};

}  // namespace strata::detail
