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
    if (!def.ids.empty() && (def.ids.size() != def.tiles.size() || def.ids.front() == 0 ||
                             std::ranges::adjacent_find(def.ids, std::greater_equal()) != def.ids.end())) {
        fail(ErrorCode::invalid_argument,
             "tileset " + in_quotes(def.name) + " needs one id for each tile, rising from at least 1");
    }
    const auto id_at = [&](std::size_t index) {
        return def.ids.empty() ? index + 1 : std::size_t{def.ids[index]};
    };
    const std::size_t highest = def.tiles.empty() ? 0 : id_at(def.tiles.size() - 1);
    if (highest > Tileset::max_tiles)
        fail(ErrorCode::limit_exceeded, "a tileset holds at most 67,108,863 tiles");
    highest_id = static_cast<std::uint32_t>(highest);
    while (gapless < def.tiles.size() && id_at(gapless) == gapless + 1) ++gapless;
    if (gapless == highest_id) def.ids = {};  // so that equal tilesets have equal hashes
    for (const TileDef& tile : def.tiles) {
        has_typed_shapes = has_typed_shapes || tile.cell_type;
        for (const TileCollider& shape : tile.shapes) has_typed_shapes = has_typed_shapes || shape.type;
    }
    kinds.reserve(def.tiles.size());
    try {
        for (const TileDef& tile : def.tiles) kinds.emplace_back(tile);
    } catch (const Error& error) {
        fail(error.code(), "tile " + std::to_string(id_at(kinds.size())) + " of tileset " +
                               in_quotes(def.name) + ": " + cause_of(error));
    }
}

const TileKind& TilesetData::find_kind(std::uint32_t id) const {
    static const TileDef nothing;
    static const TileKind blank(nothing);
    const auto found = std::ranges::lower_bound(def.ids, id);
    return *found == id ? kinds[static_cast<std::size_t>(found - def.ids.begin())] : blank;
}

std::string_view Tileset::name() const {
    return data_->def.name;
}

std::uint32_t Tileset::kind_count() const {
    return data_->highest_id;
}

const TileDef& Tileset::tile(std::uint32_t id) const {
    if (id == 0 || id > kind_count()) {
        fail(ErrorCode::not_found, "tileset " + in_quotes(name()) + " has no tile " + std::to_string(id) +
                                       "; it has " + std::to_string(kind_count()) + ", numbered from 1");
    }
    return data_->kind(id).definition();
}

}  // namespace strata
