#include "tilemap/tile_overview.hpp"

#include "api/drawing_aids.hpp"
#include "geometry/tile_cells.hpp"
#include "geometry/vector.hpp"

#include <glm/common.hpp>

namespace strata::detail {
namespace {

constexpr std::size_t page_texels = std::size_t{TileOverview::side} * TileOverview::side;

std::size_t texel_index(glm::ivec2 at) {
    return static_cast<std::size_t>(at.y) * TileOverview::side + static_cast<std::size_t>(at.x);
}

glm::ivec2 floor_within_int(Vec2 point) {
    return glm::floor(lower(Vec2(1e9), upper(Vec2(-1e9), point)));
}

// Where one of four samples lies along a texel of 2^doublings units. They are in different quarters, and also
// in different places of a pattern that repeats every two or four cells.
double sample_offset(int quarter, int doublings) {
    const double units = std::ldexp(1.0, doublings);
    return std::floor(quarter * units / 4) + (doublings < 3 ? 0 : doublings == 3 ? quarter % 2 : quarter);
}

}  // namespace

bool TileOverview::suits(const Map& map, Vec2 scale) {
    constexpr std::size_t few_tiles = 16'384;
    if (map.chunks.count(TileChunks::filled) <= few_tiles) return false;
    const Vec2 pixels = map.grid.cell_size * scale;
    const double area = pixels.x * pixels.y;
    // A map of tiny cells is exact for as long as it is not much reduced.
    return area < 0.99 || (area < 6 && std::min(scale.x, scale.y) < 0.5);
}

void TileOverview::look(const Map& map, const Rect& region, Vec2 scale, double seconds) {
    pass();
    const TileColors::Changes changes = colors_.advance(seconds, map.grid);
    if (changes.still) levels_.clear();
    if (changes.animated) ++phase_;
    seconds_ = seconds;

    // The first level at which a texel is no smaller than a pixel. Diamonds and hexagons lie half a cell
    // apart.
    const Vec2 unit = map.grid.cell_size * (map.grid.orientation == TileOrientation::orthogonal ? 1 : 0.5);
    constexpr int most_doublings = 32;
    glm::ivec2 doublings{0};
    Vec2 texel = unit;
    for (int axis = 0; axis < 2; ++axis) {
        for (; texel[axis] * scale[axis] < 1 && doublings[axis] < most_doublings; ++doublings[axis])
            texel[axis] *= 2;
    }
    Level& level =
        levels_.try_emplace({doublings.x, doublings.y}, Level{doublings, unit, texel}).first->second;

    const bool has_large = map.overhang != map.reach.overhang();
    const Rect wanted =
        has_large ? Rect{region.min - map.overhang.max, region.max - map.overhang.min} : region;
    const Vec2 size = texel * double{side};
    const glm::ivec2 first = floor_within_int(upper(wanted.min, map.bounds.min) / size);
    const glm::ivec2 last = floor_within_int(lower(wanted.max, map.bounds.max) / size);
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) {
            Page& page = level.pages[{y, x}];
            page.seen = views_;
            const Rect area{Vec2(x, y) * size, Vec2(x + 1, y + 1) * size};
            if (area.overlaps(region)) {
                update(map, level, {x, y}, page);
                if (page.image) patches_.push_back({&page.image, area});
            }
            if (has_large) list_large(map, area, page);
        }
    }
}

bool TileOverview::pass() {
    constexpr std::uint64_t views_kept = 32;
    ++views_;
    patches_.clear();
    large_cells_.clear();
    for (auto& [doublings, level] : levels_)
        std::erase_if(level.pages,
                      [&](const auto& entry) { return entry.second.seen + views_kept < views_; });
    std::erase_if(levels_, [](const auto& entry) { return entry.second.pages.empty(); });
    return !levels_.empty();
}

void TileOverview::touch(const Rect& cell, const Rect& overhang) {
    const Rect reach{cell.min + overhang.min, cell.max + overhang.max};
    for (auto& [doublings, level] : levels_) {
        const glm::ivec2 first = floor_within_int(reach.min / (level.texel * double{side}));
        const glm::ivec2 last = floor_within_int(reach.max / (level.texel * double{side}));
        for (int y = first.y; y <= last.y; ++y) {
            for (int x = first.x; x <= last.x; ++x) {
                const auto found = level.pages.find({y, x});
                if (found == level.pages.end()) continue;
                Page& page = found->second;
                const Vec2 corner = Vec2(x, y) * double{side};
                const glm::ivec2 from =
                    glm::clamp(floor_within_int(reach.min / level.texel - corner), 0, side);
                const glm::ivec2 to =
                    glm::clamp(floor_within_int(reach.max / level.texel - corner) + 1, 0, side);
                page.dirty = {glm::min(page.dirty.first, from), glm::max(page.dirty.end, to)};
                page.large_cells.reset();
            }
        }
    }
}

