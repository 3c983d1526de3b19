#include "behaviors/clear_patches.hpp"
#include "support/checks.hpp"

#include <strata/strata.hpp>

using namespace strata;

TEST_CASE("a patch is clear only where no target of the kind is") {
    Random random(1);
    detail::ClearPatches patches;
    int spared = 0;
    for (int round = 0; round < 40; ++round) {
        // Two places a table's width apart, near the origin or far from it.
        const Vec2 middle = random.direction() * (round % 2 == 0 ? 0 : 1e9);
        const auto somewhere = [&](double largest) {
            const Vec2 at = random.point_in(Rect::around(middle, {160, 160}));
            return Rect::around(at + Vec2{random.chance(0.1) ? 768 : 0, 0}, Vec2(random.uniform(0, largest)));
        };
        std::array<std::vector<Rect>, 2> targets;
        for (int count = 0; count < 10; ++count) random.pick(targets).push_back(somewhere(20));
        patches.forget();
        int wrong = 0;
        for (int query = 0; query < 500; ++query) {
            const std::size_t kind = random.chance(0.1) ? 1 : 0;
            const auto is_empty = [&](const Rect& box) {
                return std::ranges::none_of(targets.at(kind),
                                            [&](const Rect& each) { return each.overlaps(box); });
            };
            const Rect region = somewhere(16);
            if (!patches.is_clear(region, kind, is_empty)) continue;
            ++spared;
            wrong += is_empty(region) ? 0 : 1;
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
    CHECK(hits == 1);
}
