// What Aseprite's own binary file says, as its docs/ase-file-specs.md describes it. No pixel is unpacked yet.
#pragma once

#include "formats/warnings.hpp"

#include <strata/color.hpp>
#include <strata/math.hpp>

#include <array>
#include <map>
#include <optional>

namespace strata::detail::aseprite {

inline constexpr std::size_t max_records = 1 << 20;  // chunks, tags and slice keys together
inline constexpr std::size_t max_group_nesting = 64;

// In the file's order.
enum class BlendMode : std::uint8_t {
    normal,
    multiply,
    screen,
    overlay,
    darken,
    lighten,
    color_dodge,
    color_burn,
    hard_light,
    soft_light,
    difference,
    exclusion,
    hue,
    saturation,
    color,
    luminosity,
    addition,
    subtract,
    divide,
};

using Palette = std::array<Color, 256>;

struct SpriteLayer {
    std::string name{};
    bool visible = true;  // with all its groups; a reference layer is not
    bool is_background = false;
    BlendMode blend = BlendMode::normal;
    std::uint8_t opacity = 255;
    std::optional<std::size_t> group{};
    int place = 0;  // what a z-index is added to
    std::optional<std::uint32_t> tileset{};
};

// Pixels or tiles, row by row.
struct PackedGrid {
    glm::ivec2 size{};
    std::string_view bytes{};
    bool is_deflated = true;
    std::size_t offset = 0;  // in the file
};

// How the numbers of a tilemap are read.
struct TileBits {
    std::size_t bytes = 4;
    std::uint32_t index = 0, flip_x = 0, flip_y = 0, transpose = 0;
};

struct Cel {
    glm::ivec2 corner{};
    std::uint8_t opacity = 255;
    int z_index = 0;
    PackedGrid grid{};  // linked cels have the same
    std::optional<TileBits> tiles{};
};

struct SpriteFrame {
    int milliseconds = 0;
    std::size_t palette = 0;
    std::map<std::size_t, Cel> cels{};  // by layer; only those that are seen
};

struct SpriteTileset {
    glm::ivec2 tile_size{};
    std::uint32_t count = 0;
    PackedGrid pixels{};  // the tiles, each below the last
};

struct SpriteTag {
    std::string name{}, data{};
    std::size_t first = 0, last = 0;
    int direction = 0;
    int repeat = 0;
};

struct SpriteSliceKey {
    std::size_t frame = 0;
    glm::ivec2 corner{}, size{};
    glm::ivec2 center_corner{}, center_size{};  // empty if it is no nine-patch
    std::optional<glm::ivec2> pivot{};
};

struct SpriteSlice {
    std::string name{}, data{};
    std::vector<SpriteSliceKey> keys{};
};

struct Sprite {
    std::string name{};  // the file's path, for errors
    glm::ivec2 size{};
    std::size_t pixel_bytes = 4;  // 1 is an index, and 2 is grey with alpha
    std::uint8_t clear_index = 0;
    bool composes_groups = false;  // each is painted by itself, and then blended as a whole
    std::vector<Palette> palettes{};
    std::vector<SpriteLayer> layers{};
    std::map<std::uint32_t, SpriteTileset> tilesets{};
    std::vector<SpriteFrame> frames{};  // at least one
    std::vector<SpriteTag> tags{};
    std::vector<SpriteSlice> slices{};
};

enum class Frames : std::uint8_t { first, all };

// The sprite points into `bytes`. Throws `bad_file` with the byte, or `limit_exceeded`.
Sprite read_sprite(std::string_view bytes, const std::filesystem::path& path, Frames frames,
                   Warnings& warnings);

}  // namespace strata::detail::aseprite
