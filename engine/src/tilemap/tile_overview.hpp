// A map whose tiles are too small to tell apart, as images of about one texel to a pixel.
//
// A texel is the mean of four samples of the map, however many cells it covers. So the pages in view cost
// what the screen can show even when they are first made, and afterwards only what is edited or animated.
#pragma once

#include "tilemap/tile_colors.hpp"
#include "tilemap/tile_reach.hpp"

#include <map>
#include <optional>

namespace strata::detail {

class TileOverview {
public:
    struct Map {
        const TileGrid& grid;
        const TilesetData& tileset;
        const TileChunks& chunks;
        const TileReach& reach;
        Rect bounds;    // of its pictures
        Rect overhang;  // how far they reach out of their cells
    };
    // A page in view. It lasts until the next `look`.
    struct Patch {
        const Image* image;
        Rect area;
    };

    // A page's texels each way.
    static constexpr int side = 64;

    // Whether tiles drawn one by one would be many, and no better, at this many pixels to a unit.
    static bool suits(const Map& map, Vec2 scale);

    // Brings what is in a region up to date, and lists it.
    void look(const Map& map, const Rect& region, Vec2 scale, double seconds);
    std::span<const Patch> patches() const { return patches_; }
    // The tiles that are too large for the pages, and are to be drawn over them. In no order.
    std::span<const glm::ivec2> large_cells() const { return large_cells_; }
    // Counts a view that is drawn without it. False once it has nothing left that is worth keeping.
    bool pass();

    // Notes that the tile in a cell's box has changed.
    void touch(const Rect& cell, const Rect& overhang);

private:
    // The texels from `first` up to `end`.
    struct Texels {
        glm::ivec2 first{side}, end{0};
    };
    // Each is an index of TileColors, doubled, and one more where a picture shows outside its own cell.
    using Samples = std::array<std::uint32_t, 4>;
    struct AnimatedTexel {
        glm::ivec2 at;
        Samples samples;
    };
    struct Page {
        Image image{};  // null while it is empty
        std::vector<Color> pixels{};
        std::vector<AnimatedTexel> animated{};
        std::optional<std::vector<glm::ivec2>> large_cells{};
        Texels dirty{{0, 0}, {side, side}};
        std::uint64_t phase = 0;
        std::uint64_t seen = 0;
    };
    using Pair = std::pair<int, int>;
    struct Level {
        glm::ivec2 doublings{};
        Vec2 unit{};  // a texel at no doublings
        Vec2 texel{};
        std::map<Pair, Page> pages{};  // by row and column
    };

    void update(const Map& map, const Level& level, glm::ivec2 place, Page& page);
    void resample(const Map& map, const Level& level, glm::ivec2 place, Page& page);
    void list_large(const Map& map, const Rect& area, Page& page);
    std::uint32_t sample(const Map& map, Vec2 point);
    Color color_of(const Samples& samples) const;

    TileColors colors_;
    std::map<Pair, Level> levels_;  // by doublings
    double seconds_ = 0;
    std::uint64_t phase_ = 0;  // rises when an animated tile changes colour
    std::uint64_t views_ = 0;
    std::vector<Patch> patches_;
    std::vector<glm::ivec2> large_cells_;
};

// A copy of a map starts without one.
struct OverviewSlot : std::unique_ptr<TileOverview> {
    OverviewSlot() = default;
    OverviewSlot(const OverviewSlot& /*other*/) : unique_ptr() {}
    OverviewSlot& operator=(const OverviewSlot&) = delete;
    ~OverviewSlot() = default;

    void make() { unique_ptr::operator=(std::make_unique<TileOverview>()); }
};

}  // namespace strata::detail
