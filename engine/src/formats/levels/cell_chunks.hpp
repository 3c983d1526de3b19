// The cells of a tilemap that has yet to be made.
#pragma once

#include <strata/tilemap.hpp>

#include <array>
#include <map>
#include <memory>

namespace strata::detail {

class CellChunks {
public:
    static constexpr std::size_t chunks_in_band = 8;

    void set(glm::ivec2 cell, Tile tile);
    // As Tilemap's.
    TileRange used_cells() const;

    // At least one.
    std::size_t band_count() const;
    // Moves one band's tiles into a map, so that the two together hold them only once. Returns how many
    // chunks of 32 by 32 cells that was.
    std::size_t move_band(std::size_t band, Tilemap& map);

private:
    static constexpr int shift = 5, side = 1 << shift;

    using Rows = std::array<std::array<std::uint32_t, side>, side>;
    struct Chunk {
        glm::ivec2 place;
        std::unique_ptr<Rows> rows;
    };

    std::vector<Chunk> chunks_;
    std::map<std::pair<int, int>, std::size_t> by_place_;
    std::size_t latest_ = 0;
};

}  // namespace strata::detail
