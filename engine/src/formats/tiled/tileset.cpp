#include "base/check.hpp"
#include "formats/tiled/map.hpp"

#include <algorithm>

namespace strata::detail::tiled {

namespace {

// The nodes that describe single tiles, by id. JSON before Tiled 1.2 has the ids as keys.
std::vector<std::pair<std::uint32_t, Node>> described_tiles(const Node& tileset, const char* key) {
    std::vector<std::pair<std::uint32_t, Node>> tiles;
    const auto add = [&](double id, const Node& node) {
        if (id < 0) node.fail("a tile's id must be a number from 0");
        if (id >= max_tile_kinds) {
            node.fail("a tile's id must be below " + std::to_string(max_tile_kinds),
                      ErrorCode::limit_exceeded);
        }
        tiles.emplace_back(static_cast<std::uint32_t>(id), node);
    };
    if (const Json old = tileset.json().find(key); old.is_object()) {
        for (const auto& [id, tile] : old.members()) add(parse_number(id).value_or(-1), tileset.with(tile));
    } else {
        for (const Node& tile : tileset.list(key, "tile")) add(tile.integer("id"), tile);
    }
    return tiles;
}

}  // namespace

void Library::cut_sheet(const Node& node, Image sheet, TileSet& set) {
    const TileSheet layout{{node.at_least(1, "tilewidth"), node.at_least(1, "tileheight")},
                           glm::ivec2(node.at_least(0, "margin")),
                           glm::ivec2(node.at_least(0, "spacing"))};
    const glm::ivec2 pitch = layout.cell_size + layout.spacing;
    const glm::ivec2 count = (sheet.size() - layout.margin + layout.spacing) / pitch;
    if (count.x <= 0 || count.y <= 0) return;
    tiles_cut_ += static_cast<double>(count.x) * count.y;
    if (tiles_cut_ > max_tile_kinds) {
        node.fail("a map's tilesets have at most " + std::to_string(max_tile_kinds) + " tiles",
                  ErrorCode::limit_exceeded);
    }
    for (int id = 0; id < count.x * count.y; ++id) {
        const glm::ivec2 corner = layout.margin + glm::ivec2(id % count.x, id / count.x) * pitch;
        set.tiles[static_cast<std::uint32_t>(id)].def = {sheet.region(corner, layout.cell_size),
                                                         layout.cell_size};
    }
}

void Library::read_animation(const Node& node, const TileSet& set, TileDef& def) {
    for (const Node& frame : (node.is_xml() ? node.child("animation") : node).list("animation", "frame")) {
        const auto shown = set.tiles.find(static_cast<std::uint32_t>(frame.at_least(0, "tileid")));
        // Tiled keeps such a frame when its tile is removed.
        if (shown == set.tiles.end()) {
            load_.warnings().add(node.file(), "frames that show a tile which the tileset lacks are left out");
            continue;
        }
        def.frames.push_back({shown->second.def.image, std::max(frame.number("duration"), 1.0) / 1000});
    }
}

Vec2 TileSet::fitted(const TileKind& tile, Vec2 box) const {
    const Vec2 size = tile.def.size;
    return keeps_aspect && size != Vec2{} ? size * std::min(box.x / size.x, box.y / size.y) : box;
}

Image Library::image(const Node& owner) {
    const Node node = owner.is_xml() ? owner.child("image") : owner;
    if (node.is_xml() && node.child("data")) {
        load_.warnings().add(owner.file(), "embedded images are not supported");
    }
    const std::filesystem::path path = node.path(owner.is_xml() ? "source" : "image");
    if (path.empty()) return {};
    const std::optional<Color> key = node.color(owner.is_xml() ? "trans" : "transparentcolor");
    return node.blamed([&] { return load_.image(path, key); });
}

void Library::add_tileset(const Node& reference, TileSets& tilesets) {
    const auto first_gid = static_cast<std::uint32_t>(reference.at_least(1, "firstgid"));
    const std::filesystem::path path = reference.path("source");
    if (path.empty()) {
        tilesets[first_gid] = read_tileset(reference);
        return;
    }
    if (!tilesets_.contains(path)) {
        load_.add_file(path);
        tilesets_[path] = reference.blamed([&] { return read_tileset(Document(path, "tileset").root()); });
    }
    tilesets[first_gid] = tilesets_[path];
}

std::shared_ptr<const TileSet> Library::read_tileset(const Node& node) {
    auto set = std::make_shared<TileSet>();
    set->name = node.text("name");
    set->properties = read_properties(node);
    set->offset = node.child("tileoffset").pair("x", "y");
    set->grid_sized = node.choice("tilerendersize", {"tile", "grid"}) == 1;
    set->keeps_aspect = node.choice("fillmode", {"stretch", "preserve-aspect-fit"}) == 1;
    const int place =
        node.choice("objectalignment", {"unspecified", "topleft", "top", "topright", "left", "center",
                                        "right", "bottomleft", "bottom", "bottomright"});
    if (place > 0) set->alignment = Vec2(glm::ivec2((place - 1) % 3, (place - 1) / 3)) * 0.5;

    const Image sheet = image(node);
    if (sheet) cut_sheet(node, sheet, *set);
    const auto described = described_tiles(node, "tiles");
    for (const auto& [id, tile] : described) read_tile(tile, sheet, set->tiles[id]);
    for (const auto& [id, tile] : described) read_animation(tile, *set, set->tiles[id].def);
    if (!node.is_xml()) {
        const Json types = node.json().find("tilepropertytypes");
        for (const auto& [id, values] : described_tiles(node, "tileproperties")) {
            set->tiles[id].info.properties =
                read_old_properties(values.json(), types.find(std::to_string(id)));
        }
    }
    return set;
}

void Library::read_tile(const Node& node, Image sheet, TileKind& tile) {
    tile.info = {node.text("class", node.text("type")), read_properties(node)};
    if (const Image whole = sheet ? Image() : image(node)) {
        const glm::ivec2 corner(node.integer("x"), node.integer("y"));
        const glm::ivec2 size(node.integer("width", whole.size().x), node.integer("height", whole.size().y));
        tile.def.image =
            size == whole.size() ? whole : node.blamed([&] { return whole.region(corner, size); });
        tile.def.size = size;
    }
    for (const Node& part : node.child("objectgroup").list("objects", "object")) {
        const Object shape = object(part, {});
        const std::vector<Vec2>& line = shape.about.points;
        if (shape.about.kind == LevelObjectKind::polyline &&
            (line.size() < 4 || line.front() != line.back())) {
            load_.warnings().add(node.file(),
                                 "open polylines are not supported as collision shapes of tiles");
            continue;
        }
        std::vector<Vec2> points = outline(shape);
        for (Vec2& point : points) point = shape.position + rotated(point, shape.angle);
        if (auto made = polygon_shape(std::move(points), load_)) tile.def.shapes.push_back(*made);
    }
}

}  // namespace strata::detail::tiled
