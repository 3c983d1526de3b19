#include "tilemap/ground.hpp"

#include <map>

namespace strata::test {

TEST_CASE_FIXTURE(Ground, "random edits agree with a map of cells") {
    Random random(1);
    std::map<std::pair<int, int>, Tile> model;  // by row, then column
    const auto any_block = [&](int largest) {
        return TileRange{{random.integer(-70, 40), random.integer(-70, 40)},
                         {random.integer(0, largest), random.integer(0, largest)}};
    };
    for (int round = 0; round < 120; ++round) {
        const TileRange block = any_block(round % 2 == 0 ? 6 : 60);
        const Tile tile = round % 2 == 1 ? Tile{}
                                         : Tile{static_cast<std::uint32_t>(random.integer(1, 5)),
                                                random.chance(0.5), random.chance(0.5), random.chance(0.5),
                                                static_cast<std::uint8_t>(random.integer(0, 5))};
        map().fill(block, tile);
        for (int y = block.corner.y; y < block.corner.y + block.size.y; ++y) {
            for (int x = block.corner.x; x < block.corner.x + block.size.x; ++x) model[{y, x}] = tile;
        }
        std::erase_if(model, [](const auto& entry) { return !entry.second; });

        const TileRange asked = any_block(150);
        std::vector<std::pair<std::pair<int, int>, Tile>> expected, found;
        for (const auto& [cell, kept] : model) {
            if (Rect{asked.corner - 1, asked.corner + asked.size}.contains({cell.second, cell.first}))
                expected.emplace_back(cell, kept);
            REQUIRE(map().tile({cell.second, cell.first}) == kept);
        }
        map().each_tile(asked,
                        [&](glm::ivec2 cell, Tile kept) { found.push_back({{cell.y, cell.x}, kept}); });
        REQUIRE(found == expected);
        REQUIRE(map().tile_count() == model.size());
    }
    CHECK(model.size() > 20);
}

TEST_CASE_FIXTURE(Ground, "a map is unbounded, and its far ends cost nothing in between") {
    map().set_tile({-1'000'000'000, 5}, rock);
    map().set_tile({1'000'000'000, 5}, rock);
    CHECK(map().used_cells() == TileRange{{-1'000'000'000, 5}, {2'000'000'001, 1}});
    CHECK(solid_at({16e9 + 8, 88}));
    const std::optional<RayHit> hit = layout.raycast({0, 88}, {1e12, 88}, terrain);
    REQUIRE(hit);
    CHECK(near(hit->point, {16e9, 88}, 1e-3));
    CHECK_FALSE(layout.raycast({-1e11, 70}, {1e11, 79}, terrain));
}

TEST_CASE_FIXTURE(Ground, "a refused edit changes nothing") {
    const std::vector<Tile> tiles{rock, {6}};
    CHECK_ERROR(not_found, "tileset \"tiles\" has no tile 6; it has 5",
                map().set_tiles({{0, 0}, {2, 1}}, tiles));
    CHECK_ERROR(invalid_argument, "must be the block's 4", map().set_tiles({{0, 0}, {2, 2}}, tiles));
    CHECK_ERROR(invalid_argument, "sixth_turns", map().set_tile({0, 0}, {.id = 1, .sixth_turns = 6}));
    CHECK_ERROR(invalid_argument, "size of a block", map().fill({{0, 0}, {-1, 1}}, rock));
    CHECK_ERROR(limit_exceeded, "1,000,000,000", map().fill({{1'000'000'000, 0}, {2, 1}}, rock));
    CHECK_ERROR(limit_exceeded, "268,435,456", map().fill({{0, 0}, {100'000, 100'000}}, rock));
    CHECK(map().tile_count() == 0);
    CHECK_ERROR(invalid_argument, "tile 2 of tileset \"bad\": a frame's duration",
                Tileset({"bad", {{}, {.frames = {{.duration = 0}}}}}));
}

TEST_CASE_FIXTURE(Ground, "a callback may empty the map that it is visiting") {
    map().fill({{0, 0}, {40, 2}}, rock);
    int visits = 0;
    map().each_tile(map().used_cells(), [&](glm::ivec2, Tile) {
        map().clear();
        ++visits;
    });
    CHECK(visits == 80);
    CHECK_FALSE(solid_at({8, 8}));
}

TEST_CASE_FIXTURE(Ground, "a copy has tiles of its own") {
    map().set_tile({0, 0}, rock);
    const Instance twin = layer.spawn(terrain, {100, 0});
    twin.add(map());
    map().set_tile({0, 0}, {});
    CHECK(at({108, 8}) == Instances{twin});
    CHECK(at({8, 8}).empty());
    map() = twin.get<Tilemap>();
    CHECK(at({8, 8}) == Instances{ground});
}

TEST_CASE_FIXTURE(Ground, "cells and points convert through the instance's pose") {
    ground.set_position({100, 50});
    ground.set_angle(90);
    ground.set_scale({2, 2});
    ground.set_flip(true, false);
    CHECK(map().cell_center({1, 0}) == Vec2{84, 2});
    CHECK(map().cell_at({84, 2}) == glm::ivec2{1, 0});
    map().set_tile({1, 0}, rock);
    CHECK(solid_at({84, 2}));
}

TEST_CASE_FIXTURE(Scene, "a sheet is cut with its margin and spacing") {
    std::vector<Color> pixels(11 * 6);
    for (std::size_t at = 0; at < 11 * 6; ++at)
        pixels[at] = {static_cast<std::uint8_t>(at % 11), static_cast<std::uint8_t>(at / 11)};
    const Image sheet = engine.make_image({11, 6}, pixels);
    const std::vector<TileDef> tiles = cut_tiles(sheet, {{2, 2}, {1, 1}, {1, 1}});
    REQUIRE(tiles.size() == 6);
    CHECK(tiles[5].image.pixel({0, 0}) == Color{7, 4});
    CHECK_ERROR(invalid_argument, "small enough", cut_tiles(sheet, {{16, 16}}));
}

}  // namespace strata::test
