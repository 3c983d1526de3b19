// A Tiled map with everything read, decoded and inherited, whichever format it was in.
#pragma once

#include "formats/levels/level_builder.hpp"
#include "formats/tiled/node.hpp"

#include <strata/text.hpp>
#include <strata/tilemap.hpp>

namespace strata::detail::tiled {

inline constexpr std::uint32_t max_tile_kinds = 1 << 20;  // in all tilesets together
inline constexpr std::size_t max_layers = 1 << 14;
inline constexpr std::size_t max_cells = std::size_t{1} << 28;  // in all layers together
inline constexpr std::size_t max_template_nesting = 16;

// The bits of a gid. In a hexagonal map, `transposed` turns by 60 degrees.
inline constexpr std::uint32_t flipped_x = 1U << 31, flipped_y = 1U << 30, transposed = 1U << 29,
                               turned_120 = 1U << 28, gid_number = turned_120 - 1;

// One kind of tile, at the size of its image.
struct TileKind {
    TileDef def{};
    TileInfo info{};
};

struct TileSet {
    std::string name{};
    Properties properties{};
    std::map<std::uint32_t, TileKind> tiles;  // by local id, which may have gaps
    Vec2 offset{};
    std::optional<Vec2> alignment{};  // of its tile objects, in fractions
    bool grid_sized = false;
    bool keeps_aspect = false;

    // The part of a box that a tile fills.
    Vec2 fitted(const TileKind& tile, Vec2 box) const;
};

// The tilesets of a map or a template, by first gid.
using TileSets = std::map<std::uint32_t, std::shared_ptr<const TileSet>>;

struct Object {
    LevelObject about{};  // its points are relative to the position, before turning
    Vec2 position{};
    Vec2 size{};
    double angle = 0;
    double opacity = 1;
    bool visible = true;
    glm::bvec2 flip{};
    bool transpose = false;
    std::shared_ptr<const TileSet> tileset{};
    const TileKind* tile = nullptr;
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

    std::optional<Tilemap> tilemap{};
    std::vector<Object> objects{};  // back to front
    Image image{};
    glm::bvec2 repeat{};
};

struct Map {
    LayoutDef def{};
    Properties properties{};
    TileGrid grid{};
    Vec2 grid_origin{};
    Rect bounds{};
    Vec2 parallax_origin{};
    LevelTiles tiles{};
    std::vector<MapLayer> layers{};

    // From the coordinates of objects, which run along the axes of an isometric grid, to pixels.
    Vec2 project(Vec2 point) const;
};

// Reads what a map shares with other files, each of them once.
class Library {
public:
    explicit Library(LevelLoad& load) : load_(load) {}

    LevelLoad& load() const { return load_; }
    // The image of a tileset, tile or image layer; null if it has none.
    Image image(const Node& owner);
    // Adds an embedded or external tileset.
    void add_tileset(const Node& reference, TileSets& tilesets);
    // With what it takes from its template.
    Object object(const Node& node, const TileSets& tilesets);

private:
    std::shared_ptr<const TileSet> read_tileset(const Node& node);
    void cut_sheet(const Node& node, Image sheet, TileSet& set);
    void read_animation(const Node& node, const TileSet& set, TileDef& def);
    void read_tile(const Node& node, Image sheet, TileKind& tile);
    const Object& object_template(const std::filesystem::path& path);
    void read_text(const Node& node, Object& object);

    LevelLoad& load_;
    std::map<std::filesystem::path, std::shared_ptr<const TileSet>> tilesets_;
    std::map<std::filesystem::path, Object> templates_;
    std::set<std::filesystem::path> open_templates_;
    double tiles_cut_ = 0;
};

// Sets an object's tile and flips, and returns false if no tileset has the tile.
bool set_tile(Object& object, std::uint32_t gid, const TileSets& tilesets);

// The outline of a shape object from its position, before turning.
std::vector<Vec2> outline(const Object& object);
// A polygon as a shape within its box; nothing if it has no area. One that the engine refuses gives its box.
std::optional<TileCollider> polygon_shape(std::vector<Vec2> points, LevelLoad& load);
Rect box_around(std::span<const Vec2> points);

Map read_map(LevelLoad& load, const Node& root);

}  // namespace strata::detail::tiled
