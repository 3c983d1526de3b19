/// @file
/// Many levels that lie side by side: LDtk's worlds and Tiled's .world files.
#pragma once

#include <strata/formats/level.hpp>
#include <strata/stream.hpp>

namespace STRATA_ONE_PER_PROGRAM strata {

/// Where one level lies from another. North is up on the screen.
enum class NeighborDirection : std::uint8_t {
    north,
    east,
    south,
    west,
    north_east,  ///< The four diagonals share only a corner.
    south_east,
    south_west,
    north_west,
    overlapping,  ///< They share some area, at one depth.
    above,        ///< They share some area, and its depth is greater by one.
    below         ///< They share some area, and its depth is less by one.
};

/// A level that touches another.
struct LevelNeighbor {
    std::string name{};             ///< As LevelInfo::name.
    std::size_t index = 0;          ///< Its place among the `level_infos`.
    NeighborDirection direction{};  ///< In which it lies.

    bool operator==(const LevelNeighbor&) const = default;
};

/// What a world says about one of its levels.
struct LevelInfo {
    std::string name{};                      ///< For LevelOptions::level.
    std::string world{};                     ///< Empty unless an LDtk project has several.
    Rect bounds{};                           ///< In the world's pixels.
    int depth = 0;                           ///< Its storey in an LDtk world.
    std::vector<LevelNeighbor> neighbors{};  ///< Of its own world, in the file's order.
    std::filesystem::path file{};            ///< The one that holds its layers. It may not exist.
    Vec2 offset{};  ///< Where its own (0,0) lies in the world: the corner of its bounds, unless it is
                    ///< infinite.
};

/// The levels of an LDtk project, a Tiled world (.world) or a lone Tiled map, in the order of `level_names`.
/// It loads none of them. Throws `not_found`, `bad_file` or `limit_exceeded`, as load_level does.
std::vector<LevelInfo> level_infos(const std::filesystem::path& path);

/// As load_level, but into a layout that exists, at LevelOptions::offset. Levels share layers by name. If it
/// throws, whatever it and its hooks have added to the layout is taken back.
Level load_level_into(Layout layout, const std::filesystem::path& path, const LevelOptions& options = {});
/// Removes what load_level_into and its hooks spawned, with the children, but for what is Resident. It fires
/// no `on_destroyed`. The layers that levels added go too, once nothing uses them. Harmless to repeat. Throws
/// `invalid_argument` for a level that came in another way.
void unload_level(const Level& level);
/// The levels that load_level_into has placed in a layout, oldest first, also after a save was loaded. They
/// have no warnings and no files.
std::vector<Level> placed_levels(Layout layout);

/// Options for streaming an editor's world.
struct WorldOptions {
    StreamOptions stream{};  ///< When parts come and go.
    LevelOptions
        levels{};  ///< For each part. Its `offset` moves the whole world, and its `level` must be empty.
    std::string world{};  ///< Which of an LDtk project's. Empty: the first.
    /// Which storey of that. Unset: 0, or if that has no levels, the first level's.
    std::optional<int> depth{};
    /// Runs each time that a part has been made, after its objects' hooks, with its properties and warnings.
    /// What it spawns is the part's own, as what `on_object` spawns is. Once it has spawned a hero, it does
    /// not run again for that level.
    std::function<void(const Level&)> on_level{};
};

/// Names a world whose parts are the levels of a file, for `add_stream` and for loading saves. It throws as
/// `level_infos` does, or `not_found` if no level is of that world and depth. The levels are read as they
/// come near.
void define_stream(Engine& engine, std::string_view name, const std::filesystem::path& path,
                   WorldOptions options = {});

}  // namespace STRATA_ONE_PER_PROGRAM strata
