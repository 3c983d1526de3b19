// A map whose tiles are too small to tell apart, as images of about one texel to a pixel.
//
// A texel is the mean of all the cells that it covers. A page reads its tiles when it comes into view, and
// afterwards costs only what is edited or animated.
#pragma once

#include "tilemap/tile_averages.hpp"

#include <glm/common.hpp>

#include <map>
#include <optional>

namespace strata::detail {

class TileOverview {
public:
    using Map = FarTiles;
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

        Texels with(const Texels& other) const {
            return {glm::min(first, other.first), glm::max(end, other.end)};
        }
    };
    // What one kind of animated tile adds to a texel.
    struct AnimatedShare {
        std::uint32_t texel;
        TileAverages::Paint paint;
        float share;
    };
    struct Page {
        Page() { dirty.fill(~std::uint64_t{0}); }

        Image image{};  // null while it is empty
        std::vector<Color> pixels{};
        std::vector<AnimatedShare> animated{};  // those of one texel are together
        std::vector<TileColors::Mean> still{};  // the rest of those texels
        std::optional<std::vector<glm::ivec2>> large_cells{};
        std::array<std::uint64_t, side> dirty{};  // a bit for each texel
        std::uint64_t phase = 0;
        std::uint64_t seen = 0;
    };
    using Pair = std::pair<int, int>;
    struct Level {
        glm::ivec2 doublings{};
        Vec2 texel{};
        std::map<Pair, Page> pages{};  // by row and column
    };

    void update(const Map& map, const Level& level, glm::ivec2 place, Page& page);
    Texels refresh_dirty(const Map& map, const Level& level, glm::ivec2 place, Page& page);
    void refresh(const Map& map, const Level& level, glm::ivec2 place, Page& page, const Texels& block);
    Texels animate(Page& page) const;
    void list_large(const Map& map, const Rect& area, Page& page);

    TileColors colors_;
    TileAverages averages_;
    std::map<Pair, Level> levels_;  // by doublings
    std::uint64_t phase_ = 0;       // rises when an animated tile changes colour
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
