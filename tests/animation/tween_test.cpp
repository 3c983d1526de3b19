#include "support/scene.hpp"

namespace strata::test {
namespace {

struct Movers : Scene {
    Instance box = layer.spawn(red, {10, 20});
    int ended = 0;
    std::function<void()> count = [this] { ++ended; };
};

TEST_CASE("every easing runs from exactly 0 to exactly 1 without a jump") {
    for (int index = 0; index <= static_cast<int>(Ease::bounce_in_out); ++index) {
        CAPTURE(index);
        const auto ease = static_cast<Ease>(index);
        CHECK(eased(ease, 0) == 0);
        CHECK(eased(ease, 1) == 1);
        double leap = 0;
        for (int at = 0; at < 2000; ++at)
            leap = std::max(leap, std::abs(eased(ease, (at + 1) / 2000.0) - eased(ease, at / 2000.0)));
        CHECK(leap < 0.04);
    }
    CHECK(eased(Ease::quad_in, 0.5) == 0.25);
    CHECK(eased(Ease::cubic_out, 0.5) == 0.875);
}

TEST_CASE_FIXTURE(Movers, "a tween moves every property and ends exactly on time and on target") {
    const Tween moving = start_tween(box,
                                     {.position = Vec2{0.1, 40},
                                      .size = Vec2{20, 30},
                                      .scale = Vec2{3, 3},
                                      .angle = 720,
                                      .opacity = 0.3,
                                      .tint = Color{55, 255, 255},
                                      .flash = Color{255, 0, 0, 200},
                                      .value = 8},
                                     {.tag = "all"});
    double value = 0;
    moving.on_value([&](double now) { value = now; });
    on_tween_finished(layout, red, "all", [&](Instance) { ++ended; });
    tick(30);
    CHECK(near(box.position(), {5.05, 30}));
    CHECK(near(box.size(), {15, 20}));
    CHECK(near(box.angle(), 360));
    CHECK(box.tint() == Color{155, 255, 255});
    CHECK(near(moving.value(), 4));
    tick(29);
    CHECK(ended == 0);
    tick();
    CHECK(ended == 1);
    CHECK(box.position() == Vec2{0.1, 40});
    CHECK(box.scale() == Vec2{3, 3});
    CHECK(box.opacity() == 0.3);
    CHECK(box.flash() == Color{255, 0, 0, 200});
    CHECK(value == 8);
    CHECK(moving.value() == 8);
    CHECK_FALSE(moving);
}

TEST_CASE_FIXTURE(Movers, "a sequence waits for free, and ping-pong retraces it") {
    start_tween_sequence(box, {{.x = 60, .relative = true}, {.duration = 0.5}, {.y = 80}},
                         {.times = 2, .ping_pong = true, .delay = 1})
        .then(count);
    tick(59);
    CHECK(layout.stats().instances_ticked == 0);
    tick();
    for (int round = 0; round < 2; ++round) {
        for (const Vec2 expected : {Vec2{40, 20},
                                    {70, 20},
                                    {70, 20},
                                    {70, 50},
                                    {70, 80},
                                    {70, 50},
                                    {70, 20},
                                    {70, 20},
                                    {40, 20},
                                    {10, 20}}) {
            CHECK(ended == 0);
            tick(30);
            CHECK(near(box.position(), expected));
        }
    }
    CHECK(ended == 1);
    CHECK(box.position() == Vec2{10, 20});
}

TEST_CASE_FIXTURE(Movers, "tweens pause and follow the time scale") {
    start_tween(box, {.x = 70}, {.tag = "slide"});
    tick(10);
    for (const int ticks : {0, 1, 20}) {
        find_tween(box, "slide").set_paused(true);
        tick(ticks);
        find_tween(box, "slide").set_paused(false);
    }
    CHECK(near(box.position().x, 20));
    layout.set_time_scale(2);
    tick(10);
    CHECK(near(box.position().x, 40));
    cancel_tweens(box);
    tick(10);
    CHECK(near(box.position().x, 40));
}

TEST_CASE_FIXTURE(Movers, "a newer tween takes over the properties that it moves, when it begins") {
    const Tween older = start_tween(box, {.position = Vec2{70, 80}});
    const Subscription finish = older.then(count);
    start_tween(box, {.x = 0, .duration = 0.25, .delay = 0.5});
    tick(30);
    CHECK(near(box.position(), {40, 50}));
    tick(20);
    CHECK(near(box.position(), {0, 70}));
    start_tween(box, {.y = 0});
    CHECK_FALSE(older);
    CHECK_FALSE(finish);
    tick(60);
    CHECK(box.position() == Vec2{0, 0});
    CHECK(ended == 0);
}

TEST_CASE_FIXTURE(Movers, "a child tweens locally") {
    const Instance child = layer.spawn(blue, box.position());
    child.set_parent(box);
    start_tween(child, {.position = Vec2{10, 0}, .angle = 5});
    start_tween(box, {.position = Vec2{100, 100}, .angle = 90});
    tick(60);
    CHECK(near(child.position(), {100, 110}));
    CHECK(near(child.angle(), 95));
}

TEST_CASE_FIXTURE(Movers, "a pose that is tweened out of range stops at the edge") {
    start_tween(box, {.position = Vec2{1e200, -1e200}, .scale = Vec2{1e200, 1}, .angle = 1e200});
    tick(60);
    CHECK(box.position() == Vec2{1e100, -1e100});
    CHECK(box.scale() == Vec2{1e100, 1});
    CHECK(box.angle() == 1e100);
}

TEST_CASE_FIXTURE(Movers, "overshoots and extremes stay within what a property accepts") {
    const double huge = std::numeric_limits<double>::max();
    start_tween(
        box, {.size = Vec2{}, .scale = Vec2{}, .opacity = 0, .tint = Color{0, 0, 0}, .ease = Ease::back_out});
    const Tween wild =
        start_tween(layout, {.value = huge, .ease = Ease::elastic_out}, {.start_value = -huge});
    start_tween(layout, {.value = 1, .duration = 1e-300}, {.times = forever});
    tick(40);
    CHECK(box.size() == Vec2{});
    CHECK(box.scale() == Vec2{});
    CHECK(box.tint() == Color{0, 0, 0});
    CHECK(std::isfinite(wild.value()));
}

TEST_CASE_FIXTURE(Movers, "tweens end with their instance, and survive a callback that throws") {
    const Instance doomed = layer.spawn(blue, {});
    start_tween(doomed, {.x = 5, .duration = 0}).then(count);
    doomed.destroy();
    start_tween(box, {.x = 5, .duration = 0}).then([] { throw std::runtime_error("game"); });
    start_tween(box, {.y = 6, .duration = 0}).then(count);
    CHECK_THROWS_WITH(tick(), "game");
    CHECK(box.position() == Vec2{5, 6});
    CHECK(ended == 0);
    tick(2);
    CHECK(ended == 1);
}

TEST_CASE_FIXTURE(Movers, "bad tweens are refused and replace nothing") {
    const Tween kept = start_tween(box, {.x = 1}, {.tag = "a"});
    CHECK_ERROR(invalid_argument, "x must be finite", start_tween(box, {.x = infinity}, {.tag = "a"}));
    CHECK_ERROR(invalid_argument, "size", start_tween(box, {.size = Vec2{-1, 1}}));
    CHECK_ERROR(invalid_argument, "duration", start_tween(box, {.x = 2, .duration = -1}));
    CHECK_ERROR(invalid_argument, "position", start_tween(box, {.position = Vec2{}, .x = 2}));
    CHECK_ERROR(invalid_argument, "forever", start_tween(box, {.x = 2, .duration = 0}, {.times = forever}));
    CHECK_ERROR(invalid_argument, "only a value", start_tween(layout, {.x = 2}));
    CHECK_ERROR(invalid_argument, "one step", start_tween_sequence(box, {}));
    CHECK(kept);
}

}  // namespace
}  // namespace strata::test
