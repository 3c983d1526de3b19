#include "support/scene.hpp"

namespace strata::test {

TEST_CASE_FIXTURE(Scene, "a tile's typed shapes collide as a child of the map, which follows every change") {
    const Tileset tileset(
        {.tiles = {{.cell_collides = true}, {.shapes = {{.area = {{0, 0}, {16, 4}}, .type = blue}}}},
         .ids = {1, 900}});
    const Instance ground = layer.spawn(engine.define({.name = "ground", .size = {32, 32}}), {16, 16});
    Tilemap& map = ground.add(Tilemap({.tileset = tileset}));
    map.set_tile({0, 0}, {1});
    CHECK(layout.count(blue) == 0);

    Pairs met;
    const Instance waiting = layer.spawn(red, {168, 0});
    layout.on_collision(red, blue, into(met));
    map.fill({{2, 0}, {2, 1}}, {900});
    tick();
    CHECK(at({40, 2}) == ground.children());
    CHECK(at({40, 6}).empty());
    map.set_tile({10, 0}, {900});
    tick();
    CHECK(met == Pairs{{waiting, ground.children().at(0)}});

    ground.set_flip(false, true);
    CHECK(at({40, 30}) == every(blue));
    const Instance copy = layer.spawn(ground.type(), {16, 116});
    copy.add(Tilemap(map));
    CHECK(at({40, 102}).at(0).parent() == copy);
    copy.remove<Tilemap>();
    map.clear();
    CHECK(at({40, 102}, blue).size() + at({40, 30}, blue).size() == 0);
    CHECK_ERROR(invalid_argument, "rising", Tileset({.tiles = {{}, {}}, .ids = {2, 2}}));
}

TEST_CASE_FIXTURE(Scene, "a y-sorted tilemap offers only the tiles in view, and is saved as such") {
    Tilemap& map = layer.spawn(red, {}).add(Tilemap({.tileset = Tileset({.tiles = {{}}})}));
    map.fill({{0, 0}, {200, 200}}, {1});
    const std::uint64_t unsorted = state_hash(layout);
    map.set_y_sort(true, 3);
    CHECK(state_hash(layout) != unsorted);
    std::vector<Vec2> feet;
    restore_snapshot(engine, take_snapshot(layout)).each<Tilemap>([&](Instance, const Tilemap& loaded) {
        loaded.sorted_pieces()->each_piece({{161, 161}, {170, 180}},
                                           [&](Vec2 foot, std::uint64_t) { feet.push_back(foot); });
    });
    CHECK(feet == std::vector<Vec2>{{168, 179}, {168, 195}});
}

}  // namespace strata::test
