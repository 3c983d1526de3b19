#pragma once

#include "base/ids.hpp"
#include "formats/levels/level_load.hpp"

#include <strata/tile_grid.hpp>

#include <unordered_set>

namespace strata::detail {

// Counts the chunks that one tilemap will need against its level's limit, before it is filled. A lone tile
// takes as much memory as 32 by 32 of them.
class ChunkCount {
public:
    explicit ChunkCount(LevelLoad& load) : load_(load) {}

    // Throws `limit_exceeded`.
    void add(TileRange cells) {
        constexpr int shift = 5;
        if (cells.size.x <= 0 || cells.size.y <= 0) return;
        const glm::ivec2 first = cells.corner >> shift, last = (cells.corner + (cells.size - 1)) >> shift;
        const double count = (last.x - first.x + 1.0) * (last.y - first.y + 1.0);
        // Small blocks share their chunks, while a large one is all of its layer.
        if (count > 64) return load_.count_chunks(count);
        for (int y = first.y; y <= last.y; ++y) {
            for (int x = first.x; x <= last.x; ++x) {
                if (seen_.insert(join(static_cast<std::uint32_t>(x), static_cast<std::uint32_t>(y))).second)
                    load_.count_chunks(1);
            }
        }
    }

private:
    LevelLoad& load_;
    std::unordered_set<std::uint64_t> seen_;
};

}  // namespace strata::detail
