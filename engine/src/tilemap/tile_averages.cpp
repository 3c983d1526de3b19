#include "tilemap/tile_averages.hpp"

#include "geometry/tile_cells.hpp"
#include "geometry/vector.hpp"

#include <glm/common.hpp>

namespace strata::detail {

std::span<const TileAverages::Texel> TileAverages::of(const FarTiles& map, TileColors& colors,
                                                      glm::ivec2 doublings, glm::i64vec2 first,
                                                      glm::ivec2 size) {
    const glm::i64vec2 per_texel = glm::i64vec2(1) << glm::i64vec2(doublings);
    wanted_ = {first * per_texel, (first + glm::i64vec2(size)) * per_texel};
    doublings_ = doublings;
    const std::size_t texel_count = static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y);
    if (texels_.size() < texel_count) texels_.resize(texel_count);
    const std::span texels = std::span(texels_).first(texel_count);
    for (Texel& texel : texels) {
        texel.still = {};
        texel.animated.clear();
    }
    list_blocks(map);
    for (const auto& [row, column] : blocks_) {
        const glm::i64vec2 corner{column * side, row * side};
        const Units block{glm::max(corner, wanted_.first),
                          glm::min(corner + std::int64_t{side}, wanted_.end)};
        if (paint_cells(map, colors, block) && map.reach.overhang() != Rect{})
            paint_overhangs(map, colors, block);
        count(colors, block);
    }
    return texels;
}

TileAverages::Units TileAverages::units_in(const Rect& box, Vec2 unit) {
    const auto first_from = [&](Vec2 point) {
        const Vec2 exact = point / unit - within_unit;
        const glm::i64vec2 whole(exact);
        return whole + glm::i64vec2(Vec2(whole).x < exact.x, Vec2(whole).y < exact.y);
    };
    return {first_from(box.min), first_from(box.max)};
}

TileRange TileAverages::cells_reaching(const FarTiles& map, const Units& units) {
    const Vec2 unit = unit_of(map.grid);
    const Rect& overhang = map.reach.overhang();
    return cells_near(map.grid,
                      {Vec2(units.first) * unit - overhang.max, Vec2(units.end) * unit - overhang.min});
}

void TileAverages::list_blocks(const FarTiles& map) {
    constexpr int shift = std::countr_zero(unsigned{side});
    Scratch<TileRange> chunks;
    map.chunks.list_chunks(cells_reaching(map, wanted_), chunks);
    blocks_.clear();
    for (const auto& [corner, size] : chunks) {
        // Two cells at each corner, since every other row or column may be shifted.
        Rect box = cell_box(map.grid, corner);
        for (const int y : {0, 1, size.y - 2, size.y - 1}) {
            for (const int x : {0, 1, size.x - 2, size.x - 1})
                box = merged(box, cell_box(map.grid, corner + glm::ivec2{x, y}));
        }
        const Rect& overhang = map.reach.overhang();
        const Units units = units_in({box.min + overhang.min, box.max + overhang.max}, unit_of(map.grid));
        const glm::i64vec2 first = glm::max(units.first, wanted_.first),
                           end = glm::min(units.end, wanted_.end);
        if (first.x >= end.x || first.y >= end.y) continue;
        for (std::int64_t y = first.y >> shift; y <= (end.y - 1) >> shift; ++y) {
            for (std::int64_t x = first.x >> shift; x <= (end.x - 1) >> shift; ++x)
                blocks_.emplace_back(y, x);
        }
    }
    std::ranges::sort(blocks_);
    blocks_.erase(std::ranges::unique(blocks_).begin(), blocks_.end());
}

// `cell_at(x, y)` gives the cell of a unit of the block.
template <class CellAt>
bool TileAverages::paint_cells(const FarTiles& map, TileColors& colors, glm::ivec2 size,
                               const CellAt& cell_at) {
    TileChunks::Reader tiles(map.chunks);
    bool has_gaps = false;
    for (int y = 0; y < size.y; ++y) {
        auto& row = painted_[static_cast<std::size_t>(y)];
        for (int x = 0; x < size.x; ++x) {
            const std::uint32_t id = unpack(tiles.get(cell_at(x, y))).id;
            KnownTile& known = known_[id % known_.size()];
            if (known.id != id) {
                const TileColors::Index index = id == 0 ? 0 : colors.index_of(id, map.tileset, map.grid);
                known = {id, colors[index].is_large ? 0 : index * 2};
            }
            row[static_cast<std::size_t>(x)] = known.paint;
            has_gaps |= known.paint == 0;
        }
    }
    return has_gaps;
}

