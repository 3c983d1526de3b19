#include "formats/tiled/map.hpp"

#include "base/background.hpp"
#include "base/check.hpp"
#include "formats/levels/chunk_count.hpp"
#include "formats/tiled/data.hpp"
#include "formats/tiled/external_files.hpp"
#include "formats/tiled/map_tiles.hpp"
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

class MapReader {
public:
    MapReader(LevelLoad& load, const Node& root) : load_(load), files_(load), root_(root) {}

    Map read() {
        map_.has_background = root_.color("backgroundcolor").has_value();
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

    void read_tilesets() {
        for (const Node& reference : root_.list("tilesets", "tileset")) files_.add_tileset(reference, sets_);
        tiles_ = map_tiles(load_, root_, sets_);
        if (tiles_->described != Properties()) map_.properties.set("__tilesets", tiles_->described);
        map_.tiles = {tiles_, &tiles_->table};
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
                layer.picture = files_.image(node, layer.def.visible ? nullptr : &missing);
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
        CellChunks& cells = layer.cells.emplace();
        for (const Block& block : blocks_of(root_, node)) read_block(block, cells);
    }

    void read_block(const Block& block, CellChunks& cells) {
        const auto [corner, size] = block.cells;
        const std::size_t count = static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y);
        const Vec2 last = Vec2(corner) + Vec2(size) - 1.0;
        if (count > 0 && std::max(last.x, last.y) > TileGrid::max_coordinate)
            block.area.fail("a tilemap's cells lie within 1,000,000,000 of zero", ErrorCode::limit_exceeded);
        glm::ivec2 at{};
        read_gids(block.format, block.data, count, [&](std::span<const std::uint32_t> gids) {
            for (const std::uint32_t gid : gids) {
                cells.set(block.cells.corner + at, tile(gid));
                if (++at.x < block.cells.size.x) continue;
                at = {0, at.y + 1};
                stop_if_given_up();
            }
        });
    }

    Tile tile(std::uint32_t gid) {
        const std::uint32_t id = gid & gid_number;
        if (id == 0) return {};
        if (const MapTiles::Look look = tiles_->look_of(id); look != MapTiles::Look::drawn) {
            files_.require(missing_file(sets_, id), root_, "tile " + std::to_string(id));
            if (!std::exchange(warned_of_tile_, true)) {
                load_.warn("no tileset has an image for tile " + std::to_string(id) +
                           "; cells with such tiles show nothing");
            }
            if (look == MapTiles::Look::absent) return {};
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
            if (layer.cells && root_.flag("infinite")) used.push_back(layer.cells->used_cells());
        }
        map_.bounds = map_bounds(root_, map_, used);
    }

    LevelLoad& load_;
    ExternalFiles files_;
    Node root_;
    Map map_;
    MapTilesets sets_;
    std::shared_ptr<const MapTiles> tiles_;
    bool warned_of_tile_ = false;
    std::size_t layers_ = 0;
    double cells_ = 0;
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
