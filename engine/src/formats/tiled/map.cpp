#include "formats/tiled/map.hpp"

#include "base/check.hpp"
#include "formats/levels/chunk_count.hpp"
#include "formats/tiled/data.hpp"
#include "formats/tiled/external_files.hpp"
#include "formats/tiled/outline.hpp"
#include "formats/tiled/picture_sizes.hpp"

#include <glm/common.hpp>

#include <algorithm>

namespace strata::detail::tiled {

namespace {

Color multiplied(Color a, Color b) {
    const auto times = [](int x, int y) { return static_cast<std::uint8_t>(((x * y) + 127) / 255); };
    return {times(a.r, b.r), times(a.g, b.g), times(a.b, b.b), times(a.a, b.a)};
}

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

class MapReader {
public:
    MapReader(LevelLoad& load, const Node& root) : load_(load), files_(load), root_(root) {}

    Map read() {
        map_.def = {.name = path_text(load_.path().stem())};
        map_.def.background = root_.color("backgroundcolor").value_or(map_.def.background);
        map_.properties = class_and_own_properties(root_, "map");
        if (root_.has("class")) map_.properties.set("__class", root_.text("class"));
        map_.parallax_origin = root_.pair("parallaxoriginx", "parallaxoriginy");
        static_cast<MapGrid&>(map_) = read_grid(root_, [this](const char* what) { load_.warn(what); });
        check_size(root_);
        check_picture_sizes(load_, root_);
        read_tilesets();
        const MapLayer top;
        read_layers(root_, top);
        measure();
        return std::move(map_);
    }

private:
    Properties class_and_own_properties(const Node& node, std::string_view use) {
        PropertyReader& reader = files_.properties();
        return reader.with_defaults(node.text("class"), use, reader.own(node));
    }

    // A tile's id in the engine is its gid.
    void read_tilesets() {
        for (const Node& reference : root_.list("tilesets", "tileset")) files_.add_tileset(reference, sets_);
        TilesetDef def{map_.def.name};
        auto infos = std::make_shared<std::unordered_map<std::uint32_t, TileInfo>>();
        const Vec2 cell = root_.pair("tilewidth", "tileheight");
        Properties described;
        for (auto set = sets_.begin(); set != sets_.end(); ++set) {
            if (set->second->properties != Properties())
                described.set(set->second->name, set->second->properties);
            for (const auto& [id, tile] : set->second->tiles) {
                const std::uint32_t gid = set->first + id;
                if (std::next(set) != sets_.end() && gid >= std::next(set)->first) break;
                if (gid > Tileset::max_tiles)
                    root_.fail("tiles are numbered past " + std::to_string(Tileset::max_tiles),
                               ErrorCode::limit_exceeded);
                if (def.tiles.size() == max_tile_kinds) {
                    root_.fail("a map's tilesets have at most " + std::to_string(max_tile_kinds) + " tiles",
                               ErrorCode::limit_exceeded);
                }
                load_.count_copy(tile.info.shapes);
                load_.count_copy(tile.info.properties);
                load_.count_copy(tile.info.class_name.size() + std::span(tile.def.frames).size_bytes() +
                                 std::span(tile.def.shapes).size_bytes());
                if (!tile.missing_file.empty()) incomplete_.push_back(gid);
                def.tiles.push_back(placed(*set->second, tile, cell));
                def.ids.push_back(gid);
                if (!tile.info.class_name.empty() || !tile.info.properties.entries().empty() ||
                    !tile.info.shapes.empty()) {
                    infos->emplace(gid, tile.info);
                }
            }
        }
        if (described != Properties()) map_.properties.set("__tilesets", std::move(described));
        map_.tiles.by_id = std::move(infos);
        ids_ = def.ids;
        tileset_ = root_.blamed([&] { return Tileset(std::move(def)); });
    }

    void read_layers(const Node& parent, const MapLayer& group) {
        for (const Node& node : parent.list("layers", {})) {
            const std::string kind = layer_kind(node);
            if (kind == "group") {
                read_layers(node, inherit(node, group));
            } else if (kind == "tilelayer") {
                read_cells(node, map_.layers.emplace_back(inherit(node, group)));
            } else if (kind == "objectgroup") {
                read_objects(node, map_.layers.emplace_back(inherit(node, group)));
            } else if (kind == "imagelayer") {
                MapLayer& layer = map_.layers.emplace_back(inherit(node, group));
                if (!node.has("offsetx")) layer.offset += node.pair("x", "y");  // before Tiled 0.15
                std::filesystem::path missing;
                layer.image = files_.image(node, layer.def.visible ? nullptr : &missing);
                layer.repeat = {node.flag("repeatx"), node.flag("repeaty")};
            } else if (kind != "tileset" && kind != "properties" && kind != "editorsettings") {
                load_.warn("layers of the kind " + in_quotes(kind) + " are not supported");
            }
        }
    }

    MapLayer inherit(const Node& node, const MapLayer& group) {
        MapLayer layer{.def = {.name = node.text("name"),
                               .parallax = group.def.parallax * node.pair("parallaxx", "parallaxy", {1, 1}),
                               .visible = node.flag("visible", true) && group.def.visible},
                       .class_name = node.text("class"),
                       .properties = files_.properties().overlaid(group.properties,
                                                                  class_and_own_properties(node, "layer")),
                       .offset = group.offset + node.pair("offsetx", "offsety"),
                       .opacity = group.opacity * node.number("opacity", 1),
                       .tint = multiplied(group.tint, tint(node))};
        // Tiled draws nothing with a group's own mode.
        const std::string mode = layer_kind(node) == "group" ? "normal" : node.text("mode", "normal");
        if (mode == "add" || mode == "multiply" || mode == "screen") {
            layer.blend = mode == "add"      ? Blend::additive
                          : mode == "screen" ? Blend::screen
                                             : Blend::multiply;
        } else if (mode != "normal") {
            load_.warn("the blend mode " + in_quotes(mode) + " is not supported");
        }
        return layer;
    }

