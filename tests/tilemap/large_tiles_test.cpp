#include "support/saved_game.hpp"

namespace strata::test {

TEST_CASE_FIXTURE(Scene, "a large tile widens the search only around itself") {
    const Tileset tileset(
        {"tiles", {{.cell_collides = true}, {.size = {1024, 1024}, .shapes = {{Shape::box()}}}}});
    const ObjectType terrain = engine.define({.name = "terrain"});
    const Instance ground = layer.spawn(terrain, {});
    Tilemap& map = ground.add(Tilemap({.tileset = tileset}));
    map.fill({{0, 0}, {100, 100}}, {1});
    map.set_tile({2000, 2000}, {2});
    const auto offered = [&](Vec2 point) {
        std::vector<Vec2> corners;
        ground.get<Tilemap>().compound_shape()->each_part({point, point}, [&](const ShapePart& part) {
            corners.push_back(part.from);
            return Visit::next;
        });
        return corners;
    };
    CHECK(offered({808, 808}).size() == 1);
    CHECK(at({33'000, 31'000}) == Instances{ground});

    map.set_tile({10, 60}, {2});
    CHECK(offered({808, 808}) == std::vector<Vec2>{{800, 800}, {160, -48}});  // row by row
    CollisionWatch watch(layout, terrain);
    map.set_tile({2000, 2000}, {});
    bool covered = false;
    watch.each_change([&](Layer, Rect region) { covered = covered || region.contains({33'000, 31'000}); });
    CHECK(covered);
    CHECK(at({33'000, 31'000}).empty());

    const Layout copy = restore_snapshot(engine, take_snapshot(layout));
    CHECK(copy.raycast({1000, -500}, {1000, 0}, terrain).value().point == Vec2{1000, -48});
}

}  // namespace strata::test
