#include "tilemap/tile_chunks.hpp"

#include "base/digest.hpp"

namespace strata::detail {

TileChunks::TileChunks(const TileChunks& other) : index_(other.index_), counts_(other.counts_) {
    chunks_.reserve(other.chunks_.size());
    for (const std::unique_ptr<Chunk>& chunk : other.chunks_)
        chunks_.push_back(std::make_unique<Chunk>(*chunk));
}

PackedTile TileChunks::get(glm::ivec2 cell) const {
    const Chunk* chunk = find(cell >> shift);
    return chunk == nullptr ? 0 : chunk->tiles[within(cell.y)][within(cell.x)];
}

bool TileChunks::set(glm::ivec2 cell, PackedTile tile, bool collides) {
    const glm::ivec2 at = cell >> shift;
    Chunk* chunk = find(at);
    if (chunk == nullptr) {
        if (tile == 0) return false;
        chunk = chunks_.emplace_back(std::make_unique<Chunk>()).get();
        chunk->at = at;
        index_.set(join_xy(at), size32(chunks_) - 1);
    }
    const std::size_t colliding_before = counts_[colliding];
    const PackedTile old = std::exchange(chunk->tiles[within(cell.y)][within(cell.x)], tile);
    const bool changed = old != tile;
    chunk->digest.reset();
    if (digest_) *digest_ += digest_at(cell, tile) - digest_at(cell, old);
    mark(*chunk, filled, cell, tile != 0);
    mark(*chunk, colliding, cell, collides);
    if (chunk->counts[filled] == 0) free(at);
    return (changed && collides) || counts_[colliding] != colliding_before;
}

void TileChunks::clear() {
    chunks_.clear();
    index_.clear();
    counts_ = {};
    digest_.reset();
}

std::uint64_t TileChunks::digest() {
    if (digest_) return *digest_;
    std::uint64_t sum = 0;
    for (const std::unique_ptr<Chunk>& chunk : chunks_) sum += chunk_digest(chunk->at);
    return digest_.emplace(sum);
}

std::uint64_t TileChunks::chunk_digest(glm::ivec2 at) {
    Chunk& chunk = *find(at);
    if (chunk.digest) return *chunk.digest;
    std::uint64_t sum = 0;
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x)
            sum += digest_at(at * side + glm::ivec2(x, y), chunk.tiles[within(y)][within(x)]);
    }
    return chunk.digest.emplace(sum);
}

std::uint64_t TileChunks::digest_at(glm::ivec2 cell, PackedTile tile) {
    return tile == 0 ? 0 : digest_of(join_xy(cell), tile);
}

void TileChunks::list_chunks(const TileRange& block, std::vector<TileRange>& out) const {
    if (block.size.x <= 0 || block.size.y <= 0) return;
    const glm::ivec2 from = block.corner >> shift, to = (block.corner + (block.size - 1)) >> shift;
    if (is_wider_than_chunks(from, to)) {
        Scratch<const Chunk*> found;
        list_within(filled, from, to, found);
        for (const Chunk* chunk : found) out.push_back({chunk->at * side, glm::ivec2(side)});
        return;
    }
    for (int y = from.y; y <= to.y; ++y) {
        for (int x = from.x; x <= to.x; ++x) {
            if (find({x, y}) != nullptr) out.push_back({glm::ivec2{x, y} * side, glm::ivec2(side)});
        }
    }
}

TileRange TileChunks::used_cells() const {
    if (chunks_.empty()) return {};
    glm::ivec2 first(TileGrid::max_coordinate);
    glm::ivec2 last = -first;
    for (const std::unique_ptr<Chunk>& chunk : chunks_) {
        const glm::ivec2 corner = chunk->at * side;
        for (int y = 0; y < side; ++y) {
            const std::uint32_t mask = chunk->masks[filled][within(y)];
            if (mask == 0) continue;
            first = {std::min(first.x, corner.x + std::countr_zero(mask)), std::min(first.y, corner.y + y)};
            last = {std::max(last.x, corner.x + side - 1 - std::countl_zero(mask)),
                    std::max(last.y, corner.y + y)};
        }
    }
    return {first, last - first + 1};
}

std::vector<glm::ivec2> TileChunks::places() const {
    std::vector<glm::ivec2> all;
    all.reserve(chunks_.size());
    for (const std::unique_ptr<Chunk>& chunk : chunks_) all.push_back(chunk->at);
    std::ranges::sort(all, {}, [](glm::ivec2 at) { return std::pair(at.y, at.x); });
    return all;
}

void TileChunks::add(glm::ivec2 at, const Rows& tiles, const Masks& colliding_cells) {
    auto chunk = std::make_unique<Chunk>(Chunk{at, {}, {Masks{}, colliding_cells}, tiles});
    for (std::size_t y = 0; y < side; ++y) {
        for (std::size_t x = 0; x < side; ++x)
            chunk->masks[filled][y] |= std::uint32_t{tiles[y][x] != 0} << x;
    }
    for (const Which which : {filled, colliding}) {
        for (const std::uint32_t mask : chunk->masks[which])
            chunk->counts[which] += static_cast<std::uint32_t>(std::popcount(mask));
        counts_[which] += chunk->counts[which];
    }
    if (chunk->counts[filled] == 0) return;
    digest_.reset();
    chunks_.push_back(std::move(chunk));
    index_.set(join_xy(at), size32(chunks_) - 1);
}

void TileChunks::list_within(Which which, glm::ivec2 from, glm::ivec2 to,
                             std::vector<const Chunk*>& out) const {
    for (const std::unique_ptr<Chunk>& chunk : chunks_) {
        const glm::ivec2 at = chunk->at;
        if (at.x >= from.x && at.x <= to.x && at.y >= from.y && at.y <= to.y && chunk->counts[which] > 0) {
            out.push_back(chunk.get());
        }
    }
    std::ranges::sort(out, {}, [](const Chunk* chunk) { return std::pair(chunk->at.y, chunk->at.x); });
}

void TileChunks::mark(Chunk& chunk, Which which, glm::ivec2 cell, bool value) {
    std::uint32_t& mask = chunk.masks[which][within(cell.y)];
    const std::uint32_t bit = 1U << within(cell.x);
    if (((mask & bit) != 0) == value) return;
    mask ^= bit;
    chunk.counts[which] = value ? chunk.counts[which] + 1 : chunk.counts[which] - 1;
    counts_[which] = value ? counts_[which] + 1 : counts_[which] - 1;
}

void TileChunks::free(glm::ivec2 at) {
    const std::uint32_t index = index_.find(join_xy(at));
    index_.set(join_xy(chunks_.back()->at), index);
    index_.erase(join_xy(at));
    std::swap(chunks_[index], chunks_.back());
    chunks_.pop_back();
}

}  // namespace strata::detail
