// What players expect of walking and jumping.
#include "course.hpp"

namespace strata::test {
namespace {

TEST_CASE("a top-down body is eased round a corner that it barely clips") {
    const auto gets_by = [](double clipped, TopDown settings) {
        Course s;
        s.solid({{100, -clipped}, {200, 100}});
        const Instance hero = s.body({0, 0});
        settings.steer = {1, 0};
        hero.add(settings);
        double longest = 0;
        for (int tick = 0; tick < 60; ++tick) {
            s.tick();
            longest = std::max(longest, std::abs(hero.position().y - hero.previous_position().y));
        }
        CHECK(longest <= 200.0 / 60 + 1e-9);
        CHECK(!Course::is_buried(hero));
        return hero.position().x > 120 && near(hero.position().y, -clipped, 1e-5);
    };
    for (const double clipped : {0.3, 4.0, 10.0}) CHECK(gets_by(clipped, {}));
    CHECK(!gets_by(11, {}));
    CHECK(gets_by(20, {.corner_correction = 20}));
    CHECK(!gets_by(1, {.corner_correction = 0}));
    CHECK(!gets_by(1, {.directions = Directions::horizontal}));
}

TEST_CASE("a top-down body finds a corridor of exactly its own width, head-on or along the wall") {
    for (const double speed : {60.0, 200.0, 1500.0}) {
        for (const Vec2 steer : {Vec2{1, 1}, Vec2{-1, 1}, Vec2{0, 1}}) {
            for (const double start : {0.0, 1.37, -4.1}) {
                CAPTURE(speed);
                CAPTURE(steer);
                CAPTURE(start);
                Course s;
                const Instance map = s.tiles();
                map.add(Solid{});
                map.get<Tilemap>().fill({{-40, 0}, {80, 400}}, {1});
                map.get<Tilemap>().fill({{0, 0}, {1, 400}}, {});
                const Instance hero = s.box(Rect::around({8 + start - 50 * steer.x, -8}, {16, 16}));
                hero.add(TopDown{.max_speed = speed, .acceleration = 10 * speed, .steer = steer});
                s.tick(120);
                CHECK(hero.position().x == 8);
                CHECK(hero.position().y > 16);
            }
        }
    }
}

TEST_CASE("a jump whose head barely clips a corner goes round it, if that is asked for") {
    const auto gets_by = [](double clipped, double correction) {
        Course s;
        s.ground();
        s.solid({{10 - clipped, -80}, {100, -60}});
        const Instance hero = s.body({0, 0});
        hero.add(Platformer{.corner_correction = correction});
        s.tick();
        hero.get<Platformer>().jump = true;
        s.tick(26);
        return near(hero.position(), {-clipped, -140.83}, 0.01);
    };
    CHECK(gets_by(4.5, 5));
    CHECK(!gets_by(5.5, 5));
    CHECK(!gets_by(1, 0));
}

TEST_CASE_FIXTURE(Course, "a rising jump lands on a walkable slope, and can jump again") {
    ground();
    const Instance slope = solid({{0, -1000}, {1000, 0}}, rising());
    const Instance hero = body({-400, 0});
    Platformer& state = hero.add(Platformer{.jump_speed = 320, .gravity = 800, .walk = 1});
    while (hero.position().x < -25) tick();
    state.jump = true;
    double landed_rising = 0;
    for (tick(); !state.on_floor(); tick()) landed_rising = -state.velocity.y;
    CHECK(landed_rising > 0);
    CHECK(state.floor == slope);
    CHECK(state.landing_speed == 0);
    CHECK(!state.jumping);
}

TEST_CASE("a jump that inherits its floor's velocity comes down where it left") {
    for (const Phase phase : {Phase::movement, Phase::update}) {
        for (const bool inherits : {false, true}) {
            Course s;
            const Instance train = s.solid({{-500, 0}, {500, 10}});
            s.drive(train, {240, 0}, phase);
            const Instance hero = s.body({0, 0});
            Platformer& state = hero.add(Platformer{.inherit_floor_velocity = inherits});
            s.tick(5);
            const double spot = hero.position().x - train.position().x;
            state.jump = true;
            s.tick(70);
            const double slip = hero.position().x - train.position().x - spot;
            CHECK((inherits ? near(slip, 0, 1e-6) : slip < -190));
        }
    }
}

TEST_CASE_FIXTURE(Course, "a row of crates is pushed at their speed, as far as a wall") {
    solid({{200, -100}, {210, 100}});
    const Instances crates{body({30, 0}), body({60, 0})};
    for (const Instance crate : crates) crate.add(Pushable{});
    const Instance hero = body({0, 0});
    const TopDown& state = hero.add(TopDown{.steer = {1, 0}});
    tick(30);
    const double before = crates[1].position().x;
    tick(30);
    CHECK(near(crates[1].position().x - before, 60, 1e-3));
    CHECK(state.pushing == crates[0]);
    tick(90);
    CHECK(near(crates[1].position(), {190, 0}, 1e-4));
    CHECK(near(hero.position(), {150, 0}, 1e-4));
    CHECK(!state.pushing);
    CHECK(!crates[0].get<Pushable>().crushed);
}

TEST_CASE("a crate stays put if it, the one behind it or the walker says so") {
    for (int variant = 0; variant < 3; ++variant) {
        Course s;
        const Instance crate = s.body({30, 0});
        crate.add(Pushable{.max_speed = variant == 0 ? 0.0 : 100.0, .pushes = variant != 1});
        s.body({50, 0}).add(Pushable{});
        s.body({0, 0}).add(TopDown{.pushes = variant != 2, .steer = {1, 0}});
        s.tick(60);
        CHECK(crate.position() == Vec2{30, 0});
        CHECK_ERROR(invalid_argument, "Pushable::max_speed", crate.add(Pushable{.max_speed = -1}));
    }
}

TEST_CASE_FIXTURE(Course, "a platformer pushes a crate with another on top over a ledge, where they fall") {
    solid({{-100, 0}, {100, 10}});
    solid({{-100, 200}, {900, 210}});
    const Instances crates{body({40, 0}), body({40, -30})};
    crates[1].set_size({10, 10});
    for (const Instance crate : crates) {
        crate.add(Pushable{});
        crate.add(Platformer{.read_input = false});
    }
    Platformer& state = body({0, 0}).add(Platformer{.walk = 1});
    tick(25);
    CHECK(state.pushing == crates[0]);
    CHECK(state.wall == 0);
    CHECK(near(crates[1].position().x, crates[0].position().x, 1e-4));
    while (crates[0].get<Platformer>().on_floor()) tick();
    state.walk = 0;
    tick(60);
    CHECK(crates[0].position().y == 200);
    CHECK(near(crates[1].position().y, 170, 1e-4));
}

TEST_CASE("crates keep their order before a piston of any speed, and on a lift that they fall on") {
    for (const double speed : {200.0, 400.0, 3000.0}) {
        for (const bool lifted : {false, true}) {
            CAPTURE(speed);
            CAPTURE(lifted);
            Course s;
            s.drive(s.solid({{-50, 0}, {50, 10}}), {0, -speed});
            Instances crates;
            for (const int nth : {2, 0, 4, 1, 3}) {
                crates.emplace_back(s.body({0, -100 - 33 * nth})).add(Pushable{});
                if (lifted) crates.back().add(Platformer{.read_input = false});
            }
            Instances crushers;
            for (const Instance crate : crates) on_crushed(crate, into(crushers));
            s.tick(60);
            CHECK(crushers.empty());
            CHECK(near(crates[1].position().y, -speed, 1e-3));
            CHECK(near(crates[0].position().y, -speed - 60, 1e-3));
            CHECK(near(crates[2].position().y, -speed - 120, 1e-3));
        }
    }
}

TEST_CASE_FIXTURE(Course,
                  "a walker that is a little off line follows its crate into a passage of their width") {
    solid({{100, -100}, {400, -30}});
    solid({{100, 0}, {400, 100}});
    body({50, 0}).add(Pushable{});
    const Instance hero = body({0, 3});
    hero.add(TopDown{.steer = {1, 0}});
    tick(120);
    CHECK(hero.position().x > 150);
}

TEST_CASE("a crate is pushed into a pit of its own width, and up a steep ramp") {
    for (const int variant : {0, 1, 2}) {
        const bool ramp = variant == 2;
        Course s;
        s.solid({{-500, 30}, {500, 40}});
        s.solid({{-500, 0}, {100, 30}});
        s.solid({{ramp ? 100 : 120, 0}, {900, 30}});
        if (ramp) s.solid({{100, -500}, {600, 0}}, Course::rising());
        const Instance crate = s.body({variant == 0 ? 41.3 : 40, 0});
        crate.add(Pushable{});
        crate.add(Platformer{.read_input = false});
        const Instance hero = s.body({0, 0});
        hero.set_size({20, 20});
        hero.add(Platformer{.walk = 1});
        s.tick(150);
        CHECK((ramp ? crate.position().y < -200 : crate.position() == Vec2{110, 30}));
    }
}

}  // namespace
}  // namespace strata::test
