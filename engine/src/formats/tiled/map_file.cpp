#include "formats/tiled/map_file.hpp"

#include "base/file_kind.hpp"
#include "formats/tiled/outline.hpp"

namespace strata::detail::tiled {
namespace {

// Tiled rounds a cell's halves, and the slopes at its two ends, down to whole pixels. Before 1.10.1 it
// made the cell even first, and stood tiles on the bottom of that.
void read_stagger(const Node& root, MapGrid& map, FunctionRef<void(const char*)> warn) {
    TileGrid& grid = map.grid;
    const int in_columns = root.choice("staggeraxis", {"y", "x"}), along = 1 - in_columns;
    grid.stagger = static_cast<Stagger>((in_columns * 2) + root.choice("staggerindex", {"odd", "even"}));
    const std::optional<Version> version = parse_version(root.text("tiledversion"));
    const bool even_first = version && *version < Version{1, 10, 1};
    const glm::ivec2 cell = grid.cell_size, even = cell / 2 * 2;
    const int length = (even_first ? even : cell)[along];
    int side = grid.orientation == TileOrientation::hexagonal ? root.at_least(0, "hexsidelength") : 0;
    if (side > length) {
        side = length;
        warn("a hexsidelength longer than the cell is not supported, so it is cut to fit");
    }
    grid.hex_side = side;
    grid.cell_size = even;
    grid.cell_size[along] = length - ((length - side) % 2);
    if (even_first) map.grid_origin.y = even.y - grid.cell_size.y;
}

void list_blocks(const Node& root, const Node& parent, std::vector<TileRange>& found) {
    for (const Node& layer : parent.list("layers", {})) {
        if (layer_kind(layer) == "group") list_blocks(root, layer, found);
        if (layer_kind(layer) != "tilelayer") continue;
        for (const Block& block : blocks_of(root, layer)) found.push_back(block.cells);
    }
}

}  // namespace

MapFile::MapFile(const std::filesystem::path& path) {
    if (const std::string extension = lower_extension(path); extension == ".tmx" || extension == ".xml") {
        xml_ = std::make_unique<Document>(path, "map");
        return;
    }
    json_ = std::make_unique<JsonFile>(path, std::initializer_list<std::string_view>{"data"});
    const Json root = json_->root();
    if (!root.is_object() || !root.find("layers") || !root.find("tilewidth"))
        root.fail("this is neither a Tiled map nor an LDtk project" + file_kind(path).remark());
}

Rect MapFile::bounds() const {
    std::vector<TileRange> blocks;
    if (root().flag("infinite")) list_blocks(root(), root(), blocks);
    const MapGrid grid = read_grid(root(), [](const char*) {});
    return map_bounds(root(), grid, blocks);
}

MapGrid read_grid(const Node& root, FunctionRef<void(const char*)> warn) {
    MapGrid map;
    TileGrid& grid = map.grid;
    grid.cell_size = {root.at_least(1, "tilewidth"), root.at_least(1, "tileheight")};
    if (root.text("orientation") == "oblique") {
        warn("the oblique orientation is not supported, so the map is not skewed");
    } else {
        grid.orientation = static_cast<TileOrientation>(
            root.choice("orientation", {"orthogonal", "isometric", "staggered", "hexagonal"}));
    }
    map.order = static_cast<TileOrder>(
        root.choice("renderorder", {"right-down", "right-up", "left-down", "left-up"}));
    if (grid.orientation == TileOrientation::isometric) {
        map.grid_origin.x = std::floor(root.integer("height") * grid.cell_size.x / 2);
    } else if (grid.orientation != TileOrientation::orthogonal) {
        read_stagger(root, map, warn);
    }
    root.blamed([&] { grid.validate(); });
    return map;
}

Rect map_bounds(const Node& root, const MapGrid& map, std::span<const TileRange> blocks) {
    std::vector<Vec2> corners;
    const auto include = [&](TileRange block) {
        if (block.size.x <= 0 || block.size.y <= 0) return;
        const glm::ivec2 last = block.size - 1;
        // The second line from each edge counts too, since it may be the shifted one.
        for (const int y : {0, std::min(1, last.y), last.y}) {
            for (const int x : {0, std::min(1, last.x), last.x}) {
                const Rect box = map.grid.box(block.corner + glm::ivec2(x, y));
                corners.insert(corners.end(), {box.min + map.grid_origin, box.max + map.grid_origin});
            }
        }
    };
    for (const TileRange block : blocks) include(block);
    if (corners.empty()) include({{0, 0}, {root.at_least(0, "width"), root.at_least(0, "height")}});
    return box_around(corners);
}

std::string layer_kind(const Node& node) {
    const std::string kind = node.is_xml() ? std::string(node.tag()) : node.text("type");
    return kind == "layer" ? "tilelayer" : kind;
}

std::vector<Block> blocks_of(const Node& root, const Node& layer) {
    const Node format = layer.is_xml() ? layer.child("data") : layer;
    std::vector<Block> found;
    const auto add = [&](const Node& data, const Node& area) {
        const auto side = [&](const char* name) { return (area.has(name) ? area : root).at_least(0, name); };
        found.push_back(
            {format, data, area, {{area.integer("x"), area.integer("y")}, {side("width"), side("height")}}});
    };
    for (const Node& chunk : format.list("chunks", "chunk")) add(chunk, chunk);
    // An empty layer of an infinite map has a size, but no data.
    const bool has_data =
        format.is_xml() ? !format.content().empty() || format.child("tile") : format.has("data");
    if (format && found.empty() && (has_data || !root.flag("infinite"))) add(format, layer);
    return found;
}

}  // namespace strata::detail::tiled
