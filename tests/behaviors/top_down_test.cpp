#include "course.hpp"

namespace strata::test {

TEST_CASE("TopDown: it starts and stops alike at any tick rate, and a diagonal is no faster") {
    for (const int rate : {30, 60, 144}) {
        Course course(rate);
        const Instance hero = course.body({0, 0});
        const TopDown& state = hero.add(TopDown{});
        course.engine.input().press(Key::right);
        course.engine.input().press(Key::s);
        course.tick(rate);
        CHECK(near(state.velocity, heading(45) * 200.0));
        CHECK(near(hero.position(), heading(45) * (200 - 200.0 * 200 / 1200), 1e-6));
        course.engine.input().release_all();
        course.tick(rate);
        CHECK(state.velocity == Vec2{0, 0});
        CHECK(near(hero.position(), heading(45) * (200 - 200.0 * 200 / 1200 + 40), 1e-6));
        CHECK(near(state.facing, heading(45)));
        CHECK(hero.angle() == 0);
    }
}

TEST_CASE_FIXTURE(Course, "TopDown: a stick gives any speed, in the directions allowed") {
    engine.input().define_vector("move", VectorDef::standard());
    engine.input().drive("move", heading(30) * 0.5);
    const auto velocity = [&](Directions directions) {
        const TopDown& state = body({0, 0}).add(TopDown{.directions = directions});
        tick(30);
        return state.velocity;
    };
    CHECK(near(velocity(Directions::any), heading(30) * 100.0, 0.01));
    CHECK(near(velocity(Directions::eight), heading(45) * 100.0, 0.01));
    CHECK(near(velocity(Directions::four), {100, 0}, 0.01));
    CHECK(near(velocity(Directions::horizontal), {100, 0}, 0.01));
    CHECK(near(velocity(Directions::vertical), {0, 50}, 0.01));
}

TEST_CASE_FIXTURE(Course, "TopDown: of four directions, the later key wins") {
    const TopDown& state = body({0, 0}).add(TopDown{.directions = Directions::four});
    engine.input().press(Key::left);
    tick(2);
    engine.input().press(Key::up);
    tick(60);
    CHECK(state.velocity == Vec2{0, -200});
    engine.input().release(Key::left);
    tick();
    engine.input().press(Key::right);
    tick(60);
    CHECK(state.velocity == Vec2{200, 0});
}

TEST_CASE_FIXTURE(Course, "TopDown: it slides along a wall of blocks, over jump-throughs, into a corner") {
    for (int i = 0; i < 10; ++i) solid({{10.1, i * 32 - 32}, {42, i * 32}});
    solid({{-100, 288}, {100, 300}});
    jump_through({{-100, 100}, {100, 110}});
    const Instance hero = body({0, 0});
    const TopDown& state = hero.add(TopDown{.read_input = false, .steer = {1, 1}});
    tick(90);
    CHECK(near(state.velocity, {0, 141.4}, 0.5));
    tick(90);
    CHECK(near(hero.position(), {0.1, 288}, 1e-5));
    CHECK(state.velocity == Vec2{0, 0});
}

TEST_CASE_FIXTURE(Course, "TopDown: it turns to face its way where there is room") {
    const Instance hero = body({0, 0});
    hero.set_origin({0.5, 0.5});
    hero.add(TopDown{.turn_speed = 360, .steer = {0, -1}});
    SUBCASE("in the open") {
        tick(10);
        CHECK(near(hero.angle(), -60));
        tick(10);
        CHECK(hero.angle() == -90);
    }
    SUBCASE("in a narrow passage") {
        solid({{-100, -500}, {-10, 500}});
        solid({{10, -500}, {100, 500}});
        tick(60);
        CHECK(hero.angle() == 0);
        CHECK(hero.position().y < -160);
    }
}

TEST_CASE_FIXTURE(Course, "TopDown: it leaves a wall that it was spawned in, and a moving one can crush it") {
    solid({{5, -500}, {100, 500}});
    const Instance press = solid({{-100, -500}, {-50, 500}});
    const Instance hero = body({0, 0});
    const TopDown& state = hero.add(TopDown{});
    Instances crushers;
    on_crushed(hero, into(crushers));
    tick();
    CHECK(hero.position() == Vec2{-5, 0});
    drive(press, {120, 0});
    tick(20);
    CHECK(state.crushed);
    CHECK(crushers == Instances{press});
}

TEST_CASE_FIXTURE(Course, "TopDown: bad fields are refused, when added and later") {
    const Instance hero = body({0, 0});
    CHECK_ERROR(invalid_argument, "TopDown::max_speed", hero.add(TopDown{.max_speed = -200}));
    TopDown& state = hero.add(TopDown{.velocity = {50, 0}});
    state.steer.y = not_a_number;
    CHECK_ERROR(invalid_argument, "instance 1 of type \"red\": TopDown::steer", tick());
    state = {.move_action = "walk"};
    CHECK_ERROR(not_found, "walk", tick());
    CHECK(hero.position() == Vec2{0, 0});
}

}  // namespace strata::test
