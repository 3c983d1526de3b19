// The land as plain data. It follows from a seed and a place alone, so any thread may work it out.
#pragma once

#include <strata/tilemap.hpp>

#include <array>
#include <cstdint>
#include <vector>

namespace sandbox::wilds {

inline constexpr double tile_size = 16;  // pixels
inline constexpr int part_tiles = 24;    // along a side
inline constexpr double part_size = tile_size * part_tiles;

// Each part has a tilemap for each, from the bottom up. A ground covers the corners of tiles, called spots,
// and a tile shows the edge between those of its four that are covered and those that are not.
enum class Ground : std::uint8_t {
    sand,  // water where it ends
    deep,
    grass,
    forest,
    scree,
    litter,  // flowers, shells and the like: one tile for a spot
    planks,
    flood,  // not drawn: the water that no plank covers, which is solid
    cliff
};
inline constexpr std::size_t ground_count = 9;

// A tile's corners are the bits 1 (top left), 2 (top right), 4 and 8.
strata::Tile tile_with(Ground ground, glm::ivec2 cell, unsigned corners);
unsigned corners_of(strata::Tile tile);

enum class Kind : std::uint8_t { oak, maple, fir, palm, boulder, crate, coin, sheep };
inline constexpr std::array kind_names{"oak", "maple", "fir", "palm", "boulder", "crate", "coin", "sheep"};

struct Thing {
    Kind kind{};
    strata::Vec2 position{};
};

struct Survey {
    std::array<std::vector<strata::Tile>, ground_count> tiles;  // row by row
    std::vector<Thing> things;
};

// There is always a meadow at the origin, between a lake and a hill.
Survey survey_part(glm::ivec2 part, std::uint64_t seed);

}  // namespace sandbox::wilds
