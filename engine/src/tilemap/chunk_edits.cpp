#include "tilemap/chunk_edits.hpp"

#include "base/fail.hpp"
#include "tilemap/tile_runs.hpp"
#include "tilemap/tilemap_state.hpp"

namespace strata::detail {

ChunkDigests ChunkEdits::digests(const Tilemap& map) {
    ChunkDigests all;
    for (const glm::ivec2 at : map.state_->chunks.places())
        all.emplace(ChunkPlace(at.x, at.y), map.state_->chunks.chunk_digest(at));
    return all;
}

std::vector<ChunkPlace> ChunkEdits::differences(const ChunkDigests& a, const ChunkDigests& b) {
    std::vector<ChunkPlace> places;
    for (const auto& [place, digest] : a) {
        if (const auto other = b.find(place); other == b.end() || other->second != digest)
            places.push_back(place);
    }
    for (const auto& [place, digest] : b) {
        if (!a.contains(place)) places.push_back(place);
    }
    return places;
}

std::string ChunkEdits::runs(const Tilemap& map, ChunkPlace place) {
    std::string bytes;
    const glm::ivec2 at(place.first, place.second);
    if (map.state_->chunks.has_chunk(at)) write_tile_runs(map.state_->chunks.rows(at), bytes);
    return bytes;
}

std::string ChunkEdits::exchange(Tilemap& map, ChunkPlace place, std::string_view runs) {
    constexpr int side = TileChunks::side;
    constexpr std::size_t cells = std::size_t{side} * side;
    const glm::ivec2 at(place.first, place.second);
    if (longer_side(Vec2(at)) * side > TileGrid::max_coordinate)
        fail(ErrorCode::bad_file, "an edited tile is too far out");
    std::vector<Tile> tiles;
    while (!runs.empty()) {
        const std::optional<TileRun> run = take_tile_run(runs);
        if (!run || run->length > cells - tiles.size())
            fail(ErrorCode::bad_file, "a run of edited tiles is malformed");
        const Tile tile = unpack(run->tile);
        tiles.insert(tiles.end(), run->length, tile.id <= map.state_->kinds->highest_id ? tile : Tile());
    }
    tiles.resize(cells);
    std::string replaced = ChunkEdits::runs(map, place);
    map.set_tiles({at * side, glm::ivec2(side)}, tiles);
    return replaced;
}

}  // namespace strata::detail
