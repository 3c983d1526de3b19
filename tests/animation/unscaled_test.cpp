#include "support/scene.hpp"

using namespace strata;
using namespace strata::test;

TEST_CASE("an unscaled timer ends a hit-stop, and an unscaled tween moves through it") {
    Scene s;
    const Instance flash = s.layer.spawn(s.red, {0, 0}), hero = s.layer.spawn(s.red, {0, 0});
    start_tween(hero, {.x = 60});
    s.tick();
    s.layout.set_time_scale(0);
    start_timer(s.layout, 0.1, {.unscaled = true}).then([&] { s.layout.set_time_scale(2); });
    const Timer beat = repeat_timer(s.layout, 0.25, {.tag = "beat", .unscaled = true}, 2);
    start_tween(flash, {.x = 60}, {.delay = 0.05, .unscaled = true});
    s.tick(5);
    CHECK(s.layout.time_scale() == 0);
    s.tick();
    CHECK(s.layout.time_scale() == 2);
    CHECK(near(hero.position().x, 1));
    CHECK(near(flash.position().x, 3));
    s.tick(12);
    CHECK(near(hero.position().x, 25));
    CHECK(near(flash.position().x, 15));
    CHECK(near(beat.time_left(), 0.2));
    CHECK(find_timer(s.layout, "beat") == beat);
}

TEST_CASE("unscaled timers and tweens stand still while paused or asleep, and are saved and hashed") {
    Scene s, other;
    s.layout.set_time_scale(0);
    const Instance owner = s.layer.spawn(s.red, {0, 0});
    const Timer timer = start_timer(owner, 1, {.unscaled = true}).then_destroy();
    const std::uint64_t before = state_hash(s.layout);
    s.tick(30);
    CHECK(state_hash(s.layout) != before);
    const Tween tween = start_tween(owner, {.x = 60}, {.unscaled = true});
    owner.set_asleep(true);
    s.tick(10);
    owner.set_asleep(false);
    timer.set_paused(true);
    tween.set_paused(true);
    s.tick(10);
    CHECK(state_hash(restore_snapshot(other.engine, take_snapshot(s.layout))) == state_hash(s.layout));
    timer.set_paused(false);
    tween.set_paused(false);
    s.tick(6);
    CHECK(near(timer.time_left(), 0.4));
    CHECK(near(owner.position().x, 6));

    const Layout copy = restore_snapshot(other.engine, take_snapshot(s.layout));
    other.engine.go_to(copy);
    for (int tick = 0; tick < 24; ++tick) {
        REQUIRE(owner.alive());
        s.tick();
        other.tick();
        REQUIRE(state_hash(copy) == state_hash(s.layout));
    }
    CHECK_FALSE(owner.alive());
}
