// Spreads tiles that may lie on top of each other over as few tilemaps as their order allows.
#pragma once

#include "formats/levels/cell_chunks.hpp"

#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

namespace strata::detail::ldtk {

class TileStack {
public:
    // The most tiles in one place, and the most tilemaps for one layer.
    static constexpr std::size_t max_depth = 4096;

    struct Entry {
        glm::ivec2 cell;
        glm::ivec2 corner;  // of its picture, in pixels
        Tile tile;
        std::uint32_t depth = 0;  // which tilemap, from the back
    };

    // Every picture is a square of `tile_size`, and no two cells are closer than `cell_size`.
    TileStack(int cell_size, int tile_size);

    // Puts a tile in front of those before it, at a depth that is even or odd if that is asked for. False,
    // and nothing changes, past `max_depth`.
    bool add(glm::ivec2 cell, glm::ivec2 corner, Tile tile, std::optional<bool> is_odd = {});
    // In the order in which they were added.
    const std::vector<Entry>& entries() const { return entries_; }
    // Back to front, and at least one.
    std::vector<CellChunks> cells() const;

private:
    int cell_size_;
    int tile_size_;
    std::uint32_t depths_ = 1;
    std::vector<Entry> entries_;
    std::unordered_map<std::uint64_t, std::vector<std::uint32_t>> near_;  // entries, by square of the layer
};

// Rounds towards minus infinity.
inline glm::ivec2 floor_div(glm::ivec2 value, int by) {
    const auto one = [by](int n) { return n / by - (n % by < 0 ? 1 : 0); };
    return {one(value.x), one(value.y)};
}

}  // namespace strata::detail::ldtk
