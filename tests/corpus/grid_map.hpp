// Maps and scenarios in the format of Moving AI Lab's pathfinding benchmarks, and a layout made from one.
#pragma once

#include <strata/strata.hpp>

#include <filesystem>
#include <fstream>
#include <stdexcept>
#include <string>
#include <vector>

namespace corpus {

struct GridMap {
    bool free(int x, int y) const {
        return x >= 0 && y >= 0 && x < size.x && y < size.y &&
               rows[static_cast<std::size_t>(y)][static_cast<std::size_t>(x)] == '.';
    }

    glm::ivec2 size{};
    std::vector<std::string> rows{};
};

struct Scenario {
    glm::ivec2 start{};
    glm::ivec2 goal{};
    double length = 0;  // in cells
};

inline GridMap read_map(const std::filesystem::path& path) {
    std::ifstream file(path);
    GridMap map;
    std::string word;
    file >> word >> word >> word >> map.size.y >> word >> map.size.x >> word;
    for (std::string row; file >> row && std::ssize(row) == map.size.x;) map.rows.push_back(row);
    if (map.rows.empty() || std::ssize(map.rows) != map.size.y) {
        throw std::runtime_error("cannot read the map " + path.string());
    }
    return map;
}

inline std::vector<Scenario> read_scenarios(const std::filesystem::path& path) {
    std::ifstream file(path);
    std::vector<Scenario> all;
    std::string word;
    file >> word >> word;
    while (file >> word) {
        Scenario& next = all.emplace_back();
        file >> word >> word >> word >> next.start.x >> next.start.y >> next.goal.x >> next.goal.y >>
            next.length;
        if (!file) throw std::runtime_error("cannot read a scenario of " + path.string());
    }
    return all;
}

// The map as a solid tilemap, under a navigation grid of the same cells.
struct MapLayout {
    static constexpr double cell = 30;

    explicit MapLayout(const GridMap& map) : area{{0, 0}, strata::Vec2(map.size) * cell} {
        using namespace strata;
        ground.add(Solid{});
        Tilemap& tiles = ground.add(
            Tilemap({.tileset = Tileset({"walls", {{.cell_collides = true}}}), .grid = {Vec2(cell)}}));
        for (int y = 0; y < map.size.y; ++y) {
            for (int x = 0; x < map.size.x; ++x) {
                if (!map.free(x, y)) tiles.set_tile({x, y}, {1});
            }
        }
        new_grid();
    }

    void new_grid() const { ground.add(strata::NavGrid({area, cell})); }
    const strata::NavGrid& grid() const { return ground.get<strata::NavGrid>(); }
    strata::Path path(const Scenario& scenario, bool smooth) const {
        return grid().find_path(grid().cell_center(scenario.start), grid().cell_center(scenario.goal),
                                {.smooth = smooth});
    }

    strata::Rect area;
    strata::Engine engine;
    strata::Layer layer = engine.add_layout({.name = "map"}).add_layer({.name = "map"});
    strata::Instance ground = layer.spawn(engine.define({.name = "ground"}), {0, 0});
};

}  // namespace corpus
