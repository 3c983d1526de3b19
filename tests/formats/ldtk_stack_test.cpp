#include "formats/ldtk/stack.hpp"
#include "support/checks.hpp"

#include <map>
#include <random>

using namespace strata;
using detail::ldtk::floor_div;
using detail::ldtk::TileStack;

TEST_CASE("stacked tilemaps paint every pixel in the order of the list") {
    using Painting = std::map<std::pair<int, int>, std::vector<std::uint32_t>>;
    constexpr int cell_size = 4, count = 60;
    const Tileset tileset({.name = "numbers", .tiles = std::vector<TileDef>(count)});
    std::mt19937 random(5);
    for (const int size : {1, 3, 4, 4, 4, 7, 8}) {
        const auto paint = [size](Painting& painting, glm::ivec2 corner, std::uint32_t id) {
            for (int i = 0; i < size * size; ++i)
                painting[{corner.x + i % size, corner.y + i / size}].push_back(id);
        };
        TileStack stack(cell_size, size);
        std::vector<glm::ivec2> corners;
        Painting listed, stacked;
        for (std::uint32_t id = 1; id <= count; ++id) {
            corners.push_back(glm::ivec2{random() % 24, random() % 24} - 12);
            paint(listed, corners.back(), id);
            REQUIRE(stack.add(floor_div(corners.back() + 2, cell_size), corners.back(), {id},
                              size == 3 ? std::optional(id % 3 == 0) : std::nullopt));
        }
        for (detail::CellChunks& cells : stack.cells()) {
            Tilemap map({.tileset = tileset});
            cells.move_band(0, map);
            map.each_tile(map.used_cells(),
                          [&](glm::ivec2, Tile tile) { paint(stacked, corners[tile.id - 1], tile.id); });
        }
        CHECK(stacked == listed);
    }
}

TEST_CASE("tiles that overlap in reading order share one tilemap, and a pile has a limit") {
    TileStack row(4, 6), pile(4, 4);
    for (int x = 0; x < 100; ++x) row.add({x, 0}, {4 * x, 0}, {1});
    CHECK(row.cells().size() == 1);

    std::size_t height = 0;
    while (pile.add({}, {}, {1})) ++height;
    CHECK(height == TileStack::max_depth);
}
