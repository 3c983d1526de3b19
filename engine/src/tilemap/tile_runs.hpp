// The tiles of one chunk as bytes, row by row, in runs of equal ones. Saved games hold these.
//
// A run is the number `id * 4 + 2 * is_turned + is_long`, then the tile's six bits of orientation if it is
// turned or flipped, then its length if that is more than 1. Numbers have seven bits a byte, lowest first,
// and the top bit says that more follow.
#pragma once

#include "tilemap/tile_chunks.hpp"

#include <optional>
#include <string>
#include <string_view>

namespace strata::detail {

struct TileRun {
    PackedTile tile = 0;
    std::uint32_t length = 0;
};

// Replaces what `bytes` held.
void write_tile_runs(const TileChunks::Rows& rows, std::string& bytes);
// Takes the next run off the front; nothing if the bytes are not one.
std::optional<TileRun> take_tile_run(std::string_view& bytes);

}  // namespace strata::detail
