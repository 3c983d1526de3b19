// Bullets among things that move.
#include "course.hpp"
#include "replay/twins.hpp"
#include "support/dice.hpp"

namespace strata::test {
namespace {

struct Gallery : Course {
    Gallery() {
        on_bullet_hit(layout, shot, [this](Instance, BulletHit hit) { hits.push_back(hit.instance); });
    }
    Instance fire(const Bullet& bullet, Vec2 from = {}) const {
        const Instance instance = layer.spawn(shot, from);
        instance.add(bullet);
        return instance;
    }

    ObjectType shot = engine.define({.name = "shot", .size = {4, 4}});
    Instances hits;
};

TEST_CASE("a paddle drives a ball before it, whenever and however fast it moves") {
    for (const Moment& when : every_moment) {
        for (const double step : {5.0, 10.0, 300.0}) {
            CAPTURE(&when - every_moment.data());
            CAPTURE(step);
            Gallery s;
            const Instance paddle = s.solid({{-4, -40}, {4, 40}});
            s.drive(paddle, {step * 60, 0}, when);
            const Instance ball = s.fire({.direction = {-1, 0}, .at_solid = AtSolid::bounce}, {101.3, 0});
            double least_lead = infinity;
            for (int tick = 0; tick < 30; ++tick) {
                s.tick();
                least_lead = std::min(least_lead, ball.position().x - paddle.position().x);
            }
            CHECK(least_lead > 6 - 1e-6);
            CHECK(s.hits == Instances{paddle});
            CHECK(ball.get<Bullet>().speed == doctest::Approx(std::max(400.0, step * 60)));
        }
    }
}

TEST_CASE("a bullet meets what crosses its way at that moment, and nothing that crosses later") {
    for (const Moment& when : every_moment) {
        for (const bool as_target : {false, true}) {
            CAPTURE(&when - every_moment.data());
            Gallery s;
            const Instance met = s.box({{48, -102}, {52, -98}});
            const Instance missed = s.box({{8, -182}, {12, -178}});
            for (const Instance foe : {met, missed}) s.drive(foe, {0, 200 * 60}, when);
            Pairs collisions;
            s.layout.on_collision(s.shot, s.blue, into(collisions));
            const Instance bullet = s.fire({.speed = 6000, .targets = as_target ? s.blue : TypeOrFamily()});
            s.tick(3);
            CHECK(collisions == Pairs{{bullet, met}});
            CHECK(s.hits == (as_target ? Instances{met} : Instances{}));
            CHECK(bullet.alive() != as_target);
        }
    }
}

TEST_CASE("a target that moves in the default phase collides once with a bullet that it crosses") {
    Dice dice(3);
    for (int round = 0; round < 150; ++round) {
        Gallery s;
        const double speed = dice.real(400, 900);
        const Vec2 velocity = dice.vector(600);
        const Instance foe = s.layer.spawn(s.red, (Vec2{speed, 0} - velocity) / 4.0 + dice.vector(6));
        s.drive(foe, velocity, Phase::update);
        s.fire({.speed = speed});
        Pairs collisions;
        s.layout.on_collision(s.shot, s.red, into(collisions));
        s.tick(25);
        CHECK(collisions.size() == 1);
    }
}

TEST_CASE_FIXTURE(Gallery, "a paddle that is faster than a ball may be pushes it, and hits it once") {
    const Instance paddle = solid({{-4, -40}, {4, 40}});
    drive(paddle, {3000, 0}, Phase::update);
    const Instance ball =
        fire({.direction = {-1, 0}, .at_solid = AtSolid::bounce, .max_bounce_speed = 500}, {100, 0});
    tick(10);
    CHECK(near(ball.position(), {506, 0}, 1e-5));
    CHECK(ball.get<Bullet>().speed == 500);
    CHECK(hits.size() == 1);
}

TEST_CASE_FIXTURE(Gallery, "a teleport passes no bullet") {
    const Instance foe = box({{-110, -10}, {-90, 10}});
    foe.add(Solid{});
    fire({.speed = 1, .targets = blue});
    in_tick([&] { foe.teleport({100, 0}); });
    foe.set_position({-100, 0});
    tick();
    CHECK(hits.empty());
}

TEST_CASE_FIXTURE(Gallery, "bullets that fly at each other meet, and those that fly in file do not") {
    const ObjectType rock =
        engine.define({.name = "rock", .size = {4, 4}, .components = {Bullet{.speed = 3000}}});
    fire({.speed = 3000, .targets = rock}, {130, 0}).set_angle(180);
    const Instance oncoming = layer.spawn(rock, {});
    fire({.speed = 3000, .targets = rock}, {0, 50});
    fire({.speed = 3000}, {10, 50});
    layer.spawn(rock, {20, 50});
    Pairs collisions;
    layout.on_collision(shot, shot, into(collisions));
    tick(5);
    CHECK(hits == Instances{oncoming});
    CHECK(collisions.empty());
}

TEST_CASE_FIXTURE(Gallery, "collisions with a bullet come in the order of its flight, across subscriptions") {
    const Instance wall = solid({{90, -20}, {91, 20}});
    const Instance far = layer.spawn(red, {60, 0});
    const Instance near = layer.spawn(red, {30, 0});
    Instances met;
    bool destroys = false;
    const auto note = [&](Instance bullet, Instance other) {
        met.push_back(other);
        if (destroys) bullet.destroy();
    };
    layout.on_collision(shot, blue, note);
    layout.on_collision(shot, red, note);
    fire({.speed = 6000});
    tick(2);
    CHECK(met == Instances{near, far, wall});
    met.clear();
    destroys = true;
    fire({.speed = 6000});
    tick(2);
    CHECK(met == Instances{near});
}

TEST_CASE_FIXTURE(Gallery, "a fast bullet does not collide with the gun that it starts in") {
    const Instance gun = box({{-20, -8}, {20, 8}});
    Pairs collisions;
    layout.on_collision(shot, blue, into(collisions));
    fire({.speed = 6000});
    fire({.speed = 6000, .shooter = gun}, {-30, 0});
    tick(2);
    CHECK(collisions.empty());
}

TEST_CASE("a flipper of any speed throws a ball, and never turns through it") {
    for (const double degrees : {10.0, 45.0, 120.0}) {
        for (const Phase phase : {Phase::movement, Phase::update}) {
            CAPTURE(degrees);
            Gallery s;
            const Instance flipper = s.solid({{-100, -1}, {100, 1}});
            const Instance ball =
                s.fire({.speed = 0, .face_motion = false, .at_solid = AtSolid::bounce}, {70, 6});
            s.tick();
            s.in_tick([&] { flipper.set_angle(degrees); }, phase);
            CHECK(s.hits == Instances{flipper});
            CHECK(!Course::is_buried(ball));
            CHECK((angle_of(ball.position()) > degrees || glm::length(ball.position()) > 100));
            CHECK(ball.get<Bullet>().speed > 600);
        }
    }
}

TEST_CASE_FIXTURE(Gallery,
                  "a ball that a paddle pins to a wall squirts out, and one under a press is crushed") {
    solid({{-500, 100}, {500, 101}});
    const Instance ball = fire({.speed = 0, .face_motion = false, .at_solid = AtSolid::bounce}, {1, 90});
    Instances crushers;
    on_crushed(ball, into(crushers));
    SUBCASE("paddle") {
        const Instance paddle = solid({{-5, 0}, {5, 80}});
        for (int step = 0; step < 4; ++step) in_tick([&] { paddle.move_by({0, 5}); });
        CHECK(crushers.empty());
    }
    SUBCASE("press") {
        const Instance press = solid({{-400, -100}, {400, 80}});
        for (int step = 0; step < 4; ++step) in_tick([&] { press.move_by({0, 5}); });
        CHECK(crushers == Instances{press});
        CHECK(ball.get<Bullet>().crushed);
        press.destroy();
        tick();
    }
    CHECK(!ball.get<Bullet>().crushed);
    CHECK(!is_buried(ball));
    CHECK(ball.position().y < 100);
}

TEST_CASE_FIXTURE(Gallery, "a solid that appears on a bullet hits it") {
    const Instance bullet = fire({.speed = 60});
    tick(3);
    const Instance door = solid({{-50, -20}, {50, 20}});
    tick();
    CHECK(hits == Instances{door});
    CHECK(!bullet.alive());
}

TEST_CASE_FIXTURE(Gallery,
                  "a paddle that moves at a time scale of 0 still drives the ball, and adds no speed") {
    const Instance paddle = solid({{-54, -40}, {-46, 40}});
    const Instance ball = fire({.speed = 60, .direction = {-1, 0}, .at_solid = AtSolid::bounce});
    tick();
    layout.set_time_scale(0);
    for (const Phase phase : {Phase::early, Phase::update}) in_tick([&] { paddle.move_by({100, 0}); }, phase);
    CHECK(near(ball.position(), {156, 0}, 1e-5));
    CHECK(ball.get<Bullet>().speed == 60);
    CHECK(ball.get<Bullet>().direction == Vec2{1, 0});
}

TEST_CASE_FIXTURE(Gallery, "a wave takes no bullet through a wall, but the game may put one beyond it") {
    const Instance wall = solid({{-500, 20}, {500, 21}});
    fire({.speed = 60}).add(Sine{.property = SineProperty::y, .period = 0.2, .magnitude = 100});
    const Instance ball = fire({.speed = 60, .at_solid = AtSolid::bounce});
    in_tick([&] { ball.set_position({0, 100}); });
    in_tick([&] { ball.set_position({0, -100}); }, Phase::early);
    CHECK(hits == Instances{wall});
    CHECK(ball.position().y == -100);
}

TEST_CASE("shifting a bullet along with the walls changes nothing") {
    for (const Phase phase : {Phase::early, Phase::update}) {
        Gallery s;
        const Instances all{s.solid({{10, -50}, {11, 50}}), s.solid({{-11, -50}, {-10, 50}}),
                            s.fire({.speed = 60, .direction = {0, 1}})};
        s.in_tick(
            [&] {
                for (const Instance each : all) each.move_by({200, 0});
            },
            phase);
        s.tick();
        CHECK(s.hits.empty());
    }
}

TEST_CASE_FIXTURE(Gallery,
                  "an arrow goes along with the solid that it has stuck in, until the game moves it") {
    const Instance wheel = solid({{50, -20}, {90, 20}});
    const Instance arrow = fire({.speed = 6000, .at_solid = AtSolid::stop});
    tick();
    in_tick([&] {
        wheel.move_by({0, 30});
        wheel.set_angle(90);
    });
    CHECK(near(arrow.position(), {70, 8}, 1e-5));
    CHECK(arrow.angle() == 90);
    Pairs collisions;
    layout.on_collision(shot, blue, into(collisions));
    for (int step = 0; step < 40; ++step) in_tick([&] { wheel.set_angle(wheel.angle() + 7); });
    CHECK(collisions.empty());
    arrow.set_position({0, 0});
    in_tick([&] { wheel.move_by({0, 30}); });
    CHECK(arrow.position() == Vec2{0, 0});
}

TEST_CASE_FIXTURE(Twins, "what a bullet has met late in a tick is heard after a save, in order") {
    const Instance bullet = layer.spawn(red, {0, 0});
    bullet.add(Bullet{.speed = 0});
    const Instances foes{layer.spawn(blue, {-80, 0}), layer.spawn(blue, {-40, 0})};
    layout.on_collision(red, blue, [](Instance, Instance) {});
    in_tick([&] {
        for (const Instance foe : foes) foe.move_by({200, 0});
    });
    std::vector<double> places;
    copy().on_collision(other.red, other.blue,
                        [&](Instance, Instance foe) { places.push_back(foe.position().x); });
    other.tick(2);
    CHECK(places == std::vector<double>{160, 120});
}

TEST_CASE("one fast target does not widen the searches of bullets elsewhere") {
    const auto checks = [](double step) {
        Gallery s;
        for (int nth = 0; nth < 200; ++nth) {
            s.layer.spawn(s.red, {nth % 20 * 50, nth / 20 * 50});
            s.fire({.speed = 1, .targets = s.red}, {nth % 20 * 50 + 25, nth / 20 * 50 + 25});
        }
        s.drive(s.layer.spawn(s.red, {0, -5000}), {step * 60, 0});
        s.tick(2);
        return s.layout.stats().collision_checks;
    };
    CHECK(checks(2000) <= checks(1));
}

}  // namespace
}  // namespace strata::test
