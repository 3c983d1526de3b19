// Behaviours together, as games use them.
#include "course.hpp"

using namespace strata;
using namespace strata::test;

TEST_CASE("a platformer whose frames differ in height keeps its feet on any floor") {
    for (const bool one_way : {false, true}) {
        for (const Vec2 drift : {Vec2{0, 0}, Vec2{40, -70}, Vec2{-40, 70}}) {
            CAPTURE(one_way);
            CAPTURE(drift);
            Course course;
            const Rect slab{{-500, 0}, {500, 2}};
            const Instance floor = one_way ? course.jump_through(slab) : course.solid(slab);
            const Instance hero = course.body({0, -15});
            hero.set_origin({0.5, 0.5});
            hero.add(Platformer{.read_input = false, .walk = 0.1});
            course.tick(2);
            course.drive(floor, drift);
            int falls = 0;
            on_fall(hero, [&] { ++falls; });
            double worst = 0;
            for (const double height : {24.0, 24.0, 31.3, 31.3, 12.0, 40.0, 30.0, 30.0}) {
                course.in_tick([&] { hero.snap_size({20, height}); }, Phase::animation);
                worst = std::max(worst, std::abs(hero.bounds().max.y - floor.bounds().min.y));
            }
            CHECK(worst < 0.01);
            CHECK(falls == 0);
            CHECK(hero.get<Platformer>().floor == floor);
        }
    }
}

TEST_CASE_FIXTURE(Course, "a game may keep a crouching platformer's feet in place itself, or lift them") {
    jump_through({{-500, 0}, {500, 2}});
    const Instance hero = body({0, -15});
    hero.set_origin({0.5, 0.5});
    hero.add(Platformer{.gravity = 1, .read_input = false});
    tick(2);
    REQUIRE(hero.get<Platformer>().on_floor());
    in_tick([&] {
        hero.set_size({20, 20});
        hero.move_by({0, 5});
    });
    tick();
    CHECK(std::abs(hero.bounds().max.y) < 0.01);
    in_tick([&] { hero.move_by({0, -3}); });
    tick();
    CHECK(std::abs(hero.bounds().max.y + 3) < 0.01);
    CHECK_FALSE(hero.get<Platformer>().on_floor());
}

TEST_CASE("flipping an off-centre shape at a thin wall does not take a body through it") {
    for (const double side : {1.0, -1.0}) {
        Course course;
        course.ground();
        course.solid(Rect::around({51 * side, -50}, {2, 100}));
        const Instance hero = course.body({0, 0});
        hero.set_size({32, 30});
        hero.set_shape(Shape::box({{0.1, 0}, {0.55, 1}}));
        hero.set_flip(side < 0, false);
        hero.add(Platformer{.read_input = false, .walk = side});
        course.tick(60);
        course.in_tick([&] { hero.set_flip(side > 0, false); });
        CHECK(hero.position().x * side == doctest::Approx(50 - 0.4 * 32));
        CHECK_FALSE(Course::is_buried(hero));
    }
}

TEST_CASE_FIXTURE(Course, "the rider of a floor that wraps is not drawn crossing the screen") {
    const Instance floor = solid({{0, 0}, {60, 10}});
    const Instance rider = body({30, 0});
    rider.add(Platformer{});
    tick();
    floor.add(Wrap{.rect = Rect{{-100, -100}, {100, 100}}});
    drive(floor, {300, 0});
    double longest = 0;
    for (int done = 0; done < 100; ++done) {
        tick();
        longest = std::max(longest, std::abs(rider.position().x - rider.previous_position().x));
    }
    CHECK(longest == doctest::Approx(5));
    CHECK(rider.position().x == doctest::Approx(floor.position().x));
}

TEST_CASE_FIXTURE(Course, "a bound walker leaves an edge as readily as a wall") {
    ground();
    const KeepInside bound{.rect = Rect{{-100, -500}, {100, 0}}};
    const Instance runner = body({0, 0});
    const Instance walker = body({0, -400});
    runner.add(bound);
    walker.add(bound);
    Platformer& legs = runner.add(Platformer{.read_input = false, .walk = 1});
    TopDown& feet = walker.add(TopDown{.read_input = false, .steer = {-1, 1}});
    tick(60);
    CHECK(legs.velocity == Vec2{0, 0});
    CHECK(feet.velocity.x == 0);
    CHECK(feet.velocity.y > 100);
    runner.get<Platformer>().walk = -1;
    walker.get<TopDown>().steer = {1, 0};
    tick();
    CHECK(runner.position().x < 90);
    CHECK(walker.position().x > -90);
}

TEST_CASE("a bullet and a thin solid that fly at each other never swap places") {
    for (const AtSolid at_solid : {AtSolid::destroy, AtSolid::bounce}) {
        int swaps = 0;
        int hits = 0;
        for (int start = 100; start < 140; ++start) {
            Course course;
            const Instance wall = course.solid({{start, -50}, {start + 2, 50}});
            course.drive(wall, {-900, 0});
            const Instance shot = course.box({{-2, -2}, {2, 2}});
            shot.add(Bullet{.speed = 400, .at_solid = at_solid});
            on_bullet_hit(shot, [&](BulletHit hit) { hits += hit.normal == Vec2{-1, 0} ? 1 : 1000; });
            course.tick(20);
            swaps += shot && shot.bounds().max.x > wall.bounds().min.x + 1e-6 ? 1 : 0;
        }
        CHECK(swaps == 0);
        CHECK(hits >= 40);
        CHECK(hits <= (at_solid == AtSolid::bounce ? 80 : 40));  // the wall may catch it up once
    }
}

TEST_CASE_FIXTURE(Course, "a moving solid does not hit a bullet that outruns it, and lifts one in silence") {
    const Instance lift = solid({{-50, 0}, {50, 2}});
    const Instance shot = box({{-22, -5}, {-18, -1}});
    shot.add(Bullet{.speed = 0, .direction = {0, -1}});
    const Instance ball = box({{18, -4}, {22, 0}});
    ball.add(Bullet{.speed = 0,
                    .gravity = {0, 1000},
                    .face_motion = false,
                    .at_solid = AtSolid::bounce,
                    .restitution = 0});
    int hits = 0;
    on_bullet_hit(layout, Filter::all(), [&](Instance, BulletHit) { ++hits; });
    tick();
    drive(lift, {0, -300});
    shot.get<Bullet>().speed = 400;
    tick(60);
    CHECK(hits == 1);
    REQUIRE(shot);
    CHECK(shot.position().y == doctest::Approx(-403));
    CHECK(shot.get<Bullet>().distance == doctest::Approx(400));
    CHECK(std::abs(ball.bounds().max.y - lift.bounds().min.y) < 0.01);
}

TEST_CASE("a paddle speeds a ball up only to keep it ahead") {
    for (const double paddle_speed : {100.0, 900.0}) {
        for (int start = 100; start < 110; ++start) {
            Course course;
            course.drive(course.solid({{start, -50}, {start + 20, 50}}), {-paddle_speed, 0});
            const Instance ball = course.box({{-2, -2}, {2, 2}});
            const Bullet& flight = ball.add(Bullet{.speed = 400, .at_solid = AtSolid::bounce});
            course.tick(30);
            CHECK(flight.direction == Vec2{-1, 0});
            CHECK(flight.speed == doctest::Approx(std::max(400.0, paddle_speed)));
        }
    }
}
