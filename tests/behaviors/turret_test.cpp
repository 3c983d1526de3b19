#include "behaviors/walled_scene.hpp"
#include "support/dice.hpp"

namespace strata::test {
namespace {

struct Battery : WalledScene {
    explicit Battery(double tick_rate = 60) : WalledScene({.tick_rate = tick_rate}) {
        on_shoot(gun, into(shot_at));
    }

    Instance gun = layer.spawn(blue, {});
    Instances shot_at;
};

TEST_CASE("a turret turns the shorter way at its rate, and shoots once it is on target") {
    Battery s;
    s.gun.set_angle(170);
    s.gun.add(Turret{.targets = s.red, .turn_speed = 60, .tolerance = 0.5});
    const Instance enemy = s.layer.spawn(s.red, heading(-160) * 100.0);
    s.tick(29);
    CHECK(near(s.gun.angle(), -161));
    CHECK(s.shot_at.empty());
    s.tick();
    CHECK(s.shot_at == Instances{enemy});
}

TEST_CASE("a turret's rate of fire is exact at any tick rate, and saves nothing up") {
    for (const int rate : {10, 60, 144}) {
        Battery s(rate);
        Turret& turret = s.gun.add(Turret{.targets = s.red, .reload_time = 0.07, .hold_fire = true});
        s.layer.spawn(s.red, {100, 0});
        s.tick(rate);
        turret.hold_fire = false;
        s.tick();
        CHECK(s.shot_at.size() == 1);
        s.tick(7 * rate);
        CHECK(s.shot_at.size() == 101);
    }
}

TEST_CASE("a turret keeps the first target or changes to the nearest, and never takes itself") {
    for (const TargetChoice choice : {TargetChoice::first, TargetChoice::nearest}) {
        Battery s;
        const Turret& turret = s.gun.add(Turret{.targets = s.things, .choice = choice});
        const Instance oldest = s.layer.spawn(s.red, {302, 0});
        s.tick();
        CHECK(turret.target == Instance());
        const Instance far = s.layer.spawn(s.red, {300, 0});
        const Instance close = s.layer.spawn(s.red, {0, 50});
        s.tick();
        CHECK(turret.target == (choice == TargetChoice::first ? far : close));
        oldest.set_position({10, 0});
        s.tick();
        CHECK(turret.target == (choice == TargetChoice::first ? far : oldest));
    }
}

TEST_CASE("a turret replaces a destroyed target before it shoots again") {
    Battery s;
    const Turret& turret = s.gun.add(Turret{.targets = s.red, .reload_time = 1.0 / 60});
    const Instance first = s.layer.spawn(s.red, {100, 0});
    const Instance second = s.layer.spawn(s.red, {200, 0});
    on_shoot(s.layout, s.blue, [](Instance, Instance target) { target.destroy(); });
    s.tick(5);
    CHECK(s.shot_at == Instances{first, second});
    CHECK(turret.target == Instance());
}

TEST_CASE("a turret shoots at a target that the game gives it") {
    Battery s;
    const Instance enemy = s.layer.spawn(s.red, {100, 0});
    s.gun.add(Turret{.target = enemy});
    s.tick();
    CHECK(s.shot_at == Instances{enemy});
}

TEST_CASE("a turret that needs sight passes over hidden targets, and sees past its own base") {
    for (const TargetChoice choice : {TargetChoice::first, TargetChoice::nearest}) {
        Battery s;
        s.gun.set_parent(s.wall({{-10, -10}, {10, 10}}));
        s.wall({{50, -20}, {51, 20}});
        const Turret& turret = s.gun.add(Turret{.targets = s.red, .choice = choice, .needs_sight = true});
        s.layer.spawn(s.red, {100, 0});
        const Instance exposed = s.layer.spawn(s.red, {0, 200});
        s.tick();
        CHECK(turret.target == exposed);
        exposed.set_position({200, 0});
        s.tick();
        CHECK(turret.target == Instance());
    }
}

TEST_CASE("a turret's shots meet a moving target only if it leads") {
    Dice dice(6);
    for (int round = 0; round < 20; ++round) {
        const bool leads = round % 4 != 0;
        Battery s;
        const ObjectType shell = s.engine.define({.name = "shell", .size = {1, 1}});
        const double bearing = dice.real(0, 360);
        const Instance enemy = s.layer.spawn(s.red, heading(bearing) * 200.0);
        const Vec2 velocity = heading(bearing + dice.real(60, 120)) * dice.real(80, 200);
        s.layout.on_tick([&](double dt) { enemy.move_by(velocity * dt); },
                         round % 2 == 0 ? Phase::movement : Phase::update);
        s.gun
            .add(Turret{
                .targets = s.red, .reload_time = 9, .turn_speed = 1e5, .shot_speed = leads ? 600.0 : 0})
            .cooldown = 0.04;
        int hits = 0;
        on_shoot(s.gun, [&](Instance) {
            const Instance shot = s.layer.spawn(shell, {}, {.angle = s.gun.angle()});
            shot.add(Bullet{.speed = 600, .targets = s.red});
            on_bullet_hit(shot, [&](BulletHit) { ++hits; });
        });
        s.tick(60);
        CHECK(hits == int(leads));
    }
}

TEST_CASE("a target's teleport is no motion to lead, whenever it comes") {
    const std::optional<Phase> between_ticks;
    for (const std::optional<Phase> when : {between_ticks, {Phase::early}, {Phase::update}, {Phase::late}}) {
        Battery s;
        const Instance enemy = s.layer.spawn(s.red, {100, 0});
        s.gun.add(Turret{.targets = s.red, .turn_speed = 1e5, .shot_speed = 600});
        s.tick(2);
        const auto jump = [&] { enemy.teleport({100, 5}); };
        when ? s.in_tick(jump, *when) : jump();
        if (when != Phase::early) s.tick();
        CHECK(near(s.gun.angle(), angle_of({100, 5})));
    }
}

TEST_CASE("a turret keeps its lead on a target that wraps, and has none on one that an edge holds") {
    Battery s;
    const Rect lane{{0, -30}, {200, 30}};
    const Instance enemy = s.layer.spawn(s.red, {100, 0});
    enemy.add(Bullet{.speed = 300, .direction = {0, 1}});
    enemy.add(Wrap{.rect = lane, .by_position = true});
    s.gun.add(Turret{.targets = s.red, .turn_speed = 1e5, .shot_speed = 600});
    Vec2 seen{};
    s.layout.on_tick([&](double) { seen = enemy.position(); }, Phase::movement, 749);
    for (int tick = 0; tick < 30; ++tick) {
        s.tick();
        const Vec2 shot = heading(s.gun.angle()) * 600.0;
        const double flight = seen.x / shot.x;
        CHECK(near(shot.y * flight, seen.y + 300 * flight, 1e-6));
    }

    enemy.remove<Wrap>();
    enemy.add(KeepInside{.rect = lane, .by_position = true});
    s.tick(30);
    CHECK(near(s.gun.angle(), angle_of(seen)));
}

TEST_CASE("a turret aims straight at a target that outruns its shots") {
    Battery s;
    const Instance enemy = s.layer.spawn(s.red, {0, 50});
    enemy.add(Bullet{.speed = 100, .direction = {1, 1}});
    s.gun.add(Turret{.targets = s.red, .turn_speed = 1e5, .shot_speed = 90});
    s.tick(3);
    CHECK(near(s.gun.angle(), angle_of(enemy.position())));
}

TEST_CASE("a turret's bad numbers are refused") {
    Battery s;
    CHECK_ERROR(invalid_argument, "Turret::turn_speed", s.gun.add(Turret{.turn_speed = -1}));
    CHECK_ERROR(invalid_argument, "Turret::reload_time must be positive",
                s.gun.add(Turret{.reload_time = 0}));
    s.gun.add(Turret{}).range = not_a_number;
    CHECK_ERROR(invalid_argument, "Turret::range", s.tick());
}

}  // namespace
}  // namespace strata::test
