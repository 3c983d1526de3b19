// A Tiled map's file, and what it says of its grid and of where its cells lie.
#pragma once

#include "formats/tiled/node.hpp"

#include <strata/tilemap.hpp>

namespace strata::detail::tiled {

// Parsed, as XML or as JSON whose "data" arrays are packed.
class MapFile {
public:
    explicit MapFile(const std::filesystem::path& path);

    Node root() const { return xml_ ? xml_->root() : Node(json_->path(), json_->root()); }
    // Decodes no cells, so an infinite map reaches as far as its chunks.
    Rect bounds() const;

private:
    std::unique_ptr<Document> xml_;
    std::unique_ptr<JsonFile> json_;
};

struct MapGrid {
    TileGrid grid{};
    Vec2 grid_origin{};
    TileOrder order = TileOrder::right_down;
};

MapGrid read_grid(const Node& root, FunctionRef<void(const char*)> warn);
// Around some blocks of cells, or around the map's stated size if they are all empty.
Rect map_bounds(const Node& root, const MapGrid& map, std::span<const TileRange> blocks);

// A rectangle of a layer's cells: all of them, or a chunk.
struct Block {
    Node format;  // names the encoding
    Node data;
    Node area;  // takes the blame for the range
    TileRange cells;
};

// As JSON names it.
std::string layer_kind(const Node& node);
std::vector<Block> blocks_of(const Node& root, const Node& layer);

}  // namespace strata::detail::tiled
