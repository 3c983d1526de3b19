// Finding, keeping and redoing the edits to a tilemap, a chunk of 32 by 32 cells at a time.
#pragma once

#include <strata/tilemap.hpp>

#include <map>
#include <string>

namespace strata::detail {

using ChunkPlace = std::pair<int, int>;
// Of the chunks that have a tile.
using ChunkDigests = std::map<ChunkPlace, std::uint64_t>;

class ChunkEdits {
public:
    static ChunkDigests digests(const Tilemap& map);
    static std::vector<ChunkPlace> differences(const ChunkDigests& a, const ChunkDigests& b);

    // As tile_runs.hpp has them. Empty for a chunk with no tile.
    static std::string runs(const Tilemap& map, ChunkPlace place);
    // Returns those that it has replaced. A tile that the tileset no longer has is left out. Throws
    // `bad_file` for what are no runs.
    static std::string exchange(Tilemap& map, ChunkPlace place, std::string_view runs);
};

}  // namespace strata::detail
