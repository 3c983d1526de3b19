#include "tilemap/tile_overview.hpp"

#include "api/drawing_aids.hpp"
#include "geometry/tile_cells.hpp"
#include "geometry/vector.hpp"

#include <bit>

namespace strata::detail {
namespace {

constexpr std::size_t page_texels = std::size_t{TileOverview::side} * TileOverview::side;

std::size_t texel_index(glm::ivec2 at) {
    return static_cast<std::size_t>(at.y) * TileOverview::side + static_cast<std::size_t>(at.x);
}

glm::ivec2 floor_within_int(Vec2 point) {
    return glm::floor(lower(Vec2(1e9), upper(Vec2(-1e9), point)));
}

// The bits from `first` up to `end`.
std::uint64_t bit_run(int first, int end) {
    return first < end ? ~std::uint64_t{0} >> (64 - (end - first)) << first : 0;
}

Color color_of(const TileColors::Mean& mean) {
    if (mean.a <= 0) return {0, 0, 0, 0};
    const auto channel = [](float share) {
        return static_cast<std::uint8_t>(std::min(255, (static_cast<int>(share * 510) + 1) / 2));
    };
    return {channel(mean.r / mean.a), channel(mean.g / mean.a), channel(mean.b / mean.a), channel(mean.a)};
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
    if (changes.still) {
        levels_.clear();
        averages_.forget_colors();
    }
    if (changes.animated) ++phase_;

    // The first level at which a texel is no smaller than a pixel.
    constexpr int most_doublings = 32;
    glm::ivec2 doublings{0};
    Vec2 texel = unit_of(map.grid);
    for (int axis = 0; axis < 2; ++axis) {
        for (; texel[axis] * scale[axis] < 1 && doublings[axis] < most_doublings; ++doublings[axis])
            texel[axis] *= 2;
    }
    Level& level = levels_.try_emplace({doublings.x, doublings.y}, Level{doublings, texel}).first->second;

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
                for (int row = from.y; row < to.y; ++row)
                    page.dirty[static_cast<std::size_t>(row)] |= bit_run(from.x, to.x);
                page.large_cells.reset();
            }
        }
    }
}

void TileOverview::update(const Map& map, const Level& level, glm::ivec2 place, Page& page) {
    Texels changed = refresh_dirty(map, level, place, page);
    if (std::exchange(page.phase, phase_) != phase_) changed = changed.with(animate(page));
    if (page.pixels.empty() || changed.first.y >= changed.end.y || colors_.engine() == nullptr) return;
    if (!page.image) page.image = make_cache_image(*colors_.engine(), {side, side});
    const std::size_t first = texel_index({0, changed.first.y});
    page.image.set_pixels({0, changed.first.y}, {side, changed.end.y - changed.first.y},
                          std::span(page.pixels).subspan(first, texel_index({0, changed.end.y}) - first));
}

// Returns the box around them.
TileOverview::Texels TileOverview::refresh_dirty(const Map& map, const Level& level, glm::ivec2 place,
                                                 Page& page) {
    Texels changed;
    if (page.dirty == decltype(page.dirty){}) return changed;
    std::erase_if(page.animated, [&](const AnimatedShare& each) {
        return (page.dirty[each.texel / side] >> each.texel % side & 1) != 0;
    });
    const auto mask_of = [&](int row) { return page.dirty[static_cast<std::size_t>(row)]; };
    for (int top = 0, bottom = 0; top < side; top = bottom) {
        while (bottom < side && mask_of(bottom) == mask_of(top)) ++bottom;
        for (std::uint64_t mask = mask_of(top); mask != 0;) {
            const int left = std::countr_zero(mask), right = left + std::countr_one(mask >> left);
            const Texels block{{left, top}, {right, bottom}};
            refresh(map, level, place, page, block);
            changed = changed.with(block);
            mask &= ~bit_run(left, right);
        }
    }
    page.dirty = {};
    return changed;
}

void TileOverview::refresh(const Map& map, const Level& level, glm::ivec2 place, Page& page,
                           const Texels& block) {
    const glm::i64vec2 first = glm::i64vec2(place) * std::int64_t{side} + glm::i64vec2(block.first);
    auto texel = averages_.of(map, colors_, level.doublings, first, block.end - block.first).begin();
    for (int y = block.first.y; y < block.end.y; ++y) {
        for (int x = block.first.x; x < block.end.x; ++x, ++texel) {
            if (page.pixels.empty()) {
                if (texel->still.a <= 0 && texel->animated.empty()) continue;
                page.pixels.resize(page_texels, {0, 0, 0, 0});
            }
            const std::size_t index = texel_index({x, y});
            TileColors::Mean mean(texel->still);
            if (!texel->animated.empty()) {
                page.still.resize(page_texels);
                page.still[index] = mean;
            }
            for (const auto& [paint, share] : texel->animated) {
                page.animated.push_back(
                    {static_cast<std::uint32_t>(index), paint, static_cast<float>(share)});
                mean += TileAverages::color_of(colors_, paint) * static_cast<float>(share);
            }
            page.pixels[index] = color_of(mean);
        }
    }
}

// Returns the box around the animated texels.
TileOverview::Texels TileOverview::animate(Page& page) const {
    Texels changed;
    for (auto each = page.animated.begin(); each != page.animated.end();) {
        const std::uint32_t texel = each->texel;
        TileColors::Mean mean = page.still[texel];
        for (; each != page.animated.end() && each->texel == texel; ++each)
            mean += TileAverages::color_of(colors_, each->paint) * each->share;
        page.pixels[texel] = color_of(mean);
        const glm::ivec2 at(texel % side, texel / side);
        changed = changed.with({at, at + 1});
    }
    return changed;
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

}  // namespace strata::detail
