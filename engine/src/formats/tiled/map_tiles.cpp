#include "formats/tiled/map_tiles.hpp"

#include <spdlog/fmt/fmt.h>

#include <algorithm>

namespace strata::detail::tiled {

namespace {

// A tile as a tile layer draws it.
TileDef placed(const MapTileset& set, const TileKind& tile, Vec2 cell) {
    TileDef def = tile.def;
    def.offset = set.offset;
    if (!set.grid_sized || def.size == Vec2{}) return def;
    def.size = set.fitted(tile, cell);
    const Vec2 scale = def.size / tile.def.size;
    def.offset = set.offset * scale + (cell - def.size) * Vec2(0.5, -0.5);
    for (TileCollider& shape : def.shapes) shape.area = {shape.area.min * scale, shape.area.max * scale};
    return def;
}

MapTiles join_tilesets(LevelLoad& load, const Node& root, const MapTilesets& sets) {
    MapTiles all;
    TileTable& table = all.table;
    table.name = load.options().is_part ? "world" : path_text(load.path().stem());
    auto infos = std::make_shared<std::unordered_map<std::uint32_t, TileInfo>>();
    const Vec2 cell = root.pair("tilewidth", "tileheight");
    for (auto set = sets.begin(); set != sets.end(); ++set) {
        table.owners.push_back(set->second);
        if (set->second->properties != Properties())
            all.described.set(set->second->name, set->second->properties);
        for (const auto& [id, tile] : set->second->tiles) {
            const std::uint32_t gid = set->first + id;
            if (std::next(set) != sets.end() && gid >= std::next(set)->first) break;
            if (gid > Tileset::max_tiles)
                root.fail("tiles are numbered past " + std::to_string(Tileset::max_tiles),
                          ErrorCode::limit_exceeded);
            if (table.tiles.size() == max_tile_kinds) {
                root.fail("a map's tilesets have at most " + std::to_string(max_tile_kinds) + " tiles",
                          ErrorCode::limit_exceeded);
            }
            load.count_copy(tile.info.shapes);
            load.count_copy(tile.info.properties);
            load.count_copy(tile.info.class_name.size() + std::span(tile.def.frames).size_bytes() +
                            std::span(tile.def.shapes).size_bytes());
            const bool is_drawn = tile.missing_file.empty() && (tile.picture || !tile.frames.empty());
            all.looks.push_back(is_drawn ? MapTiles::Look::drawn : MapTiles::Look::blank);
            table.tiles.push_back({placed(*set->second, tile, cell), tile.picture, tile.frames});
            table.described.push_back(&tile);
            table.ids.push_back(gid);
            if (!tile.info.class_name.empty() || !tile.info.properties.entries().empty() ||
                !tile.info.shapes.empty())
                infos->emplace(gid, tile.info);
        }
    }
    table.info.by_id = std::move(infos);
    return all;
}

}  // namespace

MapTiles::Look MapTiles::look_of(std::uint32_t gid) const {
    const std::vector<std::uint32_t>& ids = table.ids;
    if (gid <= ids.size() && ids[gid - 1] == gid) return looks[gid - 1];
    const auto found = std::ranges::lower_bound(ids, gid);
    return found != ids.end() && *found == gid ? looks[static_cast<std::size_t>(found - ids.begin())]
                                               : Look::absent;
}

std::shared_ptr<const MapTiles> map_tiles(LevelLoad& load, const Node& root, const MapTilesets& sets) {
    // The result keeps its tilesets, so no others can have their addresses.
    std::string key = fmt::format("tiles {} {}", root.number("tilewidth"), root.number("tileheight"));
    for (const auto& [first_gid, set] : sets) {
        // A missing one is made anew for each map.
        const bool is_empty = set->tiles.empty() && set->properties == Properties();
        key += fmt::format(" {} {}", first_gid, is_empty ? nullptr : fmt::ptr(set.get()));
    }
    return load.read_shared<MapTiles>(key, [&](LevelLoad& into) { return join_tilesets(into, root, sets); });
}

}  // namespace strata::detail::tiled
