/// @file
/// Levels made in Tiled and LDtk.
#pragma once

#include <strata/detail/visibility.hpp>
#include <strata/filter.hpp>
#include <strata/formats/properties.hpp>
#include <strata/image_def.hpp>
#include <strata/instance.hpp>
#include <strata/layer.hpp>
#include <strata/layout.hpp>
#include <strata/loading.hpp>
#include <strata/object_type.hpp>

#include <concepts>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace STRATA_ONE_PER_PROGRAM strata {

/// What an object was in its editor. LDtk has only entities.
enum class LevelObjectKind : std::uint8_t {
    rectangle,
    ellipse,
    capsule,
    point,
    polygon,
    polyline,
    tile,
    text,
    entity
};

/// What Tiled says about one of the shapes that are drawn on a tile.
struct TileShapeInfo {
    std::string name{};  ///< It may be empty.
    std::string
        class_name{};         ///< It names the type that the shape collides as, if the game has defined that.
    Properties properties{};  ///< With those of its class.
    Rect bounds{};            ///< In pixels from the top-left corner of the tile's image.

    /// Lists it for saving. See Archive.
    void fields(Archive& archive);
};

/// The component on each imported object.
struct LevelObject {
    std::string name{};        ///< As the editor has it. It may be empty, and may repeat.
    std::string class_name{};  ///< It names the instance's type, if the game has defined that.
    std::string id{};          ///< Tiled's number in decimal, or LDtk's IID.
    LevelObjectKind kind = LevelObjectKind::rectangle;  ///< What it was in the editor.
    Properties properties{};                            ///< With those of its template, tile and class.
    std::vector<Vec2> points{};  ///< Of a polygon or polyline, in its layer, where they were at loading.
    std::vector<TileShapeInfo> shapes{};  ///< Of a tile object: those of its tile.

    /// Lists it for saving. See Archive.
    void fields(Archive& archive);
};

/// What an editor says about one kind of tile.
struct TileInfo {
    std::string class_name{};  ///< Tiled's class, or what LDtk calls it.
    Properties properties{};   ///< Its custom values.
    /// One for each of TileDef::shapes, in that order, and then the points, which do not collide.
    std::vector<TileShapeInfo> shapes{};

    /// Lists it for saving. See Archive.
    void fields(Archive& archive);
};

/// The component on each imported tilemap.
struct LevelTiles {
    /// By Tile::id. The layers of a level may share it.
    std::shared_ptr<const std::unordered_map<std::uint32_t, TileInfo>> by_id{};

    /// Empty for a tile about which nothing is said.
    const TileInfo& info(std::uint32_t id) const;
    /// Lists it for saving. See Archive.
    void fields(Archive& archive);
};

/// One imported layer.
struct LevelLayer {
    Layer layer{};                     ///< The layer that it became.
    std::string class_name{};          ///< Tiled's class, or what LDtk calls it.
    Properties properties{};           ///< With those of the groups that it was in.
    std::vector<Instance> tilemaps{};  ///< Back to front. Each has a Tilemap and LevelTiles.
};

struct Level;

/// Holds a `void(Instance, const LevelObject&, const Level&)`, or a function without the last parameter.
class ObjectHook {
public:
    /// One that is empty.
    ObjectHook() = default;
    ObjectHook(std::nullptr_t) {}
    /// Copies `fn`.
    template <std::invocable<Instance, const LevelObject&> Fn> ObjectHook(Fn fn) {
        if (std::function<void(Instance, const LevelObject&)> held = std::move(fn)) {
            call_ = [held](Instance instance, const LevelObject& object, const Level&) {
                held(instance, object);
            };
        }
    }
    template <class Fn>
        requires(!std::same_as<Fn, ObjectHook> && !std::invocable<Fn, Instance, const LevelObject&> &&
                 std::invocable<Fn, Instance, const LevelObject&, const Level&>)
    ObjectHook(Fn fn) : call_(std::move(fn)) {}

    /// Whether it holds a function.
    explicit operator bool() const { return call_ != nullptr; }
    /// Calls it.
    void operator()(Instance instance, const LevelObject& object, const Level& level) const {
        call_(instance, object, level);
    }

private:
    std::function<void(Instance, const LevelObject&, const Level&)> call_;
};