// A diamond or a hexagon counts as a brick of its own area. Returns whether any unit is left empty.
bool TileAverages::paint_cells(const FarTiles& map, TileColors& colors, const Units& block) {
    const glm::ivec2 size(block.end - block.first);
    if (map.grid.orientation == TileOrientation::orthogonal) {
        const glm::ivec2 first(block.first);
        return paint_cells(map, colors, size, [=](int x, int y) { return first + glm::ivec2{x, y}; });
    }
    if (map.grid.orientation == TileOrientation::isometric) {
        return paint_cells(map, colors, size, [first = block.first](int x, int y) {
            const std::int64_t sum = first.y + y - 1, column = (sum + first.x + x + 1) >> 1;
            return glm::ivec2(column, sum - column);
        });
    }
    const StaggeredRows zigzag(map.grid);
    std::array<int, side> lines{};
    for (std::int64_t unit = block.first[zigzag.along]; int& line : lines) {
        const double from_middle = static_cast<double>(unit++) + within_unit[zigzag.along] - 1;
        line =
            static_cast<int>(std::floor(from_middle * unit_of(map.grid)[zigzag.along] / zigzag.step + 0.5));
    }
    const bool are_rows = zigzag.across == 0;
    return paint_cells(map, colors, size, [&, first = block.first[zigzag.across]](int x, int y) {
        const int line = lines[static_cast<std::size_t>(are_rows ? y : x)];
        const auto place =
            static_cast<int>((first + (are_rows ? x : y) - (zigzag.is_shifted(line) ? 1 : 0)) >> 1);
        return are_rows ? glm::ivec2{place, line} : glm::ivec2{line, place};
    });
}

// An empty unit gets the last of the tiles that reach over it.
void TileAverages::paint_overhangs(const FarTiles& map, TileColors& colors, const Units& block) {
    const Vec2 unit = unit_of(map.grid);
    map.chunks.each(TileChunks::filled, cells_reaching(map, block), [&](glm::ivec2 cell, PackedTile bits) {
        const TileColors::Index index = colors.index_of(unpack(bits).id, map.tileset, map.grid);
        const TileColors::Kind& kind = colors[index];
        if (kind.is_large || !kind.overhangs) return Visit::next;
        const Rect box = cell_box(map.grid, cell);
        const Units own = units_in(box, unit);
        const Units picture =
            units_in(kind.kind->place(kind.kind->picture_at(colors.seconds()), unpack(bits), box), unit);
        const glm::i64vec2 first = glm::max(picture.first, block.first),
                           end = glm::min(picture.end, block.end);
        for (std::int64_t y = first.y; y < end.y; ++y) {
            auto& row = painted_[static_cast<std::size_t>(y - block.first.y)];
            for (std::int64_t x = first.x; x < end.x; ++x) {
                const bool is_in_box = x >= own.first.x && x < own.end.x && y >= own.first.y && y < own.end.y;
                Paint& paint = row[static_cast<std::size_t>(x - block.first.x)];
                if (!is_in_box && (paint == 0 || paint % 2 == 1)) paint = index * 2 + 1;
            }
        }
        return Visit::next;
    });
}

void TileAverages::count(const TileColors& colors, const Units& block) {
    while (still_colors_.size() < 2 * colors.count()) {
        const auto paint = static_cast<Paint>(still_colors_.size());
        still_colors_.push_back(colors[paint / 2].is_animated ? TileColors::Mean{} : color_of(colors, paint));
        any_animated_ = any_animated_ || colors[paint / 2].is_animated;
    }
    const double per_unit = std::ldexp(1.0, -doublings_.x - doublings_.y);
    const std::int64_t columns = (wanted_.end.x - wanted_.first.x) >> doublings_.x;
    const glm::i64vec2 offset = block.first - wanted_.first;
    const glm::vec<2, std::size_t> size(block.end - block.first);
    // The part of a texel that lies in the block.
    const std::size_t wide = std::min(size.x, std::size_t{1} << std::min(doublings_.x, 30));
    const std::size_t high = std::min(size.y, std::size_t{1} << std::min(doublings_.y, 30));
    for (std::size_t top = 0; top < size.y; top += high) {
        const auto rows = std::span(painted_).subspan(top, high);
        const std::int64_t row_start =
            ((offset.y + static_cast<std::int64_t>(top)) >> doublings_.y) * columns;
        Texel* texel = &texels_[static_cast<std::size_t>(row_start + (offset.x >> doublings_.x))];
        for (std::size_t left = 0; left < size.x; left += wide, ++texel) {
            TileColors::Mean sum{};
            for (const auto& row : rows) {
                const auto paints = std::span(row).subspan(left, wide);
                TileColors::Mean in_row{};  // so that the rows need not wait for each other
                for (const Paint paint : paints) in_row += still_colors_[paint];
                sum += in_row;
                if (any_animated_) add_animated(colors, paints, per_unit, texel->animated);
            }
            texel->still += glm::dvec4(sum) * per_unit;
        }
    }
}

void TileAverages::add_animated(const TileColors& colors, std::span<const Paint> paints, double per_unit,
                                std::vector<Share>& shares) {
    for (const Paint paint : paints) {
        if (!colors[paint / 2].is_animated) continue;
        auto known = std::ranges::find(shares, paint, &Share::paint);
        if (known == shares.end()) known = shares.insert(known, {paint});
        known->share += per_unit;
    }
}

}  // namespace strata::detail
