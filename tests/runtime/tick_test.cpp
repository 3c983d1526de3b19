// The fixed step, its phases, real time, and which layout is current.
#include "support/scene.hpp"

#include <memory>

namespace strata::test {

TEST_CASE_FIXTURE(Scene, "a tick runs its phases and events in the documented order") {
    std::string log;
    const auto note = [&](const char* word) { return [&log, word](auto...) { log += word; }; };
    layout.on_destroyed(blue, note("destroyed"));
    layout.on_tick(note("late "), Phase::late);
    layout.on_tick(note("update "));
    layout.on_collision(red, red, note("collision "));
    layout.on_tick(note("animation "), Phase::animation);
    layout.on_tick(note("movement "), Phase::movement);
    layout.on_tick(note("early "), Phase::early);
    layer.spawn(red, {});
    layer.spawn(red, {});
    layer.spawn(blue, {}).destroy();
    tick();
    CHECK(log == "early movement animation collision update late destroyed");
}

TEST_CASE_FIXTURE(Scene, "systems and callbacks of a phase run by order number and then by creation") {
    std::string log;
    layout.on_tick([&](double) { log += 'e'; }, Phase::update, 1);
    layout.on_tick([&](double) { log += 'b'; });
    engine.add_system([&](Layout, double) { log += 'c'; }, Phase::update);
    layout.on_tick([&](double) { log += 'd'; });
    engine.add_system([&](Layout, double) { log += 'a'; }, Phase::update, -1);
    tick();
    CHECK(log == "abcde");
}

TEST_CASE_FIXTURE(Scene, "a callback added in a tick starts with the next phase of its kind") {
    std::string log;
    in_tick([&] {
        layout.on_tick([&](double) { log += 'u'; });
        layout.on_tick([&](double) { log += 'l'; }, Phase::late);
    });
    tick();
    CHECK(log == "lul");
}

TEST_CASE("the time scale multiplies dt, and at zero callbacks still run") {
    Scene scene({.tick_rate = 8});
    std::vector<double> steps;
    scene.layout.on_tick([&](double dt) { steps.push_back(dt); });
    for (const double scale : {1.0, 0.5, 0.0}) {
        scene.layout.set_time_scale(scale);
        scene.tick();
    }
    CHECK(steps == std::vector{0.125, 0.0625, 0.0});
    CHECK(scene.layout.time() == 0.1875);
    CHECK(scene.engine.tick_count() == 3);
}

TEST_CASE("ten seconds are 600 ticks at any frame rate") {
    for (const int rate : {10, 30, 60, 75, 144, 1000}) {
        Scene scene;
        for (int frame = 0; frame < 10 * rate; ++frame) scene.engine.advance(1.0 / rate);
        CHECK(scene.engine.tick_count() == 600);
    }
}

TEST_CASE("advance stops at the cap and owes nothing afterwards") {
    Scene scene({.max_ticks_per_advance = 3});
    scene.engine.advance(1e300);
    CHECK(scene.engine.tick_count() == 3);
    scene.engine.advance(0);
    CHECK(scene.engine.tick_count() == 3);
}

TEST_CASE("frame rates cover the latest 2,000 calls of advance") {
    Engine engine;
    CHECK(engine.frame_rates().average == 0);
    for (int frame = 0; frame < 1980; ++frame) engine.advance(0.01);
    for (int frame = 0; frame < 18; ++frame) engine.advance(0.05);
    for (int frame = 0; frame < 2; ++frame) engine.advance(0.25);
    CHECK(near(engine.frame_rates().average, 2000 / 21.2, 1e-6));
    CHECK(near(engine.frame_rates().low_1_percent, 20 / 1.4));
    CHECK(near(engine.frame_rates().low_0_1_percent, 4));
    for (int frame = 0; frame < 2000; ++frame) engine.advance(0.02);
    CHECK(near(engine.frame_rates().low_0_1_percent, 50));
}

TEST_CASE_FIXTURE(Scene, "a tick cannot start inside a callback") {
    in_tick([&] {
        CHECK_ERROR(invalid_argument, "inside a tick", engine.tick());
        CHECK_ERROR(invalid_argument, "inside a tick", engine.advance(1));
    });
    layer.spawn(red, {});
    layout.each(red, [&](Instance) { CHECK_ERROR(invalid_argument, "callback", engine.tick()); });
    CHECK(engine.tick_count() == 1);
}

TEST_CASE_FIXTURE(Scene, "only the current layout ticks, and systems follow it") {
    const Layout menu = engine.add_layout({.name = "menu"});
    std::vector<Layout> seen;
    engine.add_system([&](Layout current, double) { seen.push_back(current); }, Phase::late);
    int menu_ticks = 0;
    menu.on_tick([&](double) { ++menu_ticks; });
    in_tick([&] {
        engine.go_to(menu);
        CHECK(engine.current() == layout);
    });
    CHECK(engine.current() == menu);
    CHECK(menu_ticks == 0);
    tick();
    CHECK(menu_ticks == 1);
    CHECK(seen == std::vector{layout, menu});
}

TEST_CASE_FIXTURE(Scene, "the current layout can be removed only once a go_to is pending") {
    const Layout next = engine.add_layout({.name = "next"});
    CHECK_ERROR(invalid_argument, "\"level\" is current", engine.remove_layout(layout));
    const Instance hero = layer.spawn(red, {});
    bool usable_late = false;
    layout.on_tick([&](double) { usable_late = hero.alive(); }, Phase::late);
    in_tick([&] {
        CHECK_ERROR(invalid_argument, "is current", engine.remove_layout(layout));
        engine.go_to(next);
        CHECK_ERROR(invalid_argument, "is current", engine.remove_layout(next));
        engine.remove_layout(layout);
        CHECK_ERROR(invalid_argument, "about to be removed", engine.go_to(layout));
    });
    CHECK(usable_late);
    CHECK_FALSE(layout);
    CHECK(engine.layouts() == std::vector{next});
}

TEST_CASE_FIXTURE(Scene, "a layout removed inside its own query lasts until the query ends") {
    for (int count = 0; count < 3; ++count) layer.spawn(red, {});
    engine.go_to(engine.add_layout({.name = "next"}));
    int visits = 0;
    layout.query_point({}, red, [&](Instance instance) {
        engine.remove_layout(layout);
        visits += instance.alive();
    });
    CHECK(visits == 3);
    CHECK_FALSE(layout);
}

TEST_CASE_FIXTURE(Scene, "removing a layout frees its callbacks and fires no event") {
    const auto captured = std::make_shared<int>(0);
    const Subscription hook = layout.on_destroyed(red, [captured](Instance) { ++*captured; });
    const Instance hero = layer.spawn(red, {});
    const Subscription system = engine.add_system([](Layout, double) {}, Phase::late).until_destroyed(hero);
    engine.go_to(engine.add_layout({.name = "next"}));
    engine.remove_layout(layout);
    CHECK(*captured == 0);
    CHECK(captured.use_count() == 1);
    CHECK_FALSE(hook);
    CHECK_FALSE(system);
}

TEST_CASE_FIXTURE(Scene, "an exception ends the tick, and a go_to made before it still holds") {
    const Layout next = engine.add_layout({.name = "next"});
    bool ran_late = false;
    layout.on_tick([&](double) { ran_late = true; }, Phase::late);
    layout.on_tick([&](double) {
        engine.go_to(next);
        engine.remove_layout(layout);
        throw std::logic_error("from the game");
    });
    CHECK_THROWS_AS(tick(), std::logic_error);
    CHECK_FALSE(ran_late);
    CHECK(engine.current() == next);
    CHECK_FALSE(layout);
    CHECK_NOTHROW(tick());
}

TEST_CASE_FIXTURE(Scene, "time is counted for the phase that spent it, and starts again with each tick") {
    const auto work = [&] {
        for (int count = 0; count < 1000; ++count) layer.spawn(red, {});
    };
    in_tick(work, Phase::movement);
    CHECK(layout.timings().movement > 0);
    CHECK(layout.stats().instances_ticked == 1000);
    layout.on_tick([](double) { throw std::logic_error("stop"); }, Phase::early);
    CHECK_THROWS_AS(tick(), std::logic_error);
    CHECK(layout.timings().movement == 0);
    CHECK(layout.stats().instances_ticked == 0);
}

}  // namespace strata::test
