#include "formats/ldtk/stack.hpp"

#include <glm/common.hpp>

#include <algorithm>

namespace strata::detail::ldtk {
namespace {

std::uint64_t key(int x, int y) {
    return std::uint64_t{static_cast<std::uint32_t>(y)} << 32 | static_cast<std::uint32_t>(x);
}

// As one tilemap draws them.
bool drawn_after(glm::ivec2 cell, glm::ivec2 other) {
    return cell.y != other.y ? cell.y > other.y : cell.x > other.x;
}

}  // namespace

TileStack::TileStack(int cell_size, int tile_size) : cell_size_(cell_size), tile_size_(tile_size) {}

bool TileStack::add(glm::ivec2 cell, glm::ivec2 corner, Tile tile, std::optional<bool> is_odd) {
    // A tile is listed under its cell as well as its picture, so that two in one cell always meet.
    const int square = std::max(cell_size_, tile_size_);
    const glm::ivec2 first = floor_div(glm::min(corner, cell * cell_size_), square);
    const glm::ivec2 last = floor_div(glm::max(corner + tile_size_ - 1, cell * cell_size_), square);

    std::uint32_t depth = 0;
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) {
            const std::vector<std::uint32_t>& earlier = near_[key(x, y)];
            if (earlier.size() == max_depth) return false;
            for (const std::uint32_t index : earlier) {
                const Entry& other = entries_[index];
                const glm::ivec2 gap = glm::abs(other.corner - corner);
                if (other.cell != cell && std::max(gap.x, gap.y) >= tile_size_) continue;
                depth = std::max(depth, other.depth + (drawn_after(cell, other.cell) ? 0 : 1));
            }
        }
    }
    if (is_odd && *is_odd != (depth % 2 == 1)) ++depth;
    if (depth >= max_depth) return false;

    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) {
            near_[key(x, y)].push_back(static_cast<std::uint32_t>(entries_.size()));
        }
    }
    entries_.push_back({cell, corner, tile, depth});
    depths_ = std::max(depths_, depth + 1);
    return true;
}

std::vector<CellChunks> TileStack::cells() const {
    std::vector<CellChunks> maps(depths_);
    for (const Entry& entry : entries_) maps[entry.depth].set(entry.cell, entry.tile);
    return maps;
}

}  // namespace strata::detail::ldtk
