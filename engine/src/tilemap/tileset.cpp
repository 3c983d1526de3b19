#include "base/check.hpp"
#include "tilemap/tile_kind.hpp"

namespace strata {

using namespace detail;

std::vector<TileDef> cut_tiles(Image image, const TileSheetDef& sheet) {
    const ApiCall call;
    if (!image) fail(ErrorCode::invalid_argument, "the sheet of tiles is null");
    const Vec2 size = positive(Vec2(sheet.cell_size), "the tile size");
    const Vec2 step = size + not_negative(Vec2(sheet.spacing), "the spacing");
    const Vec2 room = Vec2(image.size()) - size - not_negative(Vec2(sheet.margin), "the margin");
    if (room.x < 0 || room.y < 0) reject("the tile size", "small enough for the sheet and its margin", size);

    std::vector<TileDef> tiles;
    const glm::ivec2 last = room / step;
    for (int row = 0; row <= last.y; ++row) {
        for (int column = 0; column <= last.x; ++column) {
            const glm::ivec2 corner = glm::ivec2(Vec2(column, row) * step) + sheet.margin;
            tiles.push_back({.image = image.region(corner, sheet.cell_size)});
        }
    }
    return tiles;
}

Tileset::Tileset() : data_(std::make_shared<const TilesetData>()) {}

Tileset::Tileset(TilesetDef def) {
    const ApiCall call;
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
                               ": " + cause_of(error));
    }
}

std::string_view Tileset::name() const {
    return data_->def.name;
}

std::uint32_t Tileset::kind_count() const {
    return size32(data_->kinds);
}

const TileDef& Tileset::tile(std::uint32_t id) const {
    if (id == 0 || id > kind_count()) {
        fail(ErrorCode::not_found, "tileset " + in_quotes(name()) + " has no tile " + std::to_string(id) +
                                       "; it has " + std::to_string(kind_count()) + ", numbered from 1");
    }
    return data_->def.tiles[id - 1];
}

}  // namespace strata