void TileOverview::update(const Map& map, const Level& level, glm::ivec2 place, Page& page) {
    Texels changed = page.dirty;
    if (changed.first.x < changed.end.x) resample(map, level, place, page);
    page.dirty = {};
    if (std::exchange(page.phase, phase_) != phase_) {
        for (const AnimatedTexel& texel : page.animated) {
            page.pixels[texel_index(texel.at)] = color_of(texel.samples);
            changed = {glm::min(changed.first, texel.at), glm::max(changed.end, texel.at + 1)};
        }
    }
    if (page.pixels.empty() || changed.first.y >= changed.end.y || colors_.engine() == nullptr) return;
    if (!page.image) page.image = make_cache_image(*colors_.engine(), {side, side});
    const std::size_t first = texel_index({0, changed.first.y});
    page.image.set_pixels({0, changed.first.y}, {side, changed.end.y - changed.first.y},
                          std::span(page.pixels).subspan(first, texel_index({0, changed.end.y}) - first));
}

void TileOverview::resample(const Map& map, const Level& level, glm::ivec2 place, Page& page) {
    const Texels dirty = page.dirty;
    std::erase_if(page.animated, [&](const AnimatedTexel& texel) {
        return glm::clamp(texel.at, dirty.first, dirty.end - 1) == texel.at;
    });
    // Off the middle of a unit, through which the sides of diamonds run.
    constexpr Vec2 within_unit{0.45, 0.35};
    constexpr std::array rows{1, 3, 0, 2};
    std::array<Vec2, 4> offsets{};
    for (std::size_t at = 0; at < offsets.size(); ++at) {
        const Vec2 units{sample_offset(static_cast<int>(at), level.doublings.x),
                         sample_offset(rows[at], level.doublings.y)};
        offsets[at] = (units + within_unit) * level.unit;
    }

    for (int y = dirty.first.y; y < dirty.end.y; ++y) {
        for (int x = dirty.first.x; x < dirty.end.x; ++x) {
            const Vec2 corner = (Vec2(place) * double{side} + Vec2(x, y)) * level.texel;
            Samples samples{};
            for (std::size_t at = 0; at < samples.size(); ++at)
                samples[at] =
                    at > 0 && offsets[at] == offsets[0] ? samples[0] : sample(map, corner + offsets[at]);
            if (page.pixels.empty()) {
                if (samples == Samples{}) continue;
                page.pixels.resize(page_texels, {0, 0, 0, 0});
            }
            page.pixels[texel_index({x, y})] = color_of(samples);
            if (std::ranges::any_of(samples,
                                    [&](std::uint32_t each) { return colors_[each / 2].is_animated; }))
                page.animated.push_back({{x, y}, samples});
        }
    }
}

// Each cell belongs to the page that has its middle.
void TileOverview::list_large(const Map& map, const Rect& area, Page& page) {
    if (!page.large_cells) {
        std::vector<glm::ivec2>& cells = page.large_cells.emplace();
        map.reach.each_large(cells_near(map.grid, area), [&](glm::ivec2 cell, PackedTile tile) {
            if (!colors_[colors_.index_of(unpack(tile).id, map.tileset, map.grid)].is_large)
                return Visit::next;
            const Vec2 middle = cell_box(map.grid, cell).center();
            if (middle.x >= area.min.x && middle.y >= area.min.y && middle.x < area.max.x &&
                middle.y < area.max.y)
                cells.push_back(cell);
            return Visit::next;
        });
    }
    // More than one to a texel would only hide each other.
    const std::size_t step = page.large_cells->size() / (page_texels + 1) + 1;
    for (std::size_t at = 0; at < page.large_cells->size(); at += step)
        large_cells_.push_back((*page.large_cells)[at]);
}

// The tile of the point's own cell, or else the last of those that reach over it.
std::uint32_t TileOverview::sample(const Map& map, Vec2 point) {
    if (const PackedTile own = map.chunks.get(cell_under(map.grid, point))) {
        const TileColors::Index index = colors_.index_of(unpack(own).id, map.tileset, map.grid);
        if (!colors_[index].is_large) return index * 2;
    }
    std::uint32_t found = 0;
    const Rect& overhang = map.reach.overhang();
    if (overhang == Rect{} || !map.bounds.contains(point)) return found;
    const TileRange near = cells_near(map.grid, {point - overhang.max, point - overhang.min});
    map.chunks.each(TileChunks::filled, near, [&](glm::ivec2 cell, PackedTile bits) {
        const Tile tile = unpack(bits);
        const TileColors::Index index = colors_.index_of(tile.id, map.tileset, map.grid);
        const TileKind& kind = *colors_[index].kind;
        const Rect box = cell_box(map.grid, cell);
        if (!colors_[index].is_large && !box.contains(point) &&
            kind.place(kind.picture_at(seconds_), tile, box).contains(point))
            found = index * 2 + 1;
        return Visit::next;
    });
    return found;
}

Color TileOverview::color_of(const Samples& samples) const {
    TileColors::Mean sum{};
    for (const std::uint32_t each : samples)
        sum += each % 2 == 0 ? colors_[each / 2].in_cell : colors_[each / 2].in_picture;
    if (sum.a <= 0) return {0, 0, 0, 0};
    const auto channel = [](float share) {
        return static_cast<std::uint8_t>((static_cast<int>(share * 510) + 1) / 2);
    };
    return {channel(sum.r / sum.a), channel(sum.g / sum.a), channel(sum.b / sum.a), channel(sum.a / 4)};
}

}  // namespace strata::detail