/// Options for load_level.
struct LevelOptions {
    std::string level{};  ///< One of `level_names`. Empty: the first.
    /// The tile layers that get `Solid`, and in which every tile collides. A tile with shapes of its own
    /// collides by those, in any layer.
    std::vector<std::string> solid_layers{};
    std::vector<int> solid_values{};  ///< The IntGrid values that collide. Layers that have one get `Solid`.
    /// What tilemaps are spawned as, which gives them its families. Null: a type named "level.tilemap".
    ObjectType tilemap_type{};
    ImageDef image_def{};  ///< For every image that is read.
    bool parallax = true;  ///< False: every layer scrolls with the world, as in an exported picture.
    /// The .tiled-project file, or the types exported from it, that holds the defaults of a Tiled map's
    /// classes. Empty: the project is looked for in the map's folder and those above it.
    std::filesystem::path tiled_project{};
    /// Runs for each object, back to front, once the whole level stands. It may change or destroy it.
    ObjectHook on_object{};
    /// Is given the path of each picture or other file that the level refers to and that does not exist. It
    /// returns where the file is now, or an empty path. Saves remember its answers.
    std::function<std::filesystem::path(const std::filesystem::path&)> redirect{};
    /// The objects that keep the size of their type or their picture, rather than filling the editor's box.
    /// They stand on the middle of the box's bottom edge, or in LDtk on the entity's pivot.
    std::optional<Filter> own_size{};
    /// Chooses the type that a tile's shape collides as, or null for its tilemap or tile object itself.
    /// Unset: the type that the shape's class names, if there is one. See TileCollider::type. A tile that has
    /// no shape but a class or properties is asked about too, with its cell as a shape of that class.
    std::function<ObjectType(const TileInfo& tile, const TileShapeInfo& shape)> shape_type{};
    /// Where the level's (0,0) goes, in pixels. Its bounds, points and point properties move along.
    Vec2 offset{};
    /// Whether a level that shares its layout has its background colour behind it, on a layer "level.color".
    bool background = true;
};

namespace detail {
class ObjectFinder;
}

/// What load_level made. It is plain data: the layout does not need it.
struct Level {
    Layout layout{};                      ///< The layout that it is in.
    Rect bounds{};                        ///< In the editor's pixels. The camera is not kept within them.
    Properties properties{};              ///< Those of the map or level.
    std::vector<LevelLayer> layers{};     ///< Back to front.
    ObjectType tilemap_type{};            ///< What its tilemaps are, for filters.
    std::vector<Instance> objects{};      ///< Back to front, as the hooks left them.
    std::vector<std::string> warnings{};  ///< What could not be honoured. They are logged too.
    std::vector<std::filesystem::path> files{};  ///< Every file that was read, images included.
    std::string name{};                          ///< As `level_names` has it.
    std::uint64_t placement =
        0;  ///< Tells apart the levels of one layout, from 1. Zero unless it can be unloaded.
    std::weak_ptr<detail::ObjectFinder> finder{};  ///< The engine's own, for the hooks of a stream.

    /// The backmost layer of a name. Throws `not_found`.
    const LevelLayer& layer(std::string_view name) const;
    /// The backmost tilemap of that layer. Throws `not_found`.
    Instance tilemap(std::string_view layer_name) const;
    /// The backmost living object of a name, or the one with an id. They walk the list and throw `not_found`.
    Instance object(std::string_view name) const;
    Instance object(const ObjectRef& reference) const;
    /// The same, but null if there is none.
    Instance find_object(std::string_view name) const;
    Instance find_object(const ObjectRef& reference) const;

    /// Gathers the tilemaps and objects of some layers on the frontmost of them, and returns that. It is
    /// y-sorted by the bottoms of its instances, and its tilemaps are sorted row by row. Each instance takes
    /// over its layer's opacity and visibility. Throws `not_found`, or `invalid_argument` for no layers and
    /// for layers that scroll differently.
    Layer y_sort(const std::vector<std::string>& layer_names) const;
};

/// Adds a layout made from a Tiled map (.tmx, .tmj, .json), or from one level of a Tiled world (.world) or
/// an LDtk project (.ldtk, .json).
///
/// It registers its components for saving, so an engine that has loaded a level can restore a snapshot of it.
/// Throws `not_found`, `bad_file` or `limit_exceeded` with the file, the place and the cause, or whatever the
/// hook throws. No layout is left behind then.
Level load_level(Engine& engine, const std::filesystem::path& path, const LevelOptions& options = {});

/// The same in the background. Its layout is built over some ticks, and is no part of a save until it is
/// whole.
Loaded<Level> load_level(const Loading& loading, const std::filesystem::path& path,
                         const LevelOptions& options = {});

/// The levels in a file, in its order. A Tiled map has one, named after the file. Throws as load_level does.
std::vector<std::string> level_names(const std::filesystem::path& path);

}  // namespace STRATA_ONE_PER_PROGRAM strata
