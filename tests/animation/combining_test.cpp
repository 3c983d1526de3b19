// Tweens together with waves, and both across changes of parent.
#include "support/saved_game.hpp"

namespace strata::test {
namespace {

std::array<double, 8> animated_values(Instance of) {
    return {of.position().x, of.position().y, of.size().x, of.size().y,
            of.scale().x,    of.scale().y,    of.angle(),  of.opacity()};
}

bool look_alike(Instance a, Instance b) {
    return std::ranges::equal(animated_values(a), animated_values(b),
                              [](double x, double y) { return near(x, y, 1e-8); });
}

void start_errands(Instance runner) {
    start_tween_sequence(runner,
                         {{.x = 500, .scale = Vec2{2, 3}, .opacity = 0.4, .duration = 0.3},
                          {.size = Vec2{9, 9}, .angle = 50, .relative = true, .duration = 0.2, .delay = 0.1},
                          {.x = -20, .angle = 10, .duration = 0.2}},
                         {.times = 3, .ping_pong = true, .delay = 0.1});
    start_tween(runner, {.y = -8, .relative = true, .duration = 0.4}, {.times = 5});
}

Sines every_wave() {
    Sines all;
    for (int property = 0; property < static_cast<int>(SineProperty::value); ++property)
        all.waves.push_back(
            {.property = static_cast<SineProperty>(property), .period = 0.7, .magnitude = 0.25});
    return all;
}

Instances odd_parents(Scene& s) {
    Instances parents;
    for (const double angle : {0, 90, 30, -160})
        parents.push_back(s.layer.spawn(s.blue, {3000, angle}, {.angle = angle}));
    parents[0].set_flip(true, false);
    parents[2].set_scale({2, -0.5});
    parents[3].set_parent(parents[2]);
    return parents;
}

TEST_CASE_FIXTURE(Scene, "a tween moves the middle of a wave, which swings on") {
    const Instance plain = layer.spawn(red, {100, 0}), waved = layer.spawn(red, {100, 0});
    for (const Instance each : {plain, waved}) each.set_opacity(0.9);
    waved.add(every_wave());
    waved.add(Sine{.period = 1});
    tick(10);
    for (const Instance each : {plain, waved}) start_errands(each);
    for (int round = 0; round < 40; ++round) {
        tick(8);
        CHECK(near(waved.position().x, plain.position().x + waved.get<Sine>().value, 0.51));
        CHECK(near(waved.angle(), plain.angle() + waved.get<Sines>().waves[7].value));
    }
    waved.remove<Sine>();
    waved.remove<Sines>();
    CHECK(animated_values(waved) == animated_values(plain));
}

TEST_CASE_FIXTURE(Scene, "tweens and waves keep their paths in the layer from parent to parent") {
    Instances parents = odd_parents(*this);
    parents.emplace_back();
    const Instance free = layer.spawn(red, {100, 0}), passed = layer.spawn(red, {100, 0});
    for (const Instance each : {free, passed}) {
        start_errands(each);
        each.add(every_wave());
    }
    for (std::size_t at = 1; at < 320; ++at) {
        CAPTURE(at);
        tick();
        REQUIRE(look_alike(free, passed));
        if (at % 4 == 0) passed.set_parent(parents[at / 4 % parents.size()]);
    }
}

TEST_CASE_FIXTURE(Scene, "a tween goes along with its new parent, and yields to a new tween there") {
    const Instance cart = layer.spawn(blue, {}, {.angle = 30}), key = layer.spawn(red, {});
    const Tween older = start_tween(key, {.x = 60});
    tick(15);
    key.set_parent(cart);
    cart.move_by({0, 100});
    tick(15);
    CHECK(near(key.position(), {30, 100}));
    start_tween(key, {.y = 0});
    CHECK_FALSE(older);
}

TEST_CASE_FIXTURE(Scene, "a tween survives a parent that is scaled to nothing, and one that is destroyed") {
    const Instance popup = layer.spawn(blue, {50, 50}), key = layer.spawn(red, {});
    popup.set_scale({0, 0});
    start_tween(key, {.x = 60});
    tick(30);
    key.set_parent(popup);
    popup.set_scale({1, 1});
    tick(10);
    CHECK(near(key.position(), {60, 50}));
    key.set_parent({});
    popup.destroy();
    tick(20);
    CHECK(near(key.position(), {80, 50}));
}

TEST_CASE("tweens, waves, fades, particles and cameras go on together from a save") {
    const auto start = [](Scene& s) {
        odd_parents(s);
        const Instance runner = s.layer.spawn(s.red, {100, 0});
        start_errands(runner);
        runner.add(every_wave());
        runner.add(Fade{.in = 0.4, .wait = 0.2, .out = 0.4, .destroy = false});
        runner.add(CameraFollow{.smoothing = 0.3, .look_ahead = {0.2, 0}});
        runner.add(ParticleEmitter({.rate = 20, .lifetime = 0.2}));
    };
    const auto subscribe = [](Layout layout, Diary& diary) {
        layout.on_tick([layout, &diary, all = all_of(layout)](double) {
            const Instance runner = all.back();
            const Instance parent = all[static_cast<std::size_t>(layout.random().integer(0, 3))];
            switch (layout.random().integer(0, 9)) {
            case 0: runner.set_parent(parent); break;
            case 1: parent.set_flip(!parent.flip().x, false); break;
            case 2: runner.get<Sines>().waves.back() = Sine{.random_phase = true}; break;
            case 3: parent.teleport(parent.position() + 9.0); break;
            default: layout.set_time_scale(layout.random().chance(0.2) ? 0 : 1);
            }
            diary.note(runner.position(), runner.angle(), runner.opacity(), layout.camera().center());
        });
    };
    check_goes_on({.start = start, .subscribe = subscribe}, 1);
    check_damage_is_survived({.start =
                                  [&](Scene& s) {
                                      start(s);
                                      s.tick();
                                      all_of(s.layout).back().set_parent(all_of(s.layout).front());
                                  },
                              .subscribe = [](Layout, Diary&) {}});
}

}  // namespace
}  // namespace strata::test
