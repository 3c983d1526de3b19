#include "base/check.hpp"
#include "tilemap/tile_kind.hpp"

namespace strata {

using namespace detail;

std::vector<TileDef> cut_tiles(Image sheet, const TileSheet& layout) {
    if (!sheet) fail(ErrorCode::invalid_argument, "the sheet of tiles is null");
    positive(Vec2(layout.tile_size), "the tile size");
    const Vec2 step = Vec2(layout.tile_size) + not_negative(layout.spacing, "the spacing");
    const Vec2 room = Vec2(sheet.size() - layout.tile_size) - not_negative(layout.margin, "the margin");
    if (room.x < 0 || room.y < 0)
        reject("the tile size", "small enough for the sheet and its margin", Vec2(layout.tile_size));

    std::vector<TileDef> tiles;
    const glm::ivec2 last = room / step;
    for (int row = 0; row <= last.y; ++row) {
        for (int column = 0; column <= last.x; ++column) {
            tiles.push_back({.image = sheet.region(glm::ivec2(Vec2(column, row) * step) + layout.margin,
                                                   layout.tile_size)});
        }
    }
    return tiles;
}

Tileset::Tileset() : data_(std::make_shared<const TilesetData>()) {}

Tileset::Tileset(TilesetDef def) {
    auto data = std::make_shared<TilesetData>();
    data->def = std::move(def);
    data->make_kinds();
    data_ = std::move(data);
}

void TilesetData::make_kinds() {
    if (def.tiles.size() > Tileset::max_tiles)
        fail(ErrorCode::limit_exceeded, "a tileset holds at most 67,108,863 tiles");
    kinds.reserve(def.tiles.size());
    try {
        for (const TileDef& tile : def.tiles) kinds.emplace_back(tile);
    } catch (const Error& error) {
        fail(error.code(), "tile " + std::to_string(kinds.size() + 1) + " of tileset " + in_quotes(def.name) +
                               ": " + error.what());
    }
}

std::string_view Tileset::name() const {
    return data_->def.name;
}

std::uint32_t Tileset::size() const {
    return size32(data_->kinds);
}

const TileDef& Tileset::tile(std::uint32_t id) const {
    if (id == 0 || id > size()) {
        fail(ErrorCode::not_found, "tileset " + in_quotes(name()) + " has no tile " + std::to_string(id) +
                                       "; it has " + std::to_string(size()) + ", numbered from 1");
    }
    return data_->def.tiles[id - 1];
}

}  // namespace strata
