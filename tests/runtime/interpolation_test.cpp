// Where things are drawn between two ticks.
#include "api/access.hpp"
#include "support/scene.hpp"
#include "world/drawn_bounds.hpp"

namespace strata::test {
namespace {

using detail::Access;

struct Frames : Scene {
    // Runs one tick with `action` in it, and stops a quarter of the way to the next.
    void step(const std::function<void()>& action) {
        const Subscription once = layout.on_tick([&](double) { action(); });
        engine.advance((engine.tick_count() == 0 ? 1.25 : 1) / 60);
        once.cancel();
    }
    double share() const { return Access::engine_state(engine).blend_share(Access::layout_state(layout)); }
    detail::Pose drawn(Instance instance) const {
        return world().drawn_pose(detail::slot_of(Access::key(instance)), share());
    }
    Vec2 drawn_center() const {
        const detail::CameraRig& viewing = world().camera_rig;
        return viewing.projection(Access::index(layer), detail::main_camera, viewing.screen(), share())
            .center;
    }
    detail::World& world() const { return Access::layout_state(layout).world; }

    Instance hero = layer.spawn(red, {});
};

}  // namespace

TEST_CASE_FIXTURE(Frames, "changes in a tick are drawn interpolated, turning the shorter way") {
    hero.set_angle(350);
    step([&] {
        hero.move_by({60, 0});
        hero.move_by({40, 0});
        hero.set_size({50, 10});
        hero.set_angle(30);
    });
    CHECK(hero.position() == Vec2{100, 0});
    CHECK(near(drawn(hero).position, {25, 0}));
    CHECK(near(drawn(hero).extent, {20, 10}));
    CHECK(near(drawn(hero).axis, {1, 0}));
    step([] {});
    CHECK(drawn(hero).position == Vec2{100, 0});
}

TEST_CASE_FIXTURE(Frames, "a snapped size shows at once, while the motion stays smooth") {
    step([&] {
        hero.move_by({100, 0});
        hero.snap_size({50, 10});
    });
    CHECK(near(drawn(hero).position, {25, 0}));
    CHECK(near(drawn(hero).extent, {50, 10}));
}

TEST_CASE_FIXTURE(Frames, "a draw after tick shows the latest state") {
    in_tick([&] { hero.move_by({100, 0}); });
    CHECK(drawn(hero).position == Vec2{100, 0});
}

TEST_CASE_FIXTURE(Frames, "a short advance after tick does not draw an earlier state") {
    in_tick([&] { hero.move_by({100, 0}); });
    engine.advance(0.25 / 60);
    CHECK(drawn(hero).position == Vec2{100, 0});
}

TEST_CASE_FIXTURE(Frames, "spawning, teleporting, a change of layer and a change between ticks snap") {
    Instance moved = hero;
    SUBCASE("spawn") {
        step([&] {
            moved = layer.spawn(red, {});
            moved.move_by({100, 0});
        });
    }
    SUBCASE("teleport") {
        step([&] { hero.teleport({100, 0}); });
    }
    SUBCASE("layer") {
        step([&] {
            hero.move_by({100, 0});
            hero.move_to_layer(layout.add_layer({.name = "other"}));
        });
    }
    SUBCASE("between ticks") {
        step([&] { hero.move_by({50, 0}); });
        hero.move_by({50, 0});
    }
    CHECK(drawn(moved).position == Vec2{100, 0});
}

TEST_CASE_FIXTURE(Frames, "a flip does not squash the sprite on its way") {
    step([&] { hero.set_flip(true, false); });
    CHECK(drawn(hero).extent == Vec2{-10, 10});
}

TEST_CASE_FIXTURE(Frames, "the swept box covers the whole motion, for one tick") {
    const auto passes_midway = [&] {
        return swept_bounds(world(), detail::slot_of(Access::key(hero))).overlaps({{490, -5}, {510, 5}});
    };
    step([&] { hero.move_by({2000, 0}); });
    CHECK(passes_midway());
    CHECK(layer.draw_order().empty());
    step([] {});
    CHECK_FALSE(passes_midway());
}

TEST_CASE_FIXTURE(Frames, "the camera is interpolated, except after a cut or a change between ticks") {
    step([&] { camera.move_by({100, 0}); });
    CHECK(near(drawn_center(), {425, 300}));
    step([&] {
        camera.teleport({1000, 300});
        camera.move_by({8, 0});
    });
    CHECK(near(drawn_center(), {1008, 300}));
    step([&] { camera.move_by({100, 0}); });
    CHECK(near(drawn_center(), {1033, 300}));
    camera.set_center({});
    CHECK(near(drawn_center(), {0, 0}));
}

TEST_CASE_FIXTURE(Frames, "a layout that has stopped ticking is drawn at rest") {
    const Layout pause = engine.add_layout({.name = "pause"});
    step([&] {
        hero.move_by({100, 0});
        engine.go_to(pause);
    });
    CHECK(drawn(hero).position == Vec2{100, 0});
}

}  // namespace strata::test
