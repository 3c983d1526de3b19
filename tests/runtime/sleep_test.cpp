// Who sleeps, and what loops and events make of it.
#include "support/dice.hpp"
#include "support/scene.hpp"

namespace strata::test {
namespace {

struct Snore {
    int count = 0;
};
struct Nightcap {};
struct Alarm {
    static constexpr bool never_sleeps = true;
};

// The view is from (0,0) to (800,600), and a box reaches 5 pixels from its position.
struct Dormitory : Scene {
    Instance sleeper(Vec2 position, double distance = 100, Layer on = {}) {
        const Instance made = (on ? on : layer).spawn(red, position);
        made.add(SleepWhenFar{distance});
        made.add(Snore{});
        return made;
    }
    template <class... Components> Instances visited() {
        Instances found;
        layout.each<Components...>([&](Instance it, const Components&...) { found.push_back(it); });
        return found;
    }
    bool sleeps_at(Instance it, Vec2 position) {
        it.set_position(position);
        tick();
        return it.asleep();
    }
};

TEST_CASE_FIXTURE(Dormitory, "it wakes at its distance from the view, and sleeps a margin farther") {
    const Instance it = sleeper({400, 300});
    CHECK(!sleeps_at(it, {969, 300}));
    CHECK(sleeps_at(it, {970, 300}));
    CHECK(sleeps_at(it, {906, 300}));
    CHECK(!sleeps_at(it, {905, 300}));
    CHECK(sleeps_at(it, {-1e7, 300}));
    CHECK(sleeps_at(it, {885, 685}));
    CHECK(!sleeps_at(it, {865, 685}));
}

TEST_CASE_FIXTURE(Dormitory, "each camera's zoom and each layer's parallax count") {
    const Instance far_off = sleeper({3000, 300});
    const Instance cloud = sleeper({3000, 300}, 100, layout.add_layer({.parallax = {0.5, 0.5}}));
    const Instance badge = sleeper({10, 10}, 0, layout.add_layer({.parallax = {0, 0}, .zoom_rate = 0}));
    const auto awake = [&] {
        tick();
        return visited<Snore>();
    };
    CHECK(awake() == Instances{badge});
    camera.set_center({5600, 300});
    CHECK(awake() == Instances{cloud, badge});
    const Camera map = layout.add_camera();
    map.set_zoom(0.1);
    CHECK(awake() == Instances{far_off, cloud, badge});
    map.set_keeps_awake(false);
    CHECK(awake() == Instances{cloud, badge});
    far_off.move_to_layer(cloud.layer());
    CHECK(awake() == Instances{far_off, cloud, badge});
}

TEST_CASE_FIXTURE(Dormitory, "KeepAwake and a camera's target keep themselves and their neighbours awake") {
    const Instance caravan = sleeper({5000, 0});
    const Instance timid = sleeper({5200, 0}, 0);
    const Instance keen = sleeper({5500, 0}, 500);
    sleeper({5300, 0});
    tick();
    caravan.add(KeepAwake{200});
    tick();
    CHECK(visited<Snore>() == Instances{caravan, timid, keen});
    caravan.set_asleep(true);
    tick();
    CHECK(visited<Snore>().empty());

    layout.set_bounds(Rect{{0, 0}, {800, 600}});
    timid.add(CameraFollow{});
    tick();
    CHECK(!timid.asleep());
}

TEST_CASE_FIXTURE(Dormitory, "a sleeper's distance can be changed, and its component removed") {
    const Instance it = sleeper({2000, 300});
    tick(3);
    SleepWhenFar& rule = it.get<SleepWhenFar>();
    in_tick([&] { rule.distance = 1200; });
    tick();
    CHECK(!it.asleep());
    it.add(SleepWhenFar{});
    tick(3);
    CHECK(it.asleep());
    it.get<SleepWhenFar>().distance = -1;
    CHECK_ERROR(invalid_argument, "SleepWhenFar::distance must be zero or more", tick());
    it.remove<SleepWhenFar>();
    tick();
    CHECK(!it.asleep());
    CHECK_ERROR(invalid_argument, "KeepAwake::distance must be finite", it.add(KeepAwake{not_a_number}));
}

TEST_CASE_FIXTURE(Dormitory, "children sleep with their parent, and keep it awake while they are near") {
    const Instance train = sleeper({5000, 300});
    const Instance wagon = layer.spawn(blue, {4000, 300});
    const Instance lamp = layer.spawn(blue, {4000, 290});
    lamp.set_parent(wagon);
    tick(3);
    wagon.set_parent(train);
    CHECK(lamp.asleep());
    tick(3);
    CHECK(!sleeps_at(lamp, {400, 300}));
    CHECK(!train.asleep());
    CHECK(sleeps_at(train, {9000, 300}));
    CHECK(lamp.asleep());
    lamp.set_asleep(false);
    CHECK(lamp.asleep());
    wagon.set_parent({});
    CHECK(!lamp.asleep());
    CHECK(train.asleep());
}

TEST_CASE_FIXTURE(Dormitory, "loops over components skip sleepers, which are still counted and found") {
    const Instances all{sleeper({0, 0}), sleeper({5000, 0}), sleeper({20, 0})};
    tick();
    for (const Instance it : all) {
        it.add(Nightcap{});
        it.add(Alarm{});
    }
    const Instances awake{all[0], all[2]};
    CHECK(visited<Snore>() == awake);
    CHECK(visited<Nightcap, Snore>() == awake);
    CHECK(visited<Alarm, Snore>() == awake);
    CHECK(visited<Alarm>() == all);
    Instances found;
    const auto note = [&](Instance it, Snore&) { found.push_back(it); };
    layout.each<Snore>(red, note);
    CHECK(std::exchange(found, {}) == awake);
    layout.each_busy<Snore>(note);
    CHECK(std::exchange(found, {}) == awake);
    layout.each_asleep<Snore>(note);
    CHECK(std::exchange(found, {}) == Instances{all[1]});
    layout.each_including_asleep<Snore>(note);
    CHECK(std::exchange(found, {}) == all);
    CHECK(every(red) == all);
    CHECK(at({5000, 0}) == Instances{all[1]});
    CHECK(layout.count<Snore>() == 3);
    CHECK(layout.count_asleep<Snore>() == 1);

    all[1].destroy();
    CHECK(layout.count_asleep<Snore>() == 0);
    tick();
    layout.each<Snore>([&](Instance it, Snore& snore) {
        note(it, snore);
        all[2].set_asleep(true);
    });
    CHECK(found == Instances{all[0]});
}

TEST_CASE_FIXTURE(Dormitory, "a narrow filter skips sleepers too") {
    for (int nth = 0; nth < 50; ++nth) sleeper({});
    const Instances rare{layer.spawn(blue, {}), layer.spawn(blue, {})};
    for (const Instance it : rare) it.add(Snore{});
    rare[0].set_asleep(true);
    Instances found;
    layout.each<Snore>(blue, [&](Instance it, Snore&) { found.push_back(it); });
    CHECK(found == Instances{rare[1]});
}

TEST_CASE_FIXTURE(Dormitory, "on_wake and on_sleep fire once for each change that has lasted") {
    Instances woken, slept;
    on_wake(layout, red, into(woken));
    on_sleep(layout, red, into(slept));
    const Instances all{sleeper({0, 0}), sleeper({5000, 0}), sleeper({5020, 0})};
    tick(2);
    CHECK(std::exchange(slept, {}) == Instances{all[1], all[2]});
    all[0].set_asleep(true);
    all[0].set_asleep(false);
    all[1].set_asleep(false);
    all[2].add(SleepWhenFar{50});
    tick(2);
    CHECK(slept.empty());
    CHECK(woken.empty());

    on_wake(all[1], [] { throw std::runtime_error("startled"); });
    camera.set_center({5000, 0});
    CHECK_THROWS_AS(tick(), std::runtime_error);
    tick();
    CHECK(slept == Instances{all[0]});
    CHECK(woken == Instances{all[1], all[2]});

    all[2].set_asleep(true);
    tick(2);
    CHECK(all[2].asleep());
}

TEST_CASE_FIXTURE(Dormitory, "the cells find what a test of every instance finds") {
    Dice dice(5);
    Instances all, keepers;
    const auto any_sleeper = [&] {
        return sleeper(dice.vector(6000), dice.among({0.0, 50.0, 700.0, 2500.0}));
    };
    for (int nth = 0; nth < 300; ++nth) all.push_back(any_sleeper());
    for (int nth = 0; nth < 20; ++nth)
        keepers.emplace_back(layer.spawn(blue, dice.vector(30000))).add(KeepAwake{dice.real(0, 600)});
    const auto gap = [](const Rect& a, const Rect& b) {
        return length(glm::max(glm::max(a.min - b.max, b.min - a.max), Vec2{}));
    };
    for (int round = 0; round < 60; ++round) {
        camera.set_center(dice.vector(6000));
        keepers[dice.below(20)].set_position(dice.vector(6000));
        all[dice.below(300)].teleport(dice.vector(6000));
        std::exchange(all[dice.below(300)], any_sleeper()).destroy();
        Instances expected;
        for (const Instance it : all) {
            const double distance = it.get<const SleepWhenFar>().distance;
            double beyond = gap(it.bounds(), layer.view_bounds()) - distance;
            for (const Instance keeper : keepers) {
                beyond = std::min(beyond, gap(it.bounds(), keeper.bounds()) -
                                              std::max(distance, keeper.get<KeepAwake>().distance));
            }
            if (beyond <= (it.asleep() ? 0 : SleepWhenFar::margin)) expected.push_back(it);
        }
        tick();
        Instances awake = visited<Snore>();
        std::ranges::sort(awake);
        std::ranges::sort(expected);
        REQUIRE(awake == expected);
    }
}

TEST_CASE_FIXTURE(Dormitory,
                  "thousands that fall asleep at once are not gone through again, and each still wakes") {
    Instances all;
    for (int nth = 0; nth < 3000; ++nth) all.push_back(sleeper({1e4 + nth % 50 * 1000, nth / 50 * 1000}));
    tick();
    all[2001].get<SleepWhenFar>().distance = 1e6;
    all[2002].teleport({});
    tick();
    CHECK(layout.stats().instances_ticked < 10);
    CHECK(visited<Snore>() == Instances{all[2001], all[2002]});
    camera.set_center(all[2500].position());
    tick();
    CHECK(visited<Snore>() == Instances{all[2001], all[2500]});
    for (std::size_t nth = 0; nth < 2900; ++nth) {
        if (nth != 2001) all[nth].destroy();
    }
    tick(2);
    camera.set_center(all[2999].position());
    tick();
    CHECK_FALSE(all[2999].asleep());
    CHECK(layout.count_asleep<Snore>() == 99);
}

TEST_CASE("a tick visits as many instances however many sleep") {
    const auto visits = [](int count) {
        Dormitory scene;
        const Instance ground = scene.layer.spawn(scene.blue, {0, 10}, {.size = {1e6, 10}});
        ground.add(Solid{});
        for (int nth = 0; nth < count; ++nth) {
            const Instance it = scene.sleeper({nth * 100, 0}, nth == 1 ? 1e6 : 100);
            it.add(Platformer{.read_input = false, .walk = 0.1});
            it.add(Sine{.property = SineProperty::opacity});
            it.add(ParticleEmitter({.rate = 10}));
            start_tween(it, {.value = 1}, {.times = forever});
        }
        std::uint64_t sum = 0;
        scene.layout.on_tick([&](double) {
            scene.layout.each<Snore>([](Instance, Snore& snore) { ++snore.count; });
            scene.layout.wake_all<Snore>();
            scene.layout.each_busy<Snore>([&](Instance, Snore&) { ++sum; });
            scene.camera.move_by({40, 0});
        });
        scene.tick(3);
        for (int tick = 0; tick < 20; ++tick) {
            scene.tick();
            sum += scene.layout.stats().instances_ticked;
        }
        return sum;
    };
    CHECK(visits(600) == visits(60));
}

}  // namespace
}  // namespace strata::test
