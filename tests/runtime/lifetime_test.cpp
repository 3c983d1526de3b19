// When instances and subscriptions begin and end.
#include "support/scene.hpp"

#include <algorithm>
#include <memory>

namespace strata::test {

TEST_CASE("the only layout cannot be removed, but a loader can discard it") {
    Engine engine;
    const Layout only = engine.add_layout({.name = "only"});
    CHECK_ERROR(invalid_argument, "is current", engine.remove_layout(only));
    engine.discard_layout(only);
    CHECK_FALSE(only);
    CHECK_FALSE(engine.current());
    engine.tick();

    const Layout first = engine.add_layout({.name = "first"});
    const Layout second = engine.add_layout({.name = "second"});
    CHECK(engine.current() == first);
    engine.discard_layout(first);
    CHECK(engine.layouts() == std::vector{second});
    CHECK(engine.current() == second);
}

TEST_CASE_FIXTURE(Scene, "a new instance is found at once, but not by an iteration under way") {
    in_tick([&] {
        for (int count = 0; count < 10; ++count) layer.spawn(red, {});
        CHECK(at({}).size() == 10);
        const auto multiply = [&](auto...) { layer.spawn(red, {}); };
        layout.each(red, multiply);
        CHECK(layout.count(red) == 20);
        layout.query_point({}, red, multiply);
        CHECK(layout.count(red) == 40);
        layout.each_overlap(red, red, multiply);
        CHECK(layout.count(red) == 40 + 40 * 39 / 2);
    });
}

TEST_CASE_FIXTURE(Scene, "a destroyed instance vanishes at once and stays usable until the tick ends") {
    const Instance doomed = layer.spawn(red, {5, 5});
    const Instance other = layer.spawn(red, {5, 5});
    in_tick([&] {
        doomed.destroy();
        CHECK_FALSE(doomed.alive());
        CHECK(layout.count(red) == 1);
        CHECK(at({5, 5}) == Instances{other});
        CHECK(layer.draw_order() == Instances{other});
        doomed.move_by({1, 0});
        doomed.move_to_top();
        doomed.set_visible(true);
        CHECK(doomed.position() == Vec2{6, 5});
        CHECK_FALSE(doomed.overlaps(other));
        CHECK_FALSE(other.overlaps(doomed));
        CHECK_FALSE(doomed.first_overlap(red));
        CHECK(layer.draw_order() == Instances{other});
    });
    CHECK_ERROR(stale_handle, "was destroyed", doomed.position());
}

TEST_CASE_FIXTURE(Scene, "an iteration under way skips the destroyed") {
    const auto visits = [&](const auto& iterate) {
        const Instances all{layer.spawn(red, {}), layer.spawn(red, {}), layer.spawn(red, {})};
        int count = 0;
        iterate([&](auto...) {
            ++count;
            for (const Instance& instance : all) instance.destroy();
        });
        return count;
    };
    CHECK(visits([&](auto fn) { layout.each(red, fn); }) == 1);
    CHECK(visits([&](auto fn) { layout.query_circle({}, 1, red, fn); }) == 1);
    CHECK(visits([&](auto fn) { layout.each_overlap(red, red, fn); }) == 1);
}

TEST_CASE_FIXTURE(Scene,
                  "a collision callback may destroy both parties and a third, spawn 1,000 and restack") {
    const Instances old{layer.spawn(red, {}), layer.spawn(blue, {}), layer.spawn(blue, {})};
    Instances hooked;
    Instances spawned;
    layout.on_destroyed(things, into(hooked));
    layout.on_collision(red, blue, [&](Instance, Instance) {
        for (const Instance& instance : old) instance.destroy();
        for (int count = 0; count < 1000; ++count) spawned.push_back(layer.spawn(blue, {100, 100}));
        layout.each(blue, [](Instance instance) { instance.move_to_bottom(); });
    });
    tick(2);
    CHECK(hooked == old);
    CHECK(std::ranges::none_of(old, &Instance::alive));
    CHECK(spawned.size() == 1000);
    CHECK(layer.draw_order() == Instances(spawned.rbegin(), spawned.rend()));
}

TEST_CASE_FIXTURE(Scene, "on_destroyed fires once each, also for what it destroys itself") {
    const Instance first = layer.spawn(red, {1, 0});
    const Instance second = layer.spawn(red, {2, 0});
    std::vector<double> seen;
    layout.on_destroyed(red, [&](Instance instance) {
        seen.push_back(instance.position().x);
        first.destroy();
    });
    second.destroy();
    second.destroy();
    CHECK(seen.empty());
    tick(2);
    CHECK(seen == std::vector{2.0, 1.0});
}

TEST_CASE_FIXTURE(Scene, "destructions that an exception left unreported are reported in the next tick") {
    const Instances all{layer.spawn(red, {}), layer.spawn(red, {}), layer.spawn(red, {})};
    Instances seen;
    layout.on_destroyed(red, [&](Instance instance) {
        seen.push_back(instance);
        CHECK(instance.type() == red);
        if (seen.size() == 2) throw std::logic_error("from the game");
    });
    for (const Instance& instance : all) instance.destroy();
    CHECK_THROWS_AS(tick(), std::logic_error);
    tick(2);
    CHECK(seen == all);
}

TEST_CASE_FIXTURE(Scene, "cancelling takes effect at once, from another callback or from its own") {
    const auto calls = std::make_shared<int>(0);
    Subscription own;
    Subscription later;
    own = layout.on_tick([&, calls](double) {
        own.cancel();
        later.cancel();
        ++*calls;
    });
    later = layout.on_tick([&](double) { *calls += 100; });
    CHECK(own);
    tick(2);
    CHECK(*calls == 1);
    CHECK_FALSE(own);
    CHECK(calls.use_count() == 1);
    CHECK_NOTHROW(own.cancel());
}

TEST_CASE_FIXTURE(Scene, "until_destroyed ends a subscription with its instance, but reports that end") {
    const Instance hero = layer.spawn(red, {});
    const Instance floor = layer.spawn(blue, {});
    int ticks = 0;
    Instances destroyed;
    Pairs parted;
    const Subscription ticker = layout.on_tick([&](double) { ++ticks; }, Phase::late).until_destroyed(hero);
    layout.on_destroyed(things, into(destroyed)).until_destroyed(hero);
    layout.on_separation(red, blue, into(parted)).until_destroyed(hero);
    tick();
    in_tick([&] {
        hero.destroy();
        CHECK_FALSE(ticker);
    });
    floor.destroy();
    tick();
    CHECK(ticks == 1);
    CHECK(destroyed == Instances{hero});
    CHECK(parted == Pairs{{hero, floor}});
}

TEST_CASE_FIXTURE(Scene, "a subscription hears of nothing that is destroyed after its instance") {
    const Instance hero = layer.spawn(red, {});
    const Instance late = layer.spawn(blue, {});
    Instances destroyed;
    layout.on_destroyed(things, into(destroyed)).until_destroyed(hero);
    in_tick([&] {
        hero.destroy();
        late.destroy();
    });
    CHECK(destroyed == Instances{hero});
}

}  // namespace strata::test
