#include "formats/levels/cell_chunks.hpp"

#include "tilemap/tile_kind.hpp"

#include <glm/common.hpp>

#include <algorithm>

namespace strata::detail {

namespace {

// From its first tile to its last.
std::span<const std::uint32_t> used_part(std::span<const std::uint32_t> row) {
    while (!row.empty() && row.back() == 0) row = row.first(row.size() - 1);
    while (!row.empty() && row.front() == 0) row = row.subspan(1);
    return row;
}

}  // namespace

void CellChunks::set(glm::ivec2 cell, Tile tile) {
    const glm::ivec2 place = cell >> shift;
    if (chunks_.empty() || chunks_[latest_].place != place) {
        const auto known = by_place_.find({place.x, place.y});
        if (known == by_place_.end() && !tile) return;
        if (known == by_place_.end()) {
            by_place_[{place.x, place.y}] = latest_ = chunks_.size();
            chunks_.push_back({place, std::make_unique<Rows>()});
        } else {
            latest_ = known->second;
        }
    }
    const glm::uvec2 within = cell & (side - 1);
    (*chunks_[latest_].rows)[within.y][within.x] = pack(tile);
}

TileRange CellChunks::used_cells() const {
    glm::ivec2 first(INT32_MAX), last(INT32_MIN);
    for (const Chunk& chunk : chunks_) {
        for (int y = 0; const auto& row : *chunk.rows) {
            const std::span used = used_part(row);
            const glm::ivec2 start = chunk.place * side + glm::ivec2(used.data() - row.data(), y++);
            if (used.empty()) continue;
            first = glm::min(first, start);
            last = glm::max(last, start + glm::ivec2(used.size() - 1, 0));
        }
    }
    return first.x > last.x ? TileRange{} : TileRange{first, last - first + 1};
}

std::size_t CellChunks::band_count() const {
    return std::max<std::size_t>((chunks_.size() + chunks_in_band - 1) / chunks_in_band, 1);
}

std::size_t CellChunks::move_band(std::size_t band, Tilemap& map) {
    const std::size_t first = band * chunks_in_band, count = std::min(chunks_in_band, chunks_.size() - first);
    std::array<Tile, side> tiles;
    for (Chunk& chunk : std::span(chunks_).subspan(first, count)) {
        const std::unique_ptr<Rows> rows = std::move(chunk.rows);
        for (int y = 0; const auto& row : *rows) {
            const std::span used = used_part(row);
            const glm::ivec2 start = chunk.place * side + glm::ivec2(used.data() - row.data(), y++);
            if (used.empty()) continue;
            std::ranges::transform(used, tiles.begin(), unpack);
            map.set_tiles({start, glm::ivec2(used.size(), 1)}, std::span(tiles).first(used.size()));
        }
    }
    return count;
}

}  // namespace strata::detail
