#include "input/overlay_rig.hpp"

using namespace strata;
using namespace strata::test;

TEST_CASE("the screen's size comes with a tick, and all that had the whole screen follows it") {
    OverlayRig r;
    const Camera half = r.layout.add_camera();
    half.set_view_size({400, 600});
    r.layout.set_views({{}, {.camera = half, .target = Rect{{0, 0}, {400, 600}}}});
    r.hud.set_bounds(Rect{{0, 0}, {5000, 600}});
    int resizes = 0;
    r.engine.on_screen_resized([&] { ++resizes; });

    r.input.resize_screen({1000, 600});
    r.input.move_pointer({1000, 0});
    CHECK(r.engine.screen_size() == Vec2{800, 600});
    r.engine.advance(0);  // as an App's first frame does
    CHECK(r.engine.screen_size() == Vec2{1000, 600});
    CHECK(r.layer.view_bounds() == Rect{{-100, 0}, {900, 600}});
    CHECK(r.input.pointer(r.layer) == Vec2{900, 0});
    CHECK(r.input.pointer(r.panel) == Vec2{1000, 0});
    CHECK(r.hud.camera().center() == Vec2{500, 300});
    CHECK(r.layout.views()[0].target == Rect{{0, 0}, {1000, 600}});
    CHECK(r.layout.views()[1].target == Rect{{0, 0}, {400, 600}});
    CHECK(half.view_size() == Vec2{400, 600});
    CHECK(r.engine.add_layout({}).camera().view_size() == Vec2{1000, 600});
    r.tick(3);
    CHECK(resizes == 1);
    for (const Vec2 bad : {Vec2{0, 0}, Vec2{1e7, 1}, Vec2{not_a_number, 1}})
        CHECK_ERROR(invalid_argument, "the screen's size", r.input.resize_screen(bad));
}

TEST_CASE("an anchored instance is in its place at once, in a pause, and after a load on another screen") {
    OverlayRig r;
    const Instance icon = r.panel.spawn(r.red, {});
    icon.add(Anchored{.anchor = Anchor::top_right, .offset = {-8, 8}});
    CHECK(icon.position() == Vec2{792, 8});
    r.engine.add_overlay(r.hud);
    r.engine.add_overlay(r.menu, {.pauses = true});
    r.input.resize_screen({1000, 600});
    r.tick();
    CHECK(icon.position() == Vec2{992, 8});

    OverlayRig tall;
    tall.input.resize_screen({800, 900});
    tall.tick();
    const Layout level = restore_game(tall.engine, take_snapshot(r.engine));
    CHECK(level.camera().view_size() == Vec2{800, 900});
    CHECK(level.views()[0].target == Rect{{0, 0}, {800, 900}});
    CHECK(tall.engine.layout("hud").layers()[0].draw_order().at(0).position() == Vec2{792, 8});
    CHECK_ERROR(invalid_argument, "Anchored::offset", icon.add(Anchored{.offset = {infinity, 0}}));
}

TEST_CASE(
    "an anchored instance follows the camera on a layer that scrolls, and is idle on one that does not") {
    OverlayRig r;
    const Instance icon = r.layer.spawn(r.red, {});
    icon.add(Anchored{.anchor = Anchor::bottom});
    r.camera.set_center({0, 0});
    CHECK(icon.position() == Vec2{0, 300});
    r.layout.set_time_scale(0);
    r.layout.on_tick([&](double) { r.camera.move_by({5, 0}); });
    r.tick(3);
    CHECK(icon.position() == Vec2{15, 300});
    icon.get<Anchored>().offset.y = -10;
    r.tick();
    CHECK(icon.position() == Vec2{20, 290});

    for (int count = 0; count < 40; ++count) r.panel.spawn(r.red, {}).add(Anchored{.anchor = Anchor::center});
    r.hud.on_tick([&](double) { r.hud.camera().move_by({5, 0}); });
    r.engine.add_overlay(r.hud);
    r.tick(10);
    CHECK(r.hud.stats().instances_ticked == 0);
}
