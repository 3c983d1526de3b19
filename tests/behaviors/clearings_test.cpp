#include "behaviors/clearings.hpp"
#include "behaviors/walled_scene.hpp"
#include "support/dice.hpp"

namespace strata::test {

TEST_CASE("clearings answer as a look at every wall does") {
    for (const double middle : {0.0, -5e4, 3e12}) {
        Dice dice(7);
        const WalledScene scene;
        detail::Clearings clearings(scene.layout);
        std::vector<Rect> walls;
        int wrong = 0;
        for (int round = 0; round < 12; ++round) {
            // Whole numbers, so that boxes often touch walls and the edges of patches exactly.
            const auto box_of = [&](double side) {
                const Vec2 corner = glm::round(dice.vector(120)) + middle;
                return Rect{corner, corner + side};
            };
            walls.push_back(box_of(20));
            scene.wall(walls.back());
            clearings.forget();
            for (int asked = 0; asked < 1500; ++asked) {
                const Rect box = box_of(dice.among({1.0, 7.0, 7.0, 15.0, 15.0, 90.0}));
                const bool meets =
                    std::ranges::any_of(walls, [&](const Rect& wall) { return wall.overlaps(box); });
                if (clearings.meets_solid(box) != meets) ++wrong;
            }
        }
        CHECK(wrong == 0);
    }
}

TEST_CASE("a crowd in the open shares its searches for solids") {
    WalledScene scene;
    scene.tiles({{0, 0}, {1, 1}}).get<Tilemap>().set_tile({100, 100}, {1});
    constexpr int side = 20;
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            scene.put(scene.red, Rect::around(Vec2{x, y} * 9.0 + 400.0, {8, 8}))
                .add(Crowd{.avoid_solids = true});
        }
    }
    scene.engine.tick();
    CHECK(scene.layout.stats().collision_checks > 0);  // each search tests the tilemap
    CHECK(scene.layout.stats().collision_checks < side * side / 2);
}

}  // namespace strata::test
