#include "input/overlay_rig.hpp"

using namespace strata;
using namespace strata::test;

namespace {

struct TouchRig : OverlayRig {
    TouchRig() {
        stick.add(TouchStick({.dead_zone = 0.5}));
        button.add(TouchButton({.action = "jump"}));
        engine.add_overlay(hud);
    }

    ObjectType control = engine.define({.name = "control"});
    Instance stick = panel.spawn(control, {100, 500});
    Instance button = panel.spawn(control, {700, 500});
};

}  // namespace

TEST_CASE("a stick and a button drive their actions in the tick of the finger, and use their fingers up") {
    TouchRig r;
    r.input.touch(1, {100 + 56 * 0.58 * 0.75, 500});
    r.input.touch(2, {700, 500});
    r.input.touch(3, {400, 300});
    r.in_tick(
        [&] {
            CHECK(near(r.input.vector("move"), {0.5, 0}));
            CHECK(r.input.pressed("jump"));
            REQUIRE(r.input.touches().size() == 1);
            CHECK(r.input.touches()[0].id == 3);
        },
        Phase::early);
    r.input.touch(1, {100, 0});
    r.input.touch(3, {700, 500});  // it slides onto the button
    r.input.lift_touch(2);
    CHECK(r.watch("jump", 2) == "R -");
    CHECK(near(r.input.vector("move"), {0, -1}));
    r.input.lift_touch(1);
    CHECK(r.watch("move.up", 2) == "R -");
    r.input.touch(4, {700, 500});
    r.input.lift_touch(4);
    CHECK(r.watch("jump", 2) == "DPR -");
}

TEST_CASE("a touch button and a key hold one action together") {
    TouchRig r;
    r.input.press(Key::enter);
    CHECK(r.watch("jump") == "DP");
    r.input.touch(1, {700, 500});
    CHECK(r.watch("jump") == "D");
    r.input.release(Key::enter);
    CHECK(r.watch("jump") == "D");
    r.input.lift_touch(1);
    CHECK(r.watch("jump", 2) == "R -");
}

TEST_CASE("a touch button lets go when it goes, whichever way") {
    for (int way = 0; way < 5; ++way) {
        CAPTURE(way);
        TouchRig r;
        const std::string& level = r.spy(r.layout, "jump");
        r.input.touch(1, {700, 500});
        r.tick();
        if (way == 0) r.button.destroy();
        if (way == 1) r.panel.set_visible(false);
        if (way == 2) r.engine.remove_overlay(r.hud);
        if (way >= 3) {
            r.engine.add_overlay(r.menu, {.pauses = way == 4});
            r.within(r.menu, [&] { r.input.consume_all(); });
            r.engine.remove_overlay(r.menu);
        }
        r.tick(way == 3 ? 1 : 2);
        CHECK(level == "DP R -");
    }
}

TEST_CASE("touch controls work a character with no actions defined, and report a name that is not") {
    Rig r;
    const Instance hero = r.layer.spawn(r.red, {0, 0});
    hero.add(Platformer{});
    r.layer.spawn(r.blue, {0, 10}, {.size = {1000, 10}}).add(Solid{});
    r.layer.spawn(r.blue, {100, 500}).add(TouchStick());
    r.layer.spawn(r.blue, {700, 500}).add(TouchButton());
    r.tick(10);
    r.input.touch(1, {105, 500});
    r.input.touch(2, {700, 500});
    r.tick(3);
    CHECK(hero.position().x > 0);
    CHECK(hero.position().y < 0);

    CHECK_ERROR(invalid_argument, "dead zone", TouchStick({.dead_zone = 1}));
    r.layer.spawn(r.blue, {}).add(TouchButton({.action = "fly"}));
    CHECK_ERROR(not_found, "\"fly\"", r.tick());
}
