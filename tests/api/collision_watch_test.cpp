#include "support/checks.hpp"
#include "support/scene.hpp"

#include <algorithm>

namespace strata::test {
namespace {

struct Watched : Scene {
    std::vector<Rect> changes() {
        std::vector<Rect> regions;
        watch.each_change([&](Layer, Rect region) { regions.push_back(region); });
        std::ranges::sort(regions, {}, [](const Rect& region) { return region.min.x; });
        return regions;
    }
    static std::vector<Rect> boxes_at(std::initializer_list<double> xs) {
        std::vector<Rect> boxes;
        for (const double x : xs) boxes.push_back(Rect::around({x, 0}, {10, 10}));
        return boxes;
    }

    CollisionWatch watch{layout, Filter::with<Solid>()};
};

TEST_CASE_FIXTURE(Watched, "a watch reports each change once, before and after") {
    const Instance wall = layer.spawn(red, {0, 0});
    CHECK(changes().empty());
    wall.add<Solid>();
    CHECK(changes() == boxes_at({0}));
    tick();
    CHECK(changes().empty());
    wall.set_position({100, 0});
    layer.spawn(red, {500, 0});
    CHECK(changes() == boxes_at({0, 100}));

    SUBCASE("removing") {
        wall.remove<Solid>();
    }
    SUBCASE("destroying") {
        wall.destroy();
    }
    SUBCASE("not colliding") {
        wall.set_collides(false);
    }
    SUBCASE("a layer that does not collide") {
        layer.set_collides(false);
    }
    SUBCASE("a layer's transform") {
        layer.set_parallax({0.5, 0.5});
    }
    SUBCASE("a shape") {
        wall.set_shape(Shape::circle());
    }
    CHECK(changes() == boxes_at({100}));
}

TEST_CASE_FIXTURE(Watched, "a watch reports an edited tile alone") {
    const Instance ground = layer.spawn(red, {1005, 5});
    ground.add<Solid>();
    Tilemap& map =
        ground.add(Tilemap({.tileset = Tileset({.name = "rock", .tiles = {{.cell_collides = true}}})}));
    map.fill({{0, 0}, {50, 50}}, {1});
    changes();
    map.set_tile({2, 3}, {});
    map.set_tile({60, 0}, {1});
    CHECK(changes() == std::vector<Rect>{{{1032, 48}, {1048, 64}}, {{1960, 0}, {1976, 16}}});
    CHECK(at({1970, 8}) == Instances{ground});
}

TEST_CASE_FIXTURE(Watched, "a watch that nobody reads stays small and loses nothing") {
    const Instance wall = layer.spawn(red, {-50, 0});
    wall.add<Solid>();
    for (int step = 0; step < 70'000; ++step) {
        wall.set_position({step * 20.0, 0});
        at({0, 0});
    }
    const std::vector<Rect> regions = changes();
    CHECK(regions.size() < 65'536);
    CHECK(regions.front().min.x == -5);
    CHECK(regions.back().max.x == 69'999 * 20 + 5);
}

TEST_CASE_FIXTURE(Watched, "a watch keeps what a throwing callback has not heard") {
    layer.spawn(red, {0, 0}).add<Solid>();
    CHECK_THROWS(watch.each_change([](Layer, Rect) { throw std::runtime_error("no"); }));
    CHECK(changes() == boxes_at({0}));
}

}  // namespace
}  // namespace strata::test
