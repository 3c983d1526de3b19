#include "behaviors/empty_space_cache.hpp"
#include "behaviors/walled_scene.hpp"
#include "support/dice.hpp"

#include <strata/bullet.hpp>

namespace strata::test {

TEST_CASE("clearings answer as a look at every wall does") {
    for (const double middle : {0.0, -5e4, 3e12}) {
        Dice dice(7);
        const WalledScene scene;
        detail::EmptySpaceCache clearings(scene.layout);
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
            scene.put(scene.red, Rect::around(Vec2{x, y} * 9.0 + 400.0, {8, 8})).add(Crowd{});
        }
    }
    scene.engine.tick();
    CHECK(scene.layout.stats().collision_checks > 0);  // each search tests the tilemap
    CHECK(scene.layout.stats().collision_checks < side * side / 2);
}

TEST_CASE("a patch is clear only where no target of the kind is") {
    Random random(1);
    int spared = 0;
    for (int round = 0; round < 40; ++round) {
        Engine engine;
        const Layer layer = engine.add_layout({.name = "sky"}).add_layer({.name = "main"});
        const std::array types{engine.define({.name = "one"}), engine.define({.name = "other"})};
        // Two places a table's width apart, near the origin or far from it.
        const Vec2 middle = random.direction() * (round % 2 == 0 ? 0 : 1e9);
        const auto somewhere = [&](double largest) {
            const Vec2 at = random.point_in(Rect::around(middle, {160, 160}));
            return Rect::around(at + Vec2{random.chance(0.1) ? 768 : 0, 0}, Vec2(random.uniform(1, largest)));
        };
        std::array<std::vector<Rect>, 2> targets;
        for (std::size_t count = 0; count < 10; ++count) {
            const Rect box = targets.at(count % 2).emplace_back(somewhere(20));
            layer.spawn(types.at(count % 2), box.center(), {.size = box.size()});
        }
        detail::EmptySpaceCache clearings(layer.layout(), 24);
        int wrong = 0;
        for (int query = 0; query < 500; ++query) {
            const std::size_t kind = random.chance(0.1) ? 1 : 0;
            const Rect box = somewhere(13);
            if (!clearings.is_clear(box, types.at(kind), kind)) continue;
            ++spared;
            if (std::ranges::any_of(targets.at(kind), [&](const Rect& each) { return each.overlaps(box); }))
                ++wrong;
        }
        CHECK(wrong == 0);
    }
    CHECK(spared > 2000);
}

TEST_CASE("a bullet hits a target that has just flown into air that others found empty") {
    Engine engine;
    const Layout layout = engine.add_layout({.name = "sky"});
    const Layer layer = layout.add_layer({.name = "main"});
    const ObjectType shot = engine.define({.name = "shot", .size = {2, 2}});
    const ObjectType missile = engine.define({.name = "missile", .size = {4, 4}});
    const auto hover = [&] { layer.spawn(shot, {10, 10}).add(Bullet{.speed = 1, .targets = missile}); };
    for (int early = 0; early < 3; ++early) hover();
    SUBCASE("by itself") {
        layer.spawn(missile, {-190, 10}).add(Bullet{.speed = 200 * 60});
    }
    SUBCASE("on a carrier") {
        const Instance carrier = layer.spawn(shot, {-190, 100});
        layer.spawn(missile, {-190, 10}).set_parent(carrier);
        carrier.add(Bullet{.speed = 200 * 60});
    }
    hover();
    int hits = 0;
    on_bullet_hit(layout, shot, [&](Instance, BulletHit) { ++hits; });
    engine.tick();
    CHECK(hits == 4);
}

}  // namespace strata::test
