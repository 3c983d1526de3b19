#include "input/overlay_rig.hpp"

using namespace strata;
using namespace strata::test;

namespace {

std::string stack_of(const Engine& engine) {
    std::string names(engine.current().name());
    for (const Layout overlay : engine.overlays()) names.append(" ").append(overlay.name());
    return names;
}

}  // namespace

TEST_CASE("overlays tick from the top, each on its own clock, and systems only for the current layout") {
    OverlayRig r;
    std::string order;
    for (const Layout each : r.engine.layouts()) each.on_tick([&, each](double) { order += each.name()[0]; });
    r.engine.add_system([&](Layout, double) { order += 's'; }, Phase::late);
    r.engine.on_tick_end([&] { order += '.'; });
    r.engine.add_overlay(r.hud);
    r.engine.add_overlay(r.menu);
    r.layout.set_time_scale(0);
    r.tick();
    CHECK(r.layout.time() == 0);
    CHECK(r.menu.time() == 1.0 / 60);
    r.engine.add_overlay(r.hud);
    r.tick();
    r.engine.add_overlay(r.menu, {.pauses = true});
    r.tick();
    r.engine.set_paused(true);
    r.engine.advance(1);
    CHECK(order == "mhls.hmls.m.");
}

TEST_CASE("the stack changes at a tick's end, and holds neither the current layout nor a removed one") {
    OverlayRig r;
    CHECK_ERROR(invalid_argument, "is current", r.engine.add_overlay(r.layout));
    CHECK_ERROR(invalid_argument, "null", r.engine.add_overlay({}));
    r.in_tick([&] {
        r.engine.add_overlay(r.hud);
        r.engine.add_overlay(r.menu);
        CHECK(r.engine.overlays().empty());
    });
    CHECK(r.menu.time() == 0);
    CHECK(stack_of(r.engine) == "level hud menu");
    r.within(r.menu, [&] {
        r.engine.remove_layout(r.menu);
        CHECK(r.engine.has_overlay(r.menu));
        CHECK_ERROR(invalid_argument, "about to be removed", r.engine.add_overlay(r.menu));
    });
    CHECK_FALSE(r.engine.has_overlay(r.menu));
    r.within(r.hud, [&] {
        r.engine.go_to(r.hud);
        r.engine.add_overlay(r.layout);
    });
    CHECK(stack_of(r.engine) == "hud level");
    r.engine.remove_layout(r.layout);
    r.engine.remove_overlay(r.hud);
    CHECK(stack_of(r.engine) == "hud");
}

TEST_CASE("an overlay is interpolated, and a layout that it pauses shows its latest state") {
    OverlayRig r;
    const Instance hero = r.layer.spawn(r.red, {0, 0}), icon = r.panel.spawn(r.red, {0, 0});
    for (const Instance each : {hero, icon}) each.layout().on_tick([each](double) { each.move_by({10, 0}); });
    const auto drawn = [](Instance instance) { return instance.drawn_point_at(instance.origin()).x; };
    r.engine.add_overlay(r.hud);
    r.engine.advance(1.5 / 60);
    CHECK(near(drawn(hero), 5));
    CHECK(near(drawn(icon), 5));
    r.engine.add_overlay(r.hud, {.pauses = true});
    r.engine.advance(1.0 / 60);
    CHECK(drawn(hero) == 10);
    CHECK(near(drawn(icon), 15));
}

TEST_CASE("an exception in an overlay ends the tick, and leaves the engine whole") {
    OverlayRig r;
    r.engine.add_overlay(r.menu);
    r.menu.on_tick([&](double) {
        r.engine.remove_overlay(r.menu);
        take_snapshot(r.engine);
    });
    CHECK_ERROR(invalid_argument, "\"menu\" is in the middle of a tick", r.tick());
    CHECK(r.layout.time() == 0);
    r.tick();
    CHECK(r.layout.time() > 0);
}

TEST_CASE("a game's snapshot and hash hold its saved overlays, and a load leaves the others alone") {
    OverlayRig a, b;
    for (OverlayRig* r : {&a, &b}) {
        for (const char* name : {"under", "over"})
            r->engine.add_overlay(r->engine.add_layout({.name = name, .saved = false}));
    }
    const std::uint64_t bare = state_hash(a.engine);
    a.engine.add_overlay(a.hud);
    a.engine.add_overlay(a.menu);
    const std::uint64_t running = state_hash(a.engine);
    a.engine.add_overlay(a.menu, {.pauses = true});
    a.engine.add_overlay(a.engine.layout("over"));
    CHECK(running != bare);
    CHECK(state_hash(a.engine) != running);
    const Snapshot saved = take_snapshot(a.engine);

    b.engine.add_overlay(b.menu);
    CHECK_THROWS(restore_game(b.engine, saved, [](Layout) { throw std::runtime_error("no"); }));
    CHECK(stack_of(b.engine) == "level under over menu");
    restore_game(b.engine, saved);
    CHECK(stack_of(b.engine) == "level under hud menu over");
    a.tick(3);
    b.tick(3);
    CHECK(b.engine.current().time() == 0);
    CHECK(state_hash(b.engine) == state_hash(a.engine));
}

TEST_CASE("a game that is saved from its title screen goes on under the overlays that it was left with") {
    OverlayRig r;
    const Layout title = r.engine.add_layout({.name = "title", .saved = false});
    r.engine.add_overlay(r.hud);
    r.in_tick([&] {
        r.engine.remove_overlay(r.hud);
        r.engine.go_to(title);
    });
    r.tick();
    restore_game(r.engine, take_snapshot(r.engine));
    CHECK(stack_of(r.engine) == "level hud");
}

TEST_CASE("a game whose only saved layout is an overlay loads with it as one") {
    Engine engine;
    const Layout title = engine.add_layout({.name = "title", .saved = false});
    engine.add_overlay(engine.add_layout({.name = "hud"}));
    CHECK(restore_game(engine, take_snapshot(engine)) == title);
    CHECK(stack_of(engine) == "title hud");
}
