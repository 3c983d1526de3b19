// Dresses the ground by the classes of its tiles. Each tuft, pebble and sprig of leaves is an instance.
#include "games/platformer/effects.hpp"
#include "games/platformer/world.hpp"

#include <algorithm>
#include <cmath>

namespace sandbox::fox {
namespace {

constexpr double tile_size = 16;

class Gardener {
public:
    explicit Gardener(const Level& level)
        : layout_(level.layout), assets_(assets_of(layout_)), trees_(add_bed("Trees")),
          behind_(add_bed("Undergrowth")), buried_(add_bed("Buried")), turf_(add_bed("Turf")) {
        trees_.move_below(layout_.layer("Walls"));
        behind_.move_below(layout_.layer("Ground"));
        buried_.move_above(layout_.layer("Ground"));
        turf_.move_above(buried_);
    }

    void dress(Vec2 corner, const TileInfo& tile) {
        corner_ = corner;
        const std::string& kind = tile.class_name;
        if (kind.ends_with("deep")) {
            bury(kind == "earth deep" ? "pebble" : "shard");
        } else if (kind.ends_with("roof")) {
            hang(kind == "rock roof" ? "stalactite" : "vine");
        } else if (kind.ends_with("top")) {
            left_ = tile.properties.get("left", 0.0);
            right_ = tile.properties.get("right", 0.0);
            if (kind == "earth top") grow_meadow();
            if (kind == "ruin top") scatter(behind_, "grass", 9, 2);
            if (kind == "rock top") grow_crystals();
        }
    }

private:
    Layer add_bed(std::string name) const {
        return layout_.add_layer(
            {.name = std::move(name), .render_cells = RenderCells::on, .collides = false});
    }

    const std::vector<ObjectType>& kinds(std::string_view group) const {
        return assets_.scenery.find(group)->second;
    }

    Instance put(Layer layer, std::string_view group, Vec2 at) {
        return layer.spawn(random_.pick(kinds(group)), glm::round(at));
    }

    Vec2 on_surface(double sunk) {
        const double share = random_.uniform(0.1, 0.9);
        return corner_ + Vec2{share * tile_size, portable::lerp(left_, right_, share) + sunk};
    }

    void scatter(Layer layer, std::string_view group, int count, double sunk) {
        for (int piece = 0; piece < count; ++piece)
            put(layer, group, on_surface(random_.uniform(1, sunk + 1)));
    }

    // Whether something of a width can stand here without hanging over an edge.
    bool has_room(double width) const {
        const Vec2 root = corner_ + Vec2{tile_size / 2, 2};
        const auto buried = [&](double dx) {
            return !line_is_clear(layout_, root + Vec2{dx, 0}, root + Vec2{dx, 1});
        };
        return left_ == right_ && buried(-width / 2) && buried(width / 2);
    }

    void grow_meadow() {
        const bool under_water = static_cast<bool>(
            layout_.raycast(corner_ + Vec2{8, -1}, corner_ + Vec2{8, -32}, assets_.types.water));
        if (under_water) return;
        // Tiles come row by row, so trees keep apart by having a column in five to choose from.
        const bool behind_title = corner_.x > 120 && corner_.x < 300;
        if (std::fmod(corner_.x, 5 * tile_size) == 0 && !behind_title && random_.chance(0.9) && has_room(40))
            grow_tree(on_surface(2));
        if (random_.chance(0.3) && has_room(44)) put(trees_, "bush", on_surface(6));
        if (random_.chance(0.07) && has_room(32)) put(behind_, "boulder", on_surface(1));
        scatter(behind_, "grass", 24, 3);
        if (portable::sin(corner_.x / 70) > -0.2) scatter(behind_, "flower", 2, 1);
        scatter(turf_, "turf", 14, 3);
    }

