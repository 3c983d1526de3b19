// Tilemaps and their tilesets in a save.
#include "base/check.hpp"
#include "tilemap/tile_runs.hpp"
#include "tilemap/tilemap_state.hpp"

#include <strata/archive.hpp>
#include <strata/nine_patch.hpp>
#include <strata/tiled_background.hpp>

namespace strata {

using namespace detail;

namespace {

// A list of structs that takes no room while it is empty.
template <class T, class Fn>
void list_field(Archive& archive, std::string_view name, std::vector<T>& list, const Fn& fn) {
    if (list.empty() && !archive.loading()) return;
    archive.records(name, list.size(),
                    [&](std::size_t at) { fn(archive.loading() ? list.emplace_back() : list[at]); });
}

// A hash has only what collides, so that new art spoils no replay.
void tile_def_fields(Archive& archive, TileDef& tile) {
    archive("cell_collides", tile.cell_collides, false);
    archive("cell_type", tile.cell_type, {});
    list_field(archive, "shapes", tile.shapes, [&](TileCollider& shape) {
        archive("shape", shape.shape);
        archive("area", shape.area, {});
        archive("type", shape.type, {});
    });
    if (archive.hashing() && tile.shapes.empty()) return;
    archive("size", tile.size, {});
    archive("offset", tile.offset, {});
    if (archive.hashing()) {
        const Image first = tile.frames.empty() ? tile.image : tile.frames.front().image;
        glm::ivec2 size = first && tile.size == Vec2{} ? first.size() : glm::ivec2{};
        archive("image_size", size);
        return;
    }
    archive("image", tile.image, {});
    archive("tint", tile.tint, {});
    list_field(archive, "frames", tile.frames, [&](TileFrame& frame) {
        archive("image", frame.image);
        archive("duration", frame.duration);
    });
}

void extent_field(Archive& archive, std::string_view name, MapExtent& extent) {
    archive.record(name, [&] {
        archive("cells", extent.cells);
        archive("overhang", extent.overhang);
        if (!archive.loading()) return;
        well_formed(extent.cells.value_or(Rect{}), "a tilemap's bounds");
        extent.overhang = merged(well_formed(extent.overhang, "a tilemap's overhang"), Rect{});
    });
}

}  // namespace

void Tile::fields(Archive& archive) {
    archive("id", id);
    archive("flip_x", flip_x, false);
    archive("flip_y", flip_y, false);
    archive("transpose", transpose, false);
    archive("sixth_turns", sixth_turns, 0);
}

void TilesetData::fields(Archive& archive) {
    archive("name", def.name);
    list_field(archive, "tiles", def.tiles, [&](TileDef& tile) { tile_def_fields(archive, tile); });
    archive("ids", def.ids, {});
    if (archive.loading()) make_kinds();
}

void Tileset::fields(Archive& archive) {
    if (archive.comparing()) {  // it may be large, and cannot be edited
        std::pair outline(data_->def.name, data_->def.tiles.size());
        archive("outline", outline);
        return;
    }
    archive("data", data_);
    if (data_ == nullptr) archive.refuse("a tileset is null");
}

void Tilemap::fields(Archive& archive) {
    archive("tileset", def_.tileset);
    archive("cell_size", def_.grid.cell_size);
    archive("orientation", def_.grid.orientation);
    archive("stagger", def_.grid.stagger);
    archive("hex_side", def_.grid.hex_side);
    archive("order", def_.order);
    archive("cells_collide", def_.cells_collide);
    archive("y_sort", def_.y_sort, false);
    archive("y_sort_offset", def_.y_sort_offset, 0);
    if (archive.loading()) *this = Tilemap(def_);
    if (archive.comparing()) return;  // tiles are compared by chunks: see ChunkEdits

    if (archive.hashing()) {
        std::uint64_t tiles = state_->chunks.digest();
        archive("tiles", tiles);
        return;
    }
    // These only grow, and a game can see them, so a save keeps them. A hash is of the tiles as they are now.
    extent_field(archive, "picture_bounds", state_->pictures);
    extent_field(archive, "shape_bounds", state_->shapes);

    const std::vector<glm::ivec2> places = state_->chunks.places();
    std::optional<glm::ivec2> before;
    std::string bytes;
    archive.records("chunks", places.size(), [&](std::size_t index) {
        glm::ivec2 at = archive.loading() ? glm::ivec2{} : places[index];
        if (!archive.loading()) write_tile_runs(state_->chunks.rows(at), bytes);
        archive("at", at);
        archive("runs", bytes, {});
        if (!archive.loading()) return;
        if (before && std::pair(at.y, at.x) <= std::pair(before->y, before->x))
            archive.refuse("chunks of tiles are out of order");
        before = at;
        load_chunk(archive, at, bytes);
    });
    if (archive.loading() && ((tile_count() > 0 && !state_->pictures.cells) ||
                              (state_->chunks.count(TileChunks::colliding) > 0 && !state_->shapes.cells)))
        archive.refuse("a tilemap has tiles and no bounds");
}

void Tilemap::load_chunk(const Archive& archive, glm::ivec2 at, std::string_view bytes) {
    constexpr std::uint32_t side = TileChunks::side;
    const Vec2 corner = Vec2(at) * double{side};
    const bool at_edge = longer_side(corner) + side > TileGrid::max_coordinate;
    TileChunks::Rows rows{};
    TileChunks::Masks colliding{};
    std::uint32_t cell = 0;
    while (!bytes.empty()) {
        const std::optional<TileRun> run = take_tile_run(bytes);
        if (!run || run->length > side * side - cell) archive.refuse("a run of tiles is malformed");
        const Tile tile = unpack(run->tile);
        if (tile.id > state_->kinds->highest_id || tile.sixth_turns > 5)
            archive.refuse("there is no such tile");
        if (!tile) {
            cell += run->length;
            continue;
        }
        if (state_->measured.add(tile)) measure_overhang(tile);  // its picture may have grown since
        const std::uint32_t bit = collides(tile) ? 1 : 0;
        for (const std::uint32_t end = cell + run->length; cell < end; ++cell) {
            const std::uint32_t x = cell % side;
            const std::uint32_t y = cell / side;
            if (at_edge && longer_side(corner + Vec2(x, y)) > TileGrid::max_coordinate)
                archive.refuse("a tile is too far out");
            rows[y][x] = run->tile;
            state_->note_reach(at * TileChunks::side + glm::ivec2(x, y), tile, run->tile);
            colliding[y] |= bit << x;
        }
    }
    if (cell != side * side) archive.refuse("a chunk of tiles is cut short");
    state_->chunks.add(at, rows, colliding);
}

}  // namespace strata
