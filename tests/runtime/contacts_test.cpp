// Collision events among several partners, and for contacts that a game reports.
#include "support/scene.hpp"

#include <algorithm>
#include <array>

namespace strata::test {

TEST_CASE("one instance's partners part from it once each, in whatever order they leave") {
    std::array<std::size_t, 4> order{0, 1, 2, 3};
    do {
        Scene scene;
        const Instance hub = scene.layer.spawn(scene.red, {});
        Instances partners(order.size());
        for (Instance& partner : partners) partner = scene.layer.spawn(scene.blue, {});
        Pairs parted;
        scene.layout.on_separation(scene.red, scene.blue, into(parted));
        scene.tick();

        // Two leave, and the hub's end parts it from the others in id order.
        Pairs expected;
        for (const std::size_t leaver : {order[0], order[1]}) {
            partners[leaver].destroy();
            scene.tick();
            expected.emplace_back(hub, partners[leaver]);
        }
        // Pairs that come later take over the memory of those two, and are none of the hub's business.
        for (const Vec2 place : {Vec2{100, 0}, Vec2{200, 0}}) {
            scene.layer.spawn(scene.red, place);
            scene.layer.spawn(scene.blue, place);
        }
        scene.tick();
        hub.destroy();
        scene.tick();
        expected.emplace_back(hub, partners[std::min(order[2], order[3])]);
        expected.emplace_back(hub, partners[std::max(order[2], order[3])]);
        REQUIRE(parted == expected);
    } while (std::ranges::next_permutation(order).found);
}

TEST_CASE_FIXTURE(Scene, "a reported contact counts only if both instances collide") {
    const Instance body = layer.spawn(red, {});
    const Instance floor = layer.spawn(blue, {0, 10});
    Pairs met;
    layout.on_collision(red, blue, into(met));
    for (const Instance ghost : {body, floor}) {
        body.report_contact(floor);
        ghost.set_collides(false);
        tick();
        ghost.set_collides(true);
        CHECK(met.empty());
    }
    body.report_contact(floor);
    tick();
    CHECK(met == Pairs{{body, floor}});
}

}  // namespace strata::test
