// A Tiled map with everything read, decoded and inherited, whichever format it was in.
#pragma once

#include "formats/levels/level_data.hpp"
#include "formats/tiled/map_file.hpp"

#include <strata/text.hpp>
#include <strata/tilemap.hpp>

namespace strata::detail::tiled {

inline constexpr std::uint32_t max_tile_kinds = 1 << 20;  // in all tilesets together
inline constexpr std::size_t max_layers = 1 << 14;
inline constexpr std::size_t max_cells = std::size_t{1} << 28;  // in all layers together

// The bits of a gid. In a hexagonal map, `transposed` turns by 60 degrees.
inline constexpr std::uint32_t flipped_x = 1U << 31, flipped_y = 1U << 30, transposed = 1U << 29,
                               turned_120 = 1U << 28, gid_number = turned_120 - 1;

// One kind of tile, at the size of its image.
struct TileKind : DescribedTile {
    Properties own_properties{};  // without the defaults of its class: those that its objects inherit
    std::filesystem::path missing_file{};  // its picture or a frame's, if that cannot be read
};

struct MapTileset {
    std::string name{};
    std::filesystem::path identity{};  // its file and its name, by which a save finds its clips
    Properties properties{};
    std::map<std::uint32_t, TileKind> tiles{};  // by local id, which may have gaps
    double tiles_cut = 0;                       // from one picture
    Vec2 offset{};
    std::optional<Vec2> alignment{};  // of its tile objects, in fractions
    bool grid_sized = false;
    bool keeps_aspect = false;
    std::filesystem::path missing_file{};  // itself or the picture of its tiles, if that cannot be read

    // The part of a box that a tile fills.
    Vec2 fitted(const TileKind& tile, Vec2 box) const;
};

// The tilesets of a map or a template, by first gid.
using MapTilesets = std::map<std::uint32_t, std::shared_ptr<const MapTileset>>;

// The picture or tileset that a tile needs and that cannot be read, or else an empty path.
std::filesystem::path missing_file(const MapTilesets& tilesets, std::uint32_t gid);

// The tile of a tile object.
struct TileUse {
    std::shared_ptr<const MapTileset> tileset{};
    const TileKind* tile = nullptr;
    std::uint32_t tile_id = 0;  // in its tileset
};

struct Object : TileUse {
    LevelObject about{};  // its points are relative to the position, before turning
    Vec2 position{};
    Vec2 size{};
    double angle = 0;
    double opacity = 1;
    bool visible = true;
    glm::bvec2 flip{};
    bool transpose = false;
    bool turned = false;                   // by 120 degrees, in a hexagonal map
    std::filesystem::path missing_file{};  // of that tile
    std::string text{};
    TextStyle style{};
};

// A layer that is no group, with what its groups pass on.
struct MapLayer {
    LayerDef def{};
    std::string class_name{};
    Properties properties{};
    Vec2 offset{};
    double opacity = 1;
    Color tint{};
    Blend blend = Blend::normal;

    std::optional<CellChunks> cells{};
    std::vector<Object> objects{};  // back to front
    PictureRef picture{};
    glm::bvec2 repeat{};
};

struct Map : MapGrid {
    LayoutDef def{};
    Properties properties{};
    Rect bounds{};
    Vec2 parallax_origin{};
    bool has_background = false;
    std::shared_ptr<const TileTable> tiles{};
    std::vector<MapLayer> layers{};

    // From the coordinates of objects, which run along the axes of an isometric grid, to pixels.
    Vec2 project(Vec2 point) const;
};

Map read_map(LevelLoad& load, const Node& root);

}  // namespace strata::detail::tiled
