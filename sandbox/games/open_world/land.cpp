#include "games/open_world/land.hpp"

#include <strata/portable_math.hpp>
#include <strata/random.hpp>

#include <glm/common.hpp>

#include <algorithm>
#include <optional>

using namespace strata;

namespace sandbox::wilds {
namespace {

// The heights at which the grounds begin.
constexpr double shallows = -0.3, beach = -0.2, meadow = -0.13, upland = 0.24, crags = 0.33;

Random dice_at(glm::ivec2 place, std::uint64_t seed) {
    const std::uint64_t column = Random(seed + static_cast<std::uint32_t>(place.x)).next();
    return Random(column + static_cast<std::uint32_t>(place.y));
}

// From -1 to 1, with about one bump to a unit.
double value_noise(Vec2 point, std::uint64_t seed) {
    const Vec2 corner = glm::floor(point), into = point - corner;
    const Vec2 share = into * into * (3.0 - 2.0 * into);
    const auto row = [&](int down) {
        const glm::ivec2 left = glm::ivec2(corner) + glm::ivec2{0, down};
        return portable::lerp(dice_at(left, seed).uniform(-1, 1),
                              dice_at(left + glm::ivec2{1, 0}, seed).uniform(-1, 1), share.x);
    };
    return portable::lerp(row(0), row(1), share.y);
}

// Each octave is turned against the last, which hides their grids.
double fractal_noise(Vec2 point, std::uint64_t seed) {
    Random seeds(seed);
    double sum = 0;
    for (const double weight : {0.55, 0.27, 0.13, 0.05}) {
        point = Vec2{1.6 * point.x - 1.2 * point.y, 1.2 * point.x + 1.6 * point.y};
        sum += weight * value_noise(point, seeds.next());
    }
    return sum;
}

struct Spot {
    Spot(glm::ivec2 place, std::uint64_t seed) {
        const Vec2 at = place;
        const double wildness = std::clamp(portable::length(at) / 26, 0.1, 1.0);
        const double slope = -0.02 * at.x - 0.034 * at.y;
        height = portable::lerp(slope, 0.04 + fractal_noise(at / 56.0, seed), wildness * wildness) +
                 0.04 * value_noise(at / 3.0, seed + 1);
        damp = portable::lerp(0.025 * (at.y - at.x) - 0.14, fractal_noise(at / 40.0, seed + 2), wildness);
    }

    bool has(Ground ground) const {
        switch (ground) {
        case Ground::sand: return height >= beach;
        case Ground::deep: return height < shallows;
        case Ground::grass: return height >= meadow;
        case Ground::forest: return height >= meadow + 0.04 && height < upland + 0.03 && damp > 0.08;
        case Ground::scree: return height >= upland;
        case Ground::flood: return height < beach;
        case Ground::cliff: return height >= crags;
        default: return false;
        }
    }

    // The litter has three tiles for each of water, sand, grass, forest and scree.
    Tile litter(Random& dice) const {
        const bool is_on_the_shore = std::abs(height - beach) < 0.04;
        if (has(Ground::deep) || is_on_the_shore || !dice.chance(has(Ground::grass) ? 0.12 : 0.05)) return {};
        int first = 1;
        if (has(Ground::sand)) first = has(Ground::grass) ? 7 : 4;
        if (has(Ground::forest)) first = 10;
        if (has(Ground::scree)) first = 13;
        return {static_cast<std::uint32_t>(first + dice.integer(0, 2))};
    }

    std::optional<Kind> thing(Random& dice) const {
        const double roll = dice.uniform();
        const auto among = [roll](std::initializer_list<std::pair<Kind, double>> odds) {
            double sum = 0;
            for (const auto& [kind, chance] : odds) {
                sum += chance;
                if (roll < sum) return std::optional(kind);
            }
            return std::optional<Kind>();
        };
        using enum Kind;
        if (has(Ground::scree)) return among({{boulder, 0.2}, {fir, 0.06}, {coin, 0.06}});
        if (has(Ground::forest)) return among({{height > 0.1 ? fir : oak, 0.42}, {maple, 0.1}, {coin, 0.03}});
        if (!has(Ground::grass)) return among({{palm, 0.12}, {crate, 0.04}, {coin, 0.04}});
        return among({{oak, 0.025}, {boulder, 0.015}, {crate, 0.008}, {coin, 0.025}, {sheep, 0.025}});
    }

    double height, damp;
};

}  // namespace

// A sheet has 16 sets of corners for each place in a block of four by four tiles.
Tile tile_with(Ground ground, glm::ivec2 cell, unsigned corners) {
    if (corners == 0 && ground != Ground::sand) return {};
    const int place = ground == Ground::flood ? 0 : (cell.y & 3) * 4 + (cell.x & 3);
    return {1 + 16 * static_cast<unsigned>(place) + corners};
}

unsigned corners_of(Tile tile) {
    return tile ? (tile.id - 1) % 16 : 0;
}

Survey survey_part(glm::ivec2 part, std::uint64_t seed) {
    constexpr std::size_t stride = part_tiles + 1;
    const glm::ivec2 first = part * part_tiles;
    std::vector<Spot> spots;
    for (int y = 0; y <= part_tiles; ++y) {
        for (int x = 0; x <= part_tiles; ++x) spots.emplace_back(first + glm::ivec2{x, y}, seed);
    }

    Survey survey;
    for (std::size_t at = 0; at + stride < spots.size(); ++at) {
        const glm::ivec2 cell = first + glm::ivec2{at % stride, at / stride};
        if (cell.x == first.x + part_tiles) continue;
        const auto corners = [&](Ground ground) {
            unsigned bits = 0;
            for (const std::size_t corner : {at + stride + 1, at + stride, at + 1, at})
                bits = 2 * bits + (spots[corner].has(ground) ? 1 : 0);
            return bits;
        };
        Random dice = dice_at(cell, seed + 3);
        for (std::size_t index = 0; index < ground_count; ++index) {
            const auto ground = static_cast<Ground>(index);
            survey.tiles.at(index).push_back(
                ground == Ground::litter ? spots[at].litter(dice) : tile_with(ground, cell, corners(ground)));
        }

        // Things stand in every other cell of every other row, which leaves ways between them.
        const bool is_a_plot = (cell.y & 1) == 0 && ((cell.x + cell.y / 2) & 1) == 0;
        const bool is_free = corners(Ground::flood) == 0 && corners(Ground::cliff) == 0;
        if (!is_a_plot || !is_free || portable::length(Vec2(cell)) < 4) continue;
        const Vec2 aside{dice.integer(-5, 5), dice.integer(-5, 5)};
        if (const std::optional<Kind> kind = spots[at].thing(dice))
            survey.things.push_back({*kind, (Vec2(cell) + 0.5) * tile_size + aside});
    }
    return survey;
}

}  // namespace sandbox::wilds