    // The crown is a few lobes, each a ball of sprigs that run from shadow to light.
    void grow_tree(Vec2 root) {
        static constexpr Vec2 lobes[] = {{0, -96}, {-20, -82}, {21, -84}, {-30, -62}, {30, -64}, {0, -70}};
        constexpr int lobe_sprigs = 170;
        const double season = random_.uniform();
        const std::vector<ObjectType>& sprigs = kinds(season < 0.6   ? "green sprig"
                                                      : season < 0.8 ? "gold sprig"
                                                                     : "red sprig");
        put(trees_, "trunk", root);
        for (const Vec2 lobe : lobes) {
            const Vec2 middle = root + lobe - Vec2{0, 2} + 4.0 * random_.direction();
            const double radius = random_.uniform(17, 23);
            for (int sprig = 0; sprig < lobe_sprigs; ++sprig) {
                const Vec2 out = heading(137.5 * sprig) * std::sqrt(1 - 1.0 * sprig / lobe_sprigs);
                const double light = 0.42 - 0.2 * out.x - 0.36 * out.y - (lobe.x + lobe.y + 76) / 260 +
                                     random_.uniform(-0.09, 0.09);
                const auto shade = static_cast<std::size_t>(std::clamp(light, 0.0, 0.99) *
                                                            static_cast<double>(sprigs.size()));
                trees_.spawn(sprigs[shade], glm::round(middle + out * Vec2{radius, 0.75 * radius}));
            }
        }
    }

    void grow_crystals() {
        scatter(behind_, "shard", 3, 1);
        if (!random_.chance(0.3) || !has_room(24)) return;
        const Instance crystal = put(behind_, "crystal", on_surface(2));
        add_glow(behind_, crystal.bounds().center(), 128, {50, 90, 170});
    }

    void hang(std::string_view group) {
        for (int piece = random_.integer(0, 2); piece > 0; --piece) {
            put(behind_, group, corner_ + Vec2{random_.uniform(4, 12), tile_size - 1}).set_origin({0.5, 0});
        }
    }

    void bury(std::string_view group) {
        const Rect inside{corner_ + Vec2{2, 5}, corner_ + Vec2{14, tile_size}};
        for (int piece = random_.integer(3, 6); piece > 0; --piece)
            put(buried_, group, random_.point_in(inside));
        if (random_.chance(0.03)) put(buried_, "fossil", random_.point_in(inside));
    }

    Layout layout_;
    const Assets& assets_;
    Layer trees_, behind_, buried_, turf_;
    Random random_{2};             // the same valley for every seed
    Vec2 corner_{};                // of the tile at hand,
    double left_ = 0, right_ = 0;  // and how far below that its surface lies at each side
};

// For each column of the map, the row on which the way lies: the top of the ground or of the water.
std::vector<int> way_rows(const Tilemap& ground, const Tilemap& water, glm::ivec2 cells) {
    std::vector<int> rows;
    for (int x = 0; x < cells.x; ++x) {
        int y = cells.y;
        while (ground.tile({x, y - 1}) || water.tile({x, y - 1})) --y;
        rows.push_back(y);
    }
    return rows;
}

// The camera shows 13 columns to each side of the hero, 5 rows below it and, in a jump, 13 above.
bool comes_into_view(glm::ivec2 cell, const std::vector<int>& way) {
    const auto first = way.begin() + std::max(cell.x - 13, 0);
    const auto last = way.begin() + std::min(cell.x + 14, static_cast<int>(way.size()));
    return std::any_of(first, last, [&](int row) { return cell.y >= row - 13 && cell.y <= row + 5; });
}

}  // namespace

void plant_scenery(const Level& level) {
    const Instance ground = level.tilemap("Ground");
    const auto& map = ground.get<Tilemap>();
    const auto& tiles = ground.get<LevelTiles>();
    const std::vector<int> way =
        way_rows(map, level.tilemap("Water").get<Tilemap>(), glm::ivec2(level.bounds.size() / tile_size));
    Gardener gardener(level);
    map.each_tile(map.used_cells(), [&](glm::ivec2 cell, Tile tile) {
        if (comes_into_view(cell, way)) gardener.dress(Vec2(cell) * tile_size, tiles.info(tile.id));
    });
}

}  // namespace sandbox::fox