    Color tint(const Node& node) {
        const std::string written = node.text("tintcolor");
        if (written.starts_with('#')) return node.color("tintcolor").value_or(Color{});
        if (!written.empty())
            load_.warn("the tint " + in_quotes(written) + " has no '#' and is ignored, as in Tiled");
        return {};
    }

    void read_objects(const Node& node, MapLayer& layer) {
        for (const Node& object : node.list("objects", "object")) {
            layer.objects.push_back(files_.object(object, sets_));
        }
        if (node.choice("draworder", {"topdown", "index"}) == 0) {
            std::ranges::stable_sort(layer.objects, {},
                                     [&](const Object& object) { return map_.project(object.position).y; });
        }
    }

    // Before anything is decoded.
    void check_size(const Node& parent) {
        for (const Node& node : parent.list("layers", {})) {
            if (++layers_ > max_layers) {
                node.fail("a map has at most " + std::to_string(max_layers) + " layers",
                          ErrorCode::limit_exceeded);
            }
            const std::string kind = layer_kind(node);
            if (kind == "group") check_size(node);
            if (kind == "objectgroup") load_.count_objects(node.list("objects", "object").size());
            if (kind != "tilelayer") continue;
            ChunkCount chunks(load_);
            for (const Block& block : blocks_of(root_, node)) {
                const Vec2 size = block.cells.size;
                cells_ += size.x * size.y;
                if (cells_ > max_cells) {
                    block.area.fail("a map has at most " + std::to_string(max_cells) + " cells",
                                    ErrorCode::limit_exceeded);
                }
                chunks.add(block.cells);
            }
        }
    }

    void read_cells(const Node& node, MapLayer& layer) {
        Tilemap& tilemap = layer.tilemap.emplace(TilemapDef{tileset_, map_.grid, map_.order});
        for (const Block& block : blocks_of(root_, node)) read_block(block, tilemap);
    }

    void read_block(const Block& block, Tilemap& tilemap) {
        const auto width = static_cast<std::size_t>(block.cells.size.x);
        const std::size_t count = width * static_cast<std::size_t>(block.cells.size.y);
        std::size_t at = 0;
        read_gids(block.format, block.data, count, [&](std::span<const std::uint32_t> gids) {
            // In pieces of a row, so that no second copy of the layer is needed.
            constexpr std::size_t piece = 4096;
            for (; !gids.empty(); gids = gids.subspan(row_.size()), at += row_.size()) {
                row_.resize(std::min({piece, width - (at % width), gids.size()}));
                for (std::size_t i = 0; i < row_.size(); ++i) row_[i] = tile(gids[i]);
                const TileRange range{block.cells.corner + glm::ivec2(at % width, at / width),
                                      glm::ivec2(row_.size(), 1)};
                block.area.blamed([&] { tilemap.set_tiles(range, row_); });
            }
        });
    }

    bool is_drawn(std::uint32_t id) const {
        if (id > tileset_.kind_count()) return false;
        const TileDef& def = tileset_.tile(id);
        return (def.image || !def.frames.empty()) && !std::ranges::binary_search(incomplete_, id);
    }

    Tile tile(std::uint32_t gid) {
        const std::uint32_t id = gid & gid_number;
        if (id == 0) return {};
        if (!is_drawn(id)) {
            files_.require(missing_file(sets_, id), root_, "tile " + std::to_string(id));
            if (!std::exchange(warned_of_tile_, true)) {
                load_.warn("no tileset has an image for tile " + std::to_string(id) +
                           "; cells with such tiles show nothing");
            }
            if (!std::ranges::binary_search(ids_, id)) return {};
        }
        Tile tile{id, (gid & flipped_x) != 0, (gid & flipped_y) != 0, (gid & transposed) != 0};
        if (map_.grid.orientation == TileOrientation::hexagonal) {
            tile.sixth_turns = std::exchange(tile.transpose, false) ? 1 : 0;
            if ((gid & turned_120) != 0) tile.sixth_turns += 2;
        }
        return tile;
    }

    // An infinite map reaches as far as its tiles.
    void measure() {
        std::vector<TileRange> used;
        for (const MapLayer& layer : map_.layers) {
            if (layer.tilemap && root_.flag("infinite")) used.push_back(layer.tilemap->used_cells());
        }
        map_.bounds = map_bounds(root_, map_, used);
    }

    LevelLoad& load_;
    ExternalFiles files_;
    Node root_;
    Map map_;
    MapTilesets sets_;
    Tileset tileset_;
    std::vector<std::uint32_t> ids_;         // of the tiles that exist
    std::vector<std::uint32_t> incomplete_;  // those whose picture, or one of whose frames, is missing
    bool warned_of_tile_ = false;
    std::size_t layers_ = 0;
    double cells_ = 0;
    std::vector<Tile> row_;
};

}  // namespace

Vec2 Map::project(Vec2 point) const {
    if (grid.orientation != TileOrientation::isometric) return point;
    return grid_origin + from_isometric(point, grid.cell_size);
}

Map read_map(LevelLoad& load, const Node& root) {
    return MapReader(load, root).read();
}

}  // namespace strata::detail::tiled
