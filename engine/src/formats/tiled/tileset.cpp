#include "base/check.hpp"
#include "formats/name_within.hpp"
#include "formats/tiled/external_files.hpp"
#include "formats/tiled/outline.hpp"
#include "formats/tiled/picture_sizes.hpp"
#include "formats/tiled/project_file.hpp"

#include <glm/common.hpp>

#include <algorithm>

namespace strata::detail::tiled {

namespace {

// As the tileset was saved, for a picture that does not exist.
glm::ivec2 stated_size(const Node& owner) {
    if (!owner.is_xml()) return {owner.integer("imagewidth"), owner.integer("imageheight")};
    return {owner.child("image").integer("width"), owner.child("image").integer("height")};
}

}  // namespace

std::vector<std::pair<std::uint32_t, Node>> described_tiles(const Node& tileset, const char* key) {
    std::vector<std::pair<std::uint32_t, Node>> tiles;
    const auto add = [&](double id, const Node& node) {
        if (id < 0) node.fail("a tile's id must be a number from 0");
        if (id >= Tileset::max_tiles) {
            node.fail("a tile's id must be below " + std::to_string(Tileset::max_tiles),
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

PictureReference picture_of(const Node& owner) {
    const Node node = owner.is_xml() ? owner.child("image") : owner;
    std::filesystem::path path = node.path(owner.is_xml() ? "source" : "image");
    if (path.empty()) return {};
    return {std::move(path), node.color(owner.is_xml() ? "trans" : "transparentcolor")};
}

std::filesystem::path missing_file(const MapTilesets& tilesets, std::uint32_t gid) {
    const auto after = tilesets.upper_bound(gid & gid_number);
    if (after == tilesets.begin()) return {};
    const auto& [first_gid, set] = *std::prev(after);
    const auto tile = set->tiles.find((gid & gid_number) - first_gid);
    return tile == set->tiles.end() || !set->missing_file.empty() ? set->missing_file
                                                                  : tile->second.missing_file;
}

void ExternalFiles::cut_sheet(const Node& node, const PictureRef& sheet, MapTileset& set) {
    const TileSheetDef layout{{node.at_least(1, "tilewidth"), node.at_least(1, "tileheight")},
                              glm::ivec2(node.at_least(0, "margin")),
                              glm::ivec2(node.at_least(0, "spacing"))};
    const glm::ivec2 pitch = layout.cell_size + layout.spacing;
    const glm::ivec2 count =
        ((sheet ? sheet.size() : stated_size(node)) - layout.margin + layout.spacing) / pitch;
    // Tiles are numbered row by row, so a wider or narrower image changes what a number shows.
    if (const int saved = node.integer("columns"); sheet && saved > 0 && saved != count.x) {
        load_.warnings().add(node.file(), "tileset " + in_quotes(set.name) + " was saved with " +
                                              std::to_string(saved) + " columns, but its image has " +
                                              std::to_string(std::max(count.x, 0)) +
                                              "; open the map in Tiled to adjust its tiles");
    }
    if (count.x <= 0 || count.y <= 0) return;
    set.tiles_cut = static_cast<double>(count.x) * count.y;
    count_tiles(node, set.tiles_cut);
    for (int id = 0; id < count.x * count.y; ++id) {
        const glm::ivec2 corner = layout.margin + glm::ivec2(id % count.x, id / count.x) * pitch;
        TileKind& tile = set.tiles[static_cast<std::uint32_t>(id)];
        tile.def.size = layout.cell_size;
        if (sheet) tile.picture = sheet.region(corner, layout.cell_size);
    }
}

void ExternalFiles::read_animation(const Node& node, const MapTileset& set, TileKind& kind) {
    if (!set.missing_file.empty()) return;
    TileDef& def = kind.def;
    for (const Node& frame : (node.is_xml() ? node.child("animation") : node).list("animation", "frame")) {
        const auto shown = set.tiles.find(static_cast<std::uint32_t>(frame.at_least(0, "tileid")));
        // Tiled keeps such a frame when its tile is removed.
        if (shown == set.tiles.end()) {
            load_.warnings().add(node.file(), "frames that show a tile which the tileset lacks are left out");
            continue;
        }
        if (!shown->second.missing_file.empty()) kind.missing_file = shown->second.missing_file;
        // Tiled stops at a frame that has no duration.
        constexpr double for_good = 1e9;
        const double milliseconds = frame.number("duration");
        kind.frames.push_back(shown->second.picture);
        def.frames.push_back({{}, milliseconds > 0 ? std::max(milliseconds, 1.0) / 1000 : for_good});
        if (milliseconds <= 0) return;
    }
}

Vec2 MapTileset::fitted(const TileKind& tile, Vec2 box) const {
    const Vec2 size = tile.def.size;
    return keeps_aspect && size != Vec2{} ? size * std::min(box.x / size.x, box.y / size.y) : box;
}

PictureRef ExternalFiles::image(const Node& owner, std::filesystem::path* missing) {
    const Node node = owner.is_xml() ? owner.child("image") : owner;
    if (node.is_xml() && node.child("data")) {
        load_.warnings().add(owner.file(), "embedded images are not supported");
    }
    const PictureReference picture = picture_of(owner);
    if (picture.path.empty()) return {};
    return node.blamed([&] {
        if (missing == nullptr) return load_.image(picture.path, picture.key);
        PictureRef found = load_.optional_image(picture.path, picture.key);
        if (!found) *missing = picture.path;
        return found;
    });
}

void ExternalFiles::require(const std::filesystem::path& missing, const Node& place,
                            const std::string& user) {
    if (missing.empty()) return;
    // One that exists could not be read, and reading it again tells why.
    if (is_present(load_.finder().find(missing))) place.blamed([&] { load_.image(missing); });
    const char* use = missing_tilesets_.contains(missing) ? " is from the tileset " : " shows the image ";
    place.fail(user + use + load_.finder().absence(missing), ErrorCode::not_found);
}

void ExternalFiles::add_tileset(const Node& reference, MapTilesets& tilesets) {
    const auto first_gid = static_cast<std::uint32_t>(reference.at_least(1, "firstgid"));
    const std::filesystem::path written = reference.path("source");
    if (written.empty()) {
        const std::filesystem::path identity = identity_of(reference);
        const std::string source = load_.shared() ? path_text(identity) + reference.written() : "";
        tilesets[first_gid] = shared_tileset(
            reference, source, [&](ExternalFiles& files) { return files.read_tileset(reference, identity); });
        return;
    }
    const std::filesystem::path path = reference.blamed([&] { return load_.finder().find(written); });
    if (!is_present(path)) {
        load_.warn("it names the tileset " + load_.finder().absence(written));
        missing_tilesets_.insert(written);
        tilesets[first_gid] = std::make_shared<MapTileset>(MapTileset{.missing_file = written});
        return;
    }
    if (!tilesets_.contains(path)) {
        load_.add_file(path);
        tilesets_[path] = shared_tileset(reference, path_text(path), [&](ExternalFiles& files) {
            return reference.blamed([&] {
                const Document document(path, "tileset");
                return files.read_tileset(document.root(), files.identity_of(document.root()));
            });
        });
    }
    tilesets[first_gid] = tilesets_[path];
}

std::filesystem::path ExternalFiles::identity_of(const Node& tileset) {
    // What the parts of a stream embed alike is one tileset.
    const bool is_shared = load_.options().is_part && tileset.file() == load_.path();
    const std::filesystem::path identity =
        name_within(is_shared ? tileset.file().parent_path() / "maps" : tileset.file(), tileset.text("name"));
    const int earlier = namesakes_[identity]++;
    return earlier > 0 ? name_within(identity, std::to_string(earlier)) : identity;
}

std::shared_ptr<const MapTileset>
ExternalFiles::shared_tileset(const Node& reference, const std::string& source,
                              FunctionRef<MapTileset(ExternalFiles&)> read) {
    if (!load_.shared()) return std::make_shared<MapTileset>(read(*this));
    const std::string key = "tileset " + project_key(load_.path(), load_.shared()) + source;
    auto set = load_.read_shared<MapTileset>(key, [&](LevelLoad& apart) {
        ExternalFiles files(apart);
        files.open_templates_ = open_templates_;
        check_tileset_pictures(apart, reference);
        return read(files);
    });
    count_tiles(reference, set->tiles_cut);
    return set;
}

void ExternalFiles::count_tiles(const Node& place, double count) {
    tiles_cut_ += count;
    if (tiles_cut_ <= max_tile_kinds) return;
    place.fail("a map's tilesets have at most " + std::to_string(max_tile_kinds) + " tiles",
               ErrorCode::limit_exceeded);
}

MapTileset ExternalFiles::read_tileset(const Node& node, std::filesystem::path identity) {
    MapTileset set{node.text("name"), std::move(identity)};
    set.properties = properties_.with_defaults(node.text("class"), "tileset", properties_.own(node));
    if (node.has("class")) set.properties.set("__class", node.text("class"));
    set.offset = node.child("tileoffset").pair("x", "y");
    set.grid_sized = node.choice("tilerendersize", {"tile", "grid"}) == 1;
    set.keeps_aspect = node.choice("fillmode", {"stretch", "preserve-aspect-fit"}) == 1;
    const int place =
        node.choice("objectalignment", {"unspecified", "topleft", "top", "topright", "left", "center",
                                        "right", "bottomleft", "bottom", "bottomright"});
    if (place > 0) set.alignment = Vec2(glm::ivec2((place - 1) % 3, (place - 1) / 3)) * 0.5;

    const PictureRef sheet = image(node, &set.missing_file);
    const bool is_collection = !sheet && set.missing_file.empty();
    if (!is_collection) cut_sheet(node, sheet, set);
    const auto described = described_tiles(node, "tiles");
    load_.count_copy(described.size() * sizeof(TileKind));
    for (const auto& [id, tile] : described) {
        TileKind& kind = set.tiles[id];
        kind.own_properties = properties_.own(tile);
        kind.info.class_name = class_or_type(tile);
        kind.info.properties = properties_.with_defaults(kind.info.class_name, "tile", kind.own_properties);
        if (is_collection) read_tile_image(tile, kind);
        read_tile_shapes(tile, node, kind);
    }
    for (const auto& [id, tile] : described) read_animation(tile, set, set.tiles[id]);
    if (!node.is_xml()) {
        const Json types = node.json().find("tilepropertytypes");
        for (const auto& [id, values] : described_tiles(node, "tileproperties")) {
            TileKind& kind = set.tiles[id];
            kind.own_properties = properties_.old_form(values.json(), types.find(std::to_string(id)));
            kind.info.properties = properties_.overlaid(kind.info.properties, kind.own_properties);
        }
    }
    return set;
}

// In a collection, each tile has an image of its own, or a rectangle of one.
void ExternalFiles::read_tile_image(const Node& node, TileKind& kind) {
    TileDef& def = kind.def;
    const PictureRef whole = image(node, &kind.missing_file);
    if (!kind.missing_file.empty()) def.size = glm::max(stated_size(node), 0);
    if (!whole) return;
    const glm::ivec2 corner(node.integer("x"), node.integer("y"));
    const glm::ivec2 size(node.integer("width"), node.integer("height"));
    const bool all = size == glm::ivec2() || (size == whole.size() && corner == glm::ivec2());
    kind.picture = all ? whole : node.blamed([&] { return whole.region(corner, size); });
    def.size = kind.picture.size();
}

void ExternalFiles::read_tile_shapes(const Node& node, const Node& tileset, TileKind& tile) {
    const std::vector<Node> parts = node.child("objectgroup").list("objects", "object");
    if (parts.empty()) return;
    load_.count_objects(parts.size());
    // On an isometric grid, shapes lie in the diamond at the bottom left of the tile.
    const Node grid = tileset.child("grid");
    const bool isometric = grid.text("orientation") == "isometric";
    const Vec2 cell = isometric ? Vec2(grid.at_least(1, "width"), grid.at_least(1, "height")) : Vec2();
    const Vec2 origin = isometric ? Vec2(std::floor(cell.x / 2), tile.def.size.y - cell.y) : Vec2();
    const auto in_pixels = [&](Vec2 point) { return isometric ? from_isometric(point, cell) : point; };

    std::vector<TileShapeInfo> markers;
    for (const Node& part : parts) {
        const Object shape = object(part, {});
        std::vector<Vec2> points = outline(shape);
        for (Vec2& point : points)
            point = origin + in_pixels(shape.position) + rotated(in_pixels(point), shape.angle);
        TileShapeInfo info{shape.about.name, shape.about.class_name, shape.about.properties,
                           box_around(points)};
        // A polyline that ends where it began outlines a solid.
        const bool is_open = shape.about.kind == LevelObjectKind::polyline &&
                             (points.size() < 4 || points.front() != points.back());
        const auto made = part.blamed([&] { return collider_of(std::move(points), is_open, load_); });
        if (made) tile.def.shapes.push_back(*made);
        (made ? tile.info.shapes : markers).push_back(std::move(info));
    }
    tile.info.shapes.insert(tile.info.shapes.end(), markers.begin(), markers.end());
}

}  // namespace strata::detail::tiled
