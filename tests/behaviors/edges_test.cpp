#include "support/scene.hpp"

namespace strata::test {
namespace {

struct Pen : Scene {
    Pen() { layout.set_bounds(Rect{{0, 0}, {1000, 900}}); }

    // Where one tick leaves a 10 pixel box; nothing if it is destroyed.
    template <class Behavior> std::optional<Vec2> after(Vec2 position, const Behavior& behavior) {
        const Instance box = layer.spawn(red, position);
        box.add(behavior);
        tick();
        return box ? std::optional(box.position()) : std::nullopt;
    }
};

TEST_CASE("one that is rescued in the tick in which it left is not destroyed") {
    Pen s;
    const Instance moved = s.layer.spawn(s.red, {2000, 50});
    const Instance spared = s.layer.spawn(s.red, {3000, 50});
    const Instance lost = s.layer.spawn(s.red, {4000, 50});
    for (const Instance each : {moved, spared, lost}) each.add(DestroyOutside{.wait_for_entry = false});
    s.in_tick(
        [&] {
            moved.teleport({50, 50});
            spared.remove<DestroyOutside>();
        },
        Phase::animation);
    CHECK(s.every(s.red) == Instances{moved, spared});
    CHECK_FALSE(lost);
}

TEST_CASE("wrapping keeps the overshoot, however large") {
    Pen s;
    CHECK(s.after({1005, 50}, Wrap{}) == Vec2{1005, 50});
    CHECK(s.after({1008, -9}, Wrap{}) == Vec2{-2, 901});
    CHECK(s.after({1008 + 3 * 1010, 50}, Wrap{}) == Vec2{-2, 50});
    CHECK(s.after({1003, 50}, Wrap{.by_position = true}) == Vec2{3, 50});
    CHECK(s.after({1028, 50}, Wrap{.margin = 20}) == Vec2{-22, 50});
    CHECK(s.after({808, 50}, Wrap{.edges = Edges::view}) == Vec2{-2, 50});
    CHECK(s.after({7, 7}, Wrap{.rect = Rect{}, .by_position = true}) == Vec2{7, 7});
}

TEST_CASE("wrapping is a teleport") {
    Pen s;
    const Instance ship = s.layer.spawn(s.red, {1000, 50});
    ship.add(Bullet{.speed = 600});
    ship.add(Wrap{});
    s.tick();
    CHECK(near(ship.position(), {0, 50}));
    CHECK(ship.previous_position() == ship.position());
}

TEST_CASE("a bound instance stays inside, and is centred if it is too large") {
    Pen s;
    CHECK(s.after({500, 400}, KeepInside{}) == Vec2{500, 400});
    CHECK(s.after({-50, 899}, KeepInside{}) == Vec2{5, 895});
    CHECK(s.after({-50, 899}, KeepInside{.by_position = true}) == Vec2{0, 899});
    CHECK(s.after({0, 0}, KeepInside{.margin = -10}) == Vec2{15, 15});
    CHECK(s.after({0, 0}, KeepInside{.margin = -5000}) == Vec2{500, 450});
    CHECK(s.after({0, 0}, KeepInside{.rect = Rect{{20, 20}, {24, 90}}}) == Vec2{22, 25});
}

TEST_CASE("the view's edges are each layer's own, and stand in for bounds that a layout lacks") {
    Pen s;
    s.layout.set_bounds({});
    s.camera.set_center({5400, 300});
    const Instance pointer = s.layout.add_layer({.name = "hud", .parallax = {0, 0}}).spawn(s.red, {900, 50});
    pointer.add(KeepInside{.edges = Edges::view});
    CHECK(s.after({0, 50}, KeepInside{}) == Vec2{5005, 50});
    CHECK(pointer.position() == Vec2{795, 50});
    CHECK(s.after({5808, 50}, Wrap{}) == Vec2{4998, 50});
    CHECK(s.after({5100, 50}, DestroyOutside{}).has_value());
    CHECK(!s.after({100, 50}, DestroyOutside{}).has_value());
}

TEST_CASE("an instance is destroyed only when it is wholly outside") {
    Pen s;
    CHECK(s.after({1005, 50}, DestroyOutside{}).has_value());
    CHECK(!s.after({1006, 50}, DestroyOutside{}).has_value());
    CHECK(!s.after({50, -6}, DestroyOutside{}).has_value());
    CHECK(s.after({50, -6}, DestroyOutside{.margin = 2}).has_value());
}

TEST_CASE("an instance that comes from outside can be spared until it has been inside") {
    Pen s;
    const Instance raider = s.layer.spawn(s.red, {-250, 50});
    raider.add(Bullet{.speed = 6000});
    raider.add(DestroyOutside{.wait_for_entry = true});
    s.tick(12);
    CHECK(raider.alive());
    s.tick();
    CHECK(!raider.alive());
}

TEST_CASE("a bullet's last hit counts although it leaves in the same tick") {
    Pen s;
    const Instance enemy = s.layer.spawn(s.blue, {990, 50});
    const Instance bullet = s.layer.spawn(s.red, {950, 50});
    bullet.add(Bullet{.speed = 6000, .targets = s.blue, .pierce = forever});
    bullet.add(DestroyOutside{});
    Pairs met;
    s.layout.on_collision(s.red, s.blue, into(met));
    s.tick();
    CHECK(met == Pairs{{bullet, enemy}});
    CHECK(!bullet.alive());
}

TEST_CASE("bad edges are refused") {
    Pen s;
    CHECK_ERROR(invalid_argument, "Wrap::rect", s.after({}, Wrap{.rect = Rect{{1, 1}, {0, 0}}}));
    CHECK_ERROR(invalid_argument, "KeepInside::margin", s.after({}, KeepInside{.margin = infinity}));
    s.layer.spawn(s.red, {}).add(DestroyOutside{}).margin = not_a_number;
    CHECK_ERROR(invalid_argument, "DestroyOutside::margin", s.tick());
}

}  // namespace
}  // namespace strata::test
