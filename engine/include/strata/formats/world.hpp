/// @file
/// Many levels that lie side by side: LDtk's worlds and Tiled's .world files.
#pragma once

#include <strata/formats/level.hpp>

namespace STRATA_ONE_PER_PROGRAM strata {

/// Where one level lies from another. North is up on the screen.
enum class NeighbourDirection : std::uint8_t {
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
struct LevelNeighbour {
    std::string name{};              ///< As LevelInfo::name.
    std::size_t index = 0;           ///< Its place among the `level_infos`.
    NeighbourDirection direction{};  ///< In which it lies.

    bool operator==(const LevelNeighbour&) const = default;
};

/// What a world says about one of its levels.
struct LevelInfo {
    std::string name{};                        ///< For LevelOptions::level.
    std::string world{};                       ///< Empty unless an LDtk project has several.
    Rect bounds{};                             ///< In the world's pixels.
    int depth = 0;                             ///< Its storey in an LDtk world.
    std::vector<LevelNeighbour> neighbours{};  ///< Of its own world, in the file's order.
    std::filesystem::path file{};              ///< The one that holds its layers. It may not exist.
    Vec2 offset{};  ///< Where its own (0,0) lies in the world: the corner of its bounds, unless it is
                    ///< infinite.
};

/// The levels of an LDtk project, a Tiled world (.world) or a lone Tiled map, in the order of `level_names`.
/// It loads none of them. Throws `not_found`, `bad_file` or `limit_exceeded`, as load_level does.
std::vector<LevelInfo> level_infos(const std::filesystem::path& path);

}  // namespace STRATA_ONE_PER_PROGRAM strata
