// Hooks and installs that throw, or undo what they are told of.
#include "support/scene.hpp"

namespace strata::test {
namespace {

struct Marked {};

struct NeedsHud {
    static void install(Layout layout) {
        layout.layer("hud");
        layout.on_tick([layout](double) { ++layout.state<int>(); });
    }
};

struct Hooked : Scene {
    static void snap() { throw std::runtime_error("snapped"); }

    Image dot = engine.make_image({1, 1}, std::array{Color{}});
    ClipSet clips = define_clips(engine, "blink", {{"blink", {{dot, 0.01}, {dot, 0.01}}}});
};

TEST_CASE_FIXTURE(Hooked, "a game's hook comes after the system's, though it was subscribed first") {
    bool had_image = false;
    on_frame(layout, red, "", [](Instance, int) {});  // which makes the system, too
    layout.on_added<Animator>([&](Instance instance, Animator&) { had_image = instance.image() == dot; });
    layout.on_added<NavGrid>([](Instance, NavGrid& grid) { CHECK(grid.reachable({5, 5}, {50, 50})); });
    layer.spawn(red, {}).add(Animator(clips));
    layer.spawn(blue, {}).add(NavGrid({.area = {{0, 0}, {90, 90}}}));
    CHECK(had_image);
}

TEST_CASE_FIXTURE(Hooked, "no hook hears of an addition that an earlier one has undone") {
    int heard = 0;
    layout.on_added<Animator>([](Instance instance, Animator&) { instance.remove<Animator>(); });
    layout.on_added<Animator>([&](Instance, Animator&) { ++heard; });
    const Instance instance = layer.spawn(red, {});
    instance.add(Animator(clips));
    CHECK_NOTHROW(tick(3));
    CHECK(heard == 0);
    CHECK_FALSE(instance.has<Animator>());
}

TEST_CASE_FIXTURE(Hooked, "a hook that throws keeps neither the change nor the other hooks from happening") {
    int heard = 0;
    const Subscription snaps = layout.on_removed<Animator>([](Instance, Animator&) { snap(); });
    layout.on_removed<Animator>([&](Instance, Animator&) { ++heard; });
    const Instance instance = layer.spawn(red, {});
    instance.add(Animator(clips));

    CHECK_THROWS_WITH(instance.add(Animator(clips, "", 2)), "snapped");
    CHECK(animation_of(instance).speed() == 2);
    CHECK_THROWS_WITH(instance.remove<Animator>(), "snapped");
    CHECK(heard == 2);
    snaps.cancel();
    CHECK_NOTHROW(tick(3));
}

TEST_CASE_FIXTURE(Hooked, "a spawn whose hook throws still starts the instance's other components") {
    int frames = 0;
    on_frame(layout, Filter::all(), "", [&](Instance, int) { ++frames; });
    layout.on_added<Marked>([](Instance, Marked&) { snap(); });
    const ObjectType type = engine.define({.name = "both", .components = {Marked{}, Animator(clips)}});
    CHECK_THROWS_WITH(layer.spawn(type, {}), "snapped");
    tick(3);
    CHECK(frames >= 3);
}

TEST_CASE_FIXTURE(Scene, "an install that throws leaves no instance, and runs again") {
    const ObjectType type = engine.define({.name = "meter", .components = {NeedsHud{}}});
    CHECK_ERROR(not_found, "hud", layer.spawn(type, {}));
    CHECK(layout.count(type) == 0);

    layout.add_layer({.name = "hud"});
    layer.spawn(type, {});
    layer.spawn(type, {});
    tick();
    CHECK(layout.state<int>() == 1);
}

TEST_CASE_FIXTURE(Scene, "a destroyed instance has one drawable at most") {
    const Instance instance = layer.spawn(red, {});
    instance.add(Text("gone"));
    instance.destroy();
    instance.add(RectGraphic{});
    CHECK_FALSE(instance.has<Text>());
    CHECK_NOTHROW(restore_snapshot(engine, take_snapshot(layout)));
}

}  // namespace
}  // namespace strata::test
