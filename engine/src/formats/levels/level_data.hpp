// A level that has been read and decoded, whichever its editor. It holds no handle, so any thread may make it
// or drop it. Its functions run on the game's thread, when it is placed. Positions are the editor's.
#pragma once

#include "formats/levels/cell_chunks.hpp"
#include "formats/levels/level_load.hpp"
#include "formats/levels/moved_files.hpp"
#include "formats/levels/object_fit.hpp"

namespace strata::detail {

class LevelBuilder;

inline constexpr const char* color_layer_name = "level.color";

// A TileDef, with its pictures apart and without its types.
struct TileArt {
    TileDef def{};
    PictureRef picture{};
    std::vector<PictureRef> frames{};  // one for each of the definition's
};

// A tile whose shapes may collide as the game's types.
struct DescribedTile : TileArt {
    TileInfo info{};
};

// What becomes a Tileset.
struct TileTable {
    std::string name{};
    std::vector<std::uint32_t> ids{};
    std::vector<TileArt> tiles{};
    std::vector<const DescribedTile*> described{};  // one for each, or none at all
    LevelTiles info{};
    std::vector<Kept> owners{};  // of those
};

// Each of these three has a key, by which a stream knows it from one visit to the next.

struct TilemapData {
    Vec2 position{};  // of the grid's (0,0)
    std::shared_ptr<const TileTable> table{};
    TileGrid grid{};
    TileOrder order = TileOrder::right_down;
    CellChunks cells{};
    bool is_solid = false;  // in every tile
    std::function<void(Instance)> dress{};
    std::string key{};
};

// A picture that does not collide.
struct SceneryData {
    Vec2 position{};  // of its top-left corner
    Vec2 size{};
    PictureRef picture{};
    std::function<void(Instance)> dress{};
    std::string key{};
};

// Where an object lies in its editor, and how it looks there.
struct ObjectPlacement : ObjectBox {
    PictureRef picture{};
    std::optional<Shape> shape = Shape();  // nothing if it does not collide
};

struct ObjectData {
    ObjectPlacement placement{};
    LevelObject about{};
    // Calls LevelBuilder::add_object, and adds what is particular to the editor.
    std::function<Instance(LevelBuilder&, const ObjectData&)> spawn{};
    std::string key{};
};

struct LayerData {
    LayerDef def{};
    Vec2 parallax_origin{};  // where the camera is while it lines up with the others
    std::string class_name{};
    Properties properties{};
    bool is_for_tiles = false;
    // Back to front.
    std::vector<TilemapData> tilemaps{};
    std::vector<SceneryData> scenery{};
    std::vector<ObjectData> objects{};
};

// A bounded piece of the work of placing a level.
struct LevelStep {
    enum Kind : std::uint8_t { layer, band, scenery, object, hook };

    Kind kind = layer;
    std::uint32_t of_layer = 0;
    std::uint32_t index = 0;
    std::uint32_t of_band = 0;
};

struct LevelData {
    // A format's reader gives these.
    LayoutDef def{};
    bool has_background = false;  // that its file states
    Rect bounds{};
    Properties properties{};
    std::vector<LayerData> layers{};
    bool blames_layers = false;                       // for the errors of placing, as they are bad values
    std::function<void(LevelBuilder&)> check{};       // the limits that depend on the game's types
    std::function<void(LevelBuilder&)> make_clips{};  // all that its objects may play

    // `read_level` adds the rest.
    std::string name{};
    std::string name_in_file{};  // as LevelOptions::level picks it from `tally.path()`
    ReadOptions options{};
    std::vector<LevelStep> steps{};  // those of hooks come last
    std::size_t object_count = 0;
    LevelTally tally{};
    Warnings warnings{};
    std::vector<std::filesystem::path> files{};
    std::vector<MovedFile> moved{};
    std::vector<PictureRef> pictures{};
    std::vector<Kept> kept{};  // what it shares with other parts

    std::size_t step_count(bool with_hooks) const { return steps.size() - (with_hooks ? 0 : object_count); }
};

}  // namespace strata::detail
