#include "course.hpp"

namespace strata::test {
namespace {

// A hero at rest with its feet at a place, and a count of its events since.
struct Runner {
    Runner(Course& on, Vec2 feet, const Platformer& settings = {})
        : course(on), body(on.body(feet)), state(body.add(settings)) {
        course.tick();
        on_jump(body, [this] { ++jumps; });
        on_landed(body, [this] { ++landings; });
        on_fall(body, [this] { ++falls; });
    }

    // How far above its present place it gets before it starts down.
    double apex() {
        const double from = body.position().y;
        double top = from;
        do {
            course.tick();
            top = std::min(top, body.position().y);
        } while (!state.falling && !state.on_floor());
        return from - top;
    }

    Course& course;
    Instance body;
    Platformer& state;
    int jumps = 0;
    int landings = 0;
    int falls = 0;
};

}  // namespace

TEST_CASE("Platformer: a jump's height does not depend on the tick rate") {
    for (const double rate : {30, 60, 144}) {
        CAPTURE(rate);
        Course course(rate);
        course.ground();
        Runner hero(course, {0, 0}, {.air_jumps = 1});
        for (const bool can_jump : {true, true, false}) {
            hero.state.jump = true;
            CHECK(near(hero.apex(), can_jump ? 140.83 : 0, 0.1));
        }
        course.tick(static_cast<int>(rate));
        CHECK(hero.body.position() == Vec2{0, 0});
        CHECK(hero.jumps == 2);
        CHECK(hero.falls == 2);
        CHECK(hero.landings == 1);
        CHECK(hero.state.air_jumps_used == 0);
        CHECK(hero.state.landing_speed > 900);
    }
}

TEST_CASE("Platformer: running, turning and falling do not depend on the tick rate") {
    for (const int rate : {30, 60, 144}) {
        Course course(rate);
        const Instance hero = course.body({0, 0});
        Platformer& state = hero.add(Platformer{.walk = 1});
        course.tick(rate);
        CHECK(near(hero.position(), {330 - 330.0 * 330 / 3000, 1000 - 1000.0 * 1000 / 3000}, 1e-6));
        CHECK(state.velocity == Vec2{330, 1000});
        state.walk = -1;
        course.tick(rate);
        CHECK(near(hero.position().x, 293.7 - 330 * (1 - 0.44), 1e-6));
        CHECK(state.facing == -1);
    }
}

TEST_CASE_FIXTURE(Course, "Platformer: it is playable as it comes") {
    ground();
    Runner hero(*this, {0, 0});
    Runner enemy(*this, {0, 0}, {.read_input = false});
    const Input input = engine.input();
    SUBCASE("keys") {
        input.press(Key::right);
        input.press(Key::up);
        input.press(Key::space);
        tick(20);
        CHECK(hero.state.velocity.x == 330);
    }
    SUBCASE("a gamepad") {
        input.move_axis(PadAxis::left_x, -0.6);
        input.press(PadButton::south);
        tick(20);
        CHECK(near(hero.state.velocity.x, -165, 0.01));
    }
    SUBCASE("the game's own actions replace them") {
        input.define_axis("move", {{Key::j}, {Key::l}});
        input.define_action("jump", {Key::k});
        input.press(Key::right);
        input.press(Key::space);
        tick(5);
        CHECK(hero.body.position() == Vec2{0, 0});
        input.press(Key::j);
        input.press(Key::k);
        tick(20);
        CHECK(hero.state.velocity.x == -330);
    }
    CHECK(hero.jumps == 1);
    CHECK(enemy.body.position() == Vec2{0, 0});
}

TEST_CASE_FIXTURE(Course, "Platformer: letting go cuts a jump, and holding sustains it") {
    ground();
    SUBCASE("cut") {
        Runner hero(*this, {0, 0}, {.jump_cut = 0.5});
        engine.input().press(Key::space);
        tick(6);
        engine.input().release(Key::space);
        CHECK(near(hero.apex(), 250.0 * 250 / 3000, 0.1));
    }
    SUBCASE("sustained") {
        Runner hero(*this, {0, 0}, {.jump_sustain = 0.2});
        hero.state.jump = true;
        CHECK(near(hero.apex(), 130 + 140.83, 0.1));
        tick(60);
        hero.state.jump = true;
        tick(3);
        hero.state.end_jump = true;
        CHECK(near(hero.apex(), 140.83, 0.1));
    }
}

TEST_CASE("Platformer: coyote time and the jump buffer last as long as they say") {
    for (int wait = 0; wait < 10; ++wait) {
        CAPTURE(wait);
        Course course;
        course.solid({{-100, 0}, {0, 10}});
        Runner late(course, {0, 0}, {.walk = 1});
        while (late.state.on_floor()) course.tick();
        course.tick(wait);
        late.state.jump = true;
        course.tick();
        CHECK(late.jumps == (wait < 6 ? 1 : 0));

        // It lands in the 22nd tick, and can jump in the 23rd.
        Runner early(course, {-50, -100});
        course.tick(21 - wait);
        early.state.jump = true;
        course.tick(15);
        CHECK(early.jumps == (wait <= 6 ? 1 : 0));
    }
}

TEST_CASE_FIXTURE(Course, "Platformer: a ceiling ends a jump and a wall ends a run") {
    ground();
    solid({{-50, -100}, {50, -60}});
    solid({{100, -100}, {150, 0}});
    Runner hero(*this, {0, 0});
    hero.state.jump = true;
    CHECK(hero.apex() == 30);
    hero.state.walk = 1;
    tick(60);
    CHECK(hero.body.position() == Vec2{90, 0});
    CHECK(hero.state.velocity == Vec2{0, 0});
    CHECK(hero.state.wall == 1);
}

TEST_CASE_FIXTURE(Course, "Platformer: it keeps its feet and its speed over hills of sprites and of tiles") {
    ground();
    solid({{100, -64}, {164, 0}}, rising());
    solid({{164, -64}, {200, 0}});
    solid({{200, -64}, {264, 0}}, falling());
    solid({{300, -40}, {400, 0}}, Shape::polygon({{0, 1}, {0.5, 0}, {1, 1}}));
    const Instance map = tiles({480, 0});
    for (int i = 0; i < 4; ++i) {
        map.get<Tilemap>().set_tile({i, -1 - i}, {2});
        map.get<Tilemap>().fill({{i + 1, -1 - i}, {6 - 2 * i, 1}}, {1});
        map.get<Tilemap>().set_tile({7 - i, -1 - i}, {3});
    }
    map.add(Solid{});
    Runner hero(*this, {0, 0});
    SUBCASE("a box") {}
    SUBCASE("a circle") {
        hero.body.set_size({20, 20});
        hero.body.set_shape(Shape::circle());
    }
    for (const double way : {1, -1}) {
        hero.state.walk = way;
        hero.state.velocity.x = 330 * way;
        double top = 0;
        for (int step = 0; step < 130; ++step) {
            const double from = hero.body.position().x;
            tick();
            CHECK(near(hero.body.position().x - from, 5.5 * way, 0.02));
            CHECK(hero.state.on_floor());
            top = std::min(top, hero.body.position().y);
        }
        CHECK(near(top, -64, 1e-4));
    }
    CHECK(hero.falls == 0);
}

TEST_CASE_FIXTURE(Course, "Platformer: it rests on a slope, but neither climbs nor clings to a steep one") {
    ground();
    solid({{100, -100}, {200, 0}}, rising());
    solid({{-200, -200}, {-100, 0}}, falling());
    Runner resting(*this, {140, -50});
    Runner climbing(*this, {-50, 0}, {.walk = -1});
    Runner clinging(*this, {-165, -151}, {.walk = -1});
    tick(90);
    CHECK(near(resting.body.position(), {140, -50}, 1e-5));
    for (const Runner* hero : {&climbing, &clinging}) {
        CHECK(near(hero->body.position(), {-90, 0}, 1e-3));
        CHECK(hero->state.on_floor());
    }
    CHECK(climbing.falls == 0);
}

TEST_CASE_FIXTURE(Course, "Platformer: it can stand in a cleft between steep slopes, and jump out") {
    solid({{-100, -300}, {0, 0}}, falling());
    solid({{0, -300}, {100, 0}}, rising());
    Runner hero(*this, {20, -200});
    tick(120);
    CHECK(near(hero.body.position(), {0, -30}, 0.05));
    CHECK(hero.landings == 1);
    hero.state.jump = true;
    CHECK(near(hero.apex(), 140.83, 0.1));
}

TEST_CASE("Platformer: a jump whose apex equals a ledge ends on it or falls freely") {
    Course course;
    course.ground();
    std::vector<std::pair<Instance, double>> heroes;
    for (int step = 0; step <= 400; ++step) {
        const double height = 139 + step * 0.01;
        const double x = step * 10 - 2000;
        const Instance hero = course.body({x, 0});
        hero.set_size({2, 30});
        hero.add(Platformer{.max_speed = 3, .walk = 1, .jump = true});
        course.solid({{x + 1, -height}, {x + 8, 0}});
        heroes.emplace_back(hero, height);
    }
    course.tick(56);
    for (const auto& [hero, height] : heroes) {
        CAPTURE(height);
        CHECK(hero.get<Platformer>().on_floor());
        const bool on_top = near(hero.position().y, -height, 1e-5);
        CHECK((on_top || hero.position().y == 0));
        if (std::abs(height - 140.83) > 0.25) CHECK(on_top == (height < 140.83));
    }
}

TEST_CASE("Platformer: the side of a jump-through does not disturb a walk down a slope") {
    const auto track = [](bool with_platform) {
        Course course;
        course.solid({{0, 0}, {400, 400}}, Course::falling());
        if (with_platform) course.jump_through({{100, 70}, {200, 110}});
        Runner hero(course, {20, 10});
        hero.state.walk = 1;
        hero.state.velocity.x = 330;
        std::vector<Vec2> places;
        for (int step = 0; step < 60; ++step) {
            course.tick();
            CHECK(hero.state.on_floor());
            places.push_back(hero.body.position());
        }
        return places;
    };
    CHECK((track(true) == track(false)));
}

TEST_CASE("Platformer: falling while pressing into stacked blocks is free fall") {
    for (const double x : {10.0, 10.1}) {
        Course course;
        for (int i = 0; i < 10; ++i) course.solid({{x, i * 32}, {x + 32 + i * 0.3, i * 32 + 32}});
        Runner pressing(course, {0, 5}, {.acceleration = 1e5, .walk = 1});
        Runner free(course, {-100, 5});
        for (double expected = 0; expected < 310; course.tick()) {
            expected = free.body.position().y + free.state.velocity.y / 60 + 1500.0 / 7200;
            CHECK(near(pressing.body.position(), {x - 10, expected}, 1e-5));
        }
        CHECK(pressing.landings == 0);
    }
}

TEST_CASE_FIXTURE(Course, "Platformer: it jumps up through a jump-through, and drops down one at a time") {
    ground();
    SUBCASE("sprites") {
        jump_through({{-50, -64}, {0, -60}});
        jump_through({{0, -64}, {50, -60}});
        jump_through({{-50, -48}, {50, -44}});
    }
    SUBCASE("tiles") {
        const Instance map = tiles();
        map.get<Tilemap>().fill({{-3, -4}, {6, 2}}, {1});
        map.add(JumpThrough{});
    }
    Runner hero(*this, {0, 0});
    hero.state.jump = true;
    tick(60);
    CHECK(hero.body.position().y == -64);
    hero.state.drop = true;
    tick(30);
    CHECK(hero.body.position().y == -48);
    engine.input().press(Key::down);
    engine.input().press(Key::space);
    tick(30);
    CHECK(hero.body.position().y == 0);
    hero.state.drop = true;
    tick();
    CHECK(hero.state.on_floor());
    CHECK(hero.jumps == 1);
}

TEST_CASE_FIXTURE(Course, "Platformer: growing into its floor, it stays on top") {
    SUBCASE("solid") {
        ground();
    }
    SUBCASE("jump-through") {
        jump_through({{-50, 0}, {50, 2}});
    }
    const Instance hero = layer.spawn(red, {0, -5});
    const Platformer& state = hero.add(Platformer{});
    tick();
    hero.set_size({30, 16});
    tick();
    CHECK(hero.position() == Vec2{0, -8});
    CHECK(state.on_floor());
}

TEST_CASE("Platformer: gravity works in all four directions") {
    using enum GravityDirection;
    for (const auto& [direction, fall] :
         {std::pair{down, Vec2{0, 1}}, {left, {-1, 0}}, {up, {0, -1}}, {right, {1, 0}}}) {
        Course course;
        course.solid(Rect::around(fall * 1100.0, {2000, 2000}));
        const Instance hero = course.layer.spawn(course.red, {0, 0});
        Platformer& state = hero.add(Platformer{.gravity_direction = direction});
        course.tick(30);
        CHECK(hero.position() == fall * 95.0);
        CHECK(state.floor_normal() == -fall);
        course.engine.input().press(fall.x == 0 ? Key::right : Key::down);
        state.jump = true;
        course.tick(26);
        CHECK(near(hero.position(), fall * (95 - 140.83) + glm::abs(Vec2{fall.y, fall.x}) * 106.7, 0.01));
    }
}

TEST_CASE_FIXTURE(Course, "Platformer: standing fires on_collision once, and leaving on_separation once") {
    const Instance floor = ground();
    SUBCASE("still") {}
    SUBCASE("moving") {
        drive(floor, {13, -47}, Phase::update);
    }
    Pairs met;
    Pairs parted;
    layout.on_collision(red, blue, into(met));
    layout.on_separation(red, blue, into(parted));
    Runner hero(*this, {0, -20});
    tick(60);
    CHECK(met == Pairs{{hero.body, floor}});
    CHECK(parted.empty());
    hero.state.jump = true;
    tick(10);
    CHECK(met.size() == 1);
    CHECK(parted == met);
}

TEST_CASE_FIXTURE(Course, "Platformer: a floor that is destroyed or opened lets it fall") {
    const Instance floor = ground();
    Runner hero(*this, {0, 0});
    SUBCASE("destroyed") {
        in_tick([&] { floor.destroy(); });
        CHECK(hero.state.floor == Instance{});
    }
    SUBCASE("no longer solid") {
        floor.remove<Solid>();
    }
    tick(10);
    CHECK(hero.body.position().y > 10);
    CHECK(hero.falls == 1);
}

TEST_CASE_FIXTURE(Course, "Platformer: setting its velocity throws it") {
    ground();
    Runner hero(*this, {0, 0});
    hero.state.velocity.y = -900;
    CHECK(near(hero.apex(), 270, 0.1));
    CHECK(hero.jumps == 0);
}

TEST_CASE_FIXTURE(Course, "Platformer: spawned in a wall it comes out, and buried it is crushed") {
    int crushes = 0;
    on_crushed(layout, red, [&](Instance, Instance) { ++crushes; });
    const Instance wall = solid({{-5000, 0}, {5000, 10000}});
    Runner shallow(*this, {0, 45});
    CHECK(shallow.body.position() == Vec2{0, 0});
    CHECK(shallow.state.on_floor());
    Runner deep(*this, {0, 5000});
    tick(3);
    CHECK(deep.state.crushed);
    CHECK(deep.body.position() == Vec2{0, 5000});
    CHECK(crushes == 1);
    wall.destroy();
    tick(3);
    CHECK(!deep.state.crushed);
    CHECK(deep.state.falling);
}

TEST_CASE_FIXTURE(Course, "Platformer: bad fields are refused, when added and later") {
    const Instance other = body({0, 0});
    CHECK_ERROR(invalid_argument, "Platformer::max_speed", other.add(Platformer{.max_speed = -1}));
    CHECK_ERROR(invalid_argument, "Platformer::gravity", other.add(Platformer{.gravity = not_a_number}));
    CHECK_ERROR(invalid_argument, "Platformer::max_slope", other.add(Platformer{.max_slope = 90}));
    CHECK(!other.has<Platformer>());

    other.add(Platformer{});
    Platformer& state = body({0, 0}).add(Platformer{});
    state.velocity.x = not_a_number;
    CHECK_ERROR(invalid_argument, "instance 2 of type \"red\": Platformer::velocity", tick());
    state = {};
    state.jump_speed = -650;
    CHECK_ERROR(invalid_argument, "Platformer::jump_speed", tick());
    state = {.jump_action = "leap"};
    CHECK_ERROR(not_found, "leap", tick());
    CHECK(other.position() == Vec2{0, 0});
    state = {};
    tick();
    CHECK(other.position().y > 0);
}

TEST_CASE_FIXTURE(Course, "Platformer: while time stands still, so does it") {
    ground();
    Runner hero(*this, {0, 0});
    layout.set_time_scale(0);
    hero.state.jump = true;
    tick(20);
    CHECK(hero.jumps == 0);
    layout.set_time_scale(1);
    CHECK(near(hero.apex(), 140.83, 0.1));
}

TEST_CASE_FIXTURE(Course, "Platformer: its events may destroy it and make others") {
    ground();
    on_landed(layout, red, [&](Instance landed) {
        landed.destroy();
        layer.spawn(blue, {0, -500}).add(Platformer{});
    });
    for (int i = 0; i < 3; ++i) body({0, 0}).add(Platformer{});
    tick(2);
    CHECK(layout.count(red) == 0);
    CHECK(layout.count<Platformer>() == 3);
}

}  // namespace strata::test
