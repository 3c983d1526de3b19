#pragma once

#include "base/index_map.hpp"
#include "base/scratch.hpp"

#include <strata/tile_grid.hpp>
#include <strata/visit.hpp>

#include <array>
#include <limits>
#include <memory>
#include <optional>
#include <span>

namespace strata::detail {

// A Tile in 32 bits; 0 is an empty cell.
using PackedTile = std::uint32_t;

// An unbounded grid of tiles, in chunks of 32 by 32 that exist only while they hold one.
class TileChunks {
public:
    // Each row of a chunk has a bit mask of each, so that a search reads only the cells that it wants.
    enum Which : std::uint8_t { filled, colliding };

    // Saved games hold chunks of this size.
    static constexpr int shift = 5;
    static constexpr int side = 1 << shift;
    using Rows = std::array<std::array<PackedTile, side>, side>;
    using Masks = std::array<std::uint32_t, side>;

    // `get`, for cells that are mostly in the same chunk as the one before. No edit may come in between.
    class Reader {
    public:
        explicit Reader(const TileChunks& chunks) : chunks_(chunks) {}

        PackedTile get(glm::ivec2 cell) {
            if (const glm::ivec2 at = cell >> shift; at != at_) {
                const Chunk* const chunk = chunks_.find(at_ = at);
                rows_ = chunk == nullptr ? nullptr : &chunk->tiles;
            }
            return rows_ == nullptr ? 0 : (*rows_)[within(cell.y)][within(cell.x)];
        }

    private:
        const TileChunks& chunks_;
        glm::ivec2 at_{std::numeric_limits<int>::min()};
        const Rows* rows_ = nullptr;
    };

    TileChunks() = default;
    TileChunks(const TileChunks& other);
    TileChunks& operator=(const TileChunks&) = delete;

    std::size_t count(Which which) const { return counts_[which]; }
    PackedTile get(glm::ivec2 cell) const;
    // Returns whether a cell that collides, or did, has changed.
    bool set(glm::ivec2 cell, PackedTile tile, bool collides);
    void clear();

    // Calls fn(cell, tile) -> Visit row by row. `fn` may set the cell that it is given, but not empty it. A
    // block wider than the chunks walks those instead.
    template <class Fn> void each(Which which, const TileRange& block, const Fn& fn) const {
        if (block.size.x <= 0 || block.size.y <= 0 || count(which) == 0) return;
        const glm::ivec2 last = block.corner + (block.size - 1);
        const glm::ivec2 from = block.corner >> shift;
        const glm::ivec2 to = last >> shift;
        Scratch<const Chunk*> found;
        if (is_wider_than_chunks(from, to)) {
            list_within(which, from, to, found);
            for (auto start = found.begin(), end = start; start != found.end(); start = end) {
                while (end != found.end() && (*end)->at.y == (*start)->at.y) ++end;
                if (!each_in_band(which, {start, end}, block.corner, last, fn)) return;
            }
            return;
        }
        for (int y = from.y; y <= to.y; ++y) {
            found.clear();
            for (int x = from.x; x <= to.x; ++x) {
                const Chunk* chunk = find({x, y});
                if (chunk != nullptr && chunk->counts[which] > 0) found.push_back(chunk);
            }
            if (!found.empty() && !each_in_band(which, found, block.corner, last, fn)) return;
        }
    }

    // Appends the cells of each chunk that touches a block, in no order.
    void list_chunks(const TileRange& block, std::vector<TileRange>& out) const;

    // The smallest block that has every tile.
    TileRange used_cells() const;

    // The places of the chunks, in chunks and row by row, and the tiles of one of them.
    std::vector<glm::ivec2> places() const;
    bool has_chunk(glm::ivec2 at) const { return find(at) != nullptr; }
    const Rows& rows(glm::ivec2 at) const { return find(at)->tiles; }
    // Adds a chunk where there is none. Bit x of a mask says whether that cell of its row collides.
    void add(glm::ivec2 at, const Rows& tiles, const Masks& colliding_cells);
    // Of all the tiles and their cells. From the first call on, each edit keeps it up to date.
    std::uint64_t digest();
    // Of one chunk's tiles. It is remembered until that is edited.
    std::uint64_t chunk_digest(glm::ivec2 at);

private:
    struct Chunk {
        glm::ivec2 at{};
        std::array<std::uint32_t, 2> counts{};
        std::array<Masks, 2> masks{};
        Rows tiles{};
        std::optional<std::uint64_t> digest{};
    };

    static std::size_t within(int coordinate) { return static_cast<std::size_t>(coordinate & (side - 1)); }
    static std::uint64_t digest_at(glm::ivec2 cell, PackedTile tile);
    Chunk* find(glm::ivec2 at) const {
        const std::uint32_t index = index_.find(join_xy(at));
        return index == none ? nullptr : chunks_[index].get();
    }
    bool is_wider_than_chunks(glm::ivec2 from, glm::ivec2 to) const {
        return (to.x - from.x + 1.0) * (to.y - from.y + 1.0) > static_cast<double>(chunks_.size());
    }
    void list_within(Which which, glm::ivec2 from, glm::ivec2 to, std::vector<const Chunk*>& out) const;
    void mark(Chunk& chunk, Which which, glm::ivec2 cell, bool value);
    void free(glm::ivec2 at);

    // Through chunks that lie side by side. Returns false if `fn` stopped it.
    template <class Fn>
    static bool each_in_band(Which which, std::span<const Chunk* const> band, glm::ivec2 first,
                             glm::ivec2 last, const Fn& fn) {
        const int top = band[0]->at.y * side;
        for (int y = std::max(first.y, top); y <= std::min(last.y, top + side - 1); ++y) {
            for (const Chunk* chunk : band) {
                const int left = chunk->at.x * side;
                std::uint32_t mask = chunk->masks[which][within(y)];
                if (first.x > left) mask &= ~0U << within(first.x);
                if (last.x < left + side) mask &= ~0U >> (side - 1 - within(last.x));
                for (; mask != 0; mask &= mask - 1) {
                    const int x = std::countr_zero(mask);
                    if (fn(glm::ivec2{left + x, y}, chunk->tiles[within(y)][within(x)]) == Visit::stop)
                        return false;
                }
            }
        }
        return true;
    }

    std::vector<std::unique_ptr<Chunk>> chunks_;
    IndexMap index_;
    std::array<std::size_t, 2> counts_{};
    std::optional<std::uint64_t> digest_;
};

}  // namespace strata::detail
