#include "course.hpp"
#include "support/dice.hpp"

namespace strata::test {

TEST_CASE("moving solids: a rider keeps its place, whenever and in whichever order its floor moves") {
    for (const Phase phase : {Phase::early, Phase::movement, Phase::animation, Phase::update, Phase::late}) {
        for (int variant = 0; variant < 8; ++variant) {
            CAPTURE(variant);
            Course course;
            const Rect rect{{-50, 0}, {50, 4}};
            Instance hero = variant & 1 ? course.body({7, 0}) : Instance{};
            const Instance floor = variant & 2 ? course.solid(rect) : course.jump_through(rect);
            if (!hero) hero = course.body({7, 0});
            const Platformer& state = hero.add(Platformer{});
            course.tick();
            const Vec2 velocity{100, variant & 4 ? 300 : -300};
            course.drive(floor, velocity, phase);
            bool held = true;
            for (int step = 0; step < 120; ++step) {
                course.tick();
                held =
                    held && near(hero.position() - floor.position(), {7, -2}, 0.01) && state.floor == floor;
            }
            CHECK(held);
            CHECK(near(state.floor_velocity(), velocity, 1e-6));
        }
    }
}

TEST_CASE_FIXTURE(Course,
                  "moving solids: floors that a tween, a parent or code between ticks moves carry too") {
    const Instance floor = solid({{-50, 0}, {50, 4}});
    const Instance hero = body({7, 0});
    hero.add(Platformer{});
    tick();
    SUBCASE("a parent, with walls and a ceiling, faster than they are thick") {
        const Instance lift = box({{0, 0}, {1, 1}});
        for (const Instance part : {floor, solid({{-50, -34}, {50, -31}}), solid({{17, -34}, {20, 0}}),
                                    solid({{-7, -34}, {-4, 0}})})
            part.set_parent(lift);
        drive(lift, {-3000, 6000});
        tick(10);
    }
    SUBCASE("a tween") {
        start_tween(floor, {.position = Vec2{200, -100}, .duration = 0.5});
        tick(40);
    }
    SUBCASE("between ticks") {
        for (int step = 0; step < 30; ++step) {
            floor.move_by({3, -2});
            tick();
        }
    }
    CHECK(glm::length(floor.position()) > 50);
    CHECK(near(hero.position() - floor.position(), {7, -2}, 0.01));
    CHECK(!hero.get<Platformer>().crushed);
}

TEST_CASE_FIXTURE(Course, "moving solids: a rider that is teleported away is left alone") {
    drive(solid({{-50, 0}, {50, 4}}), {60, 0});
    const Instance hero = body({0, 0});
    hero.add(Platformer{});
    tick(5);
    hero.teleport({500, 0});
    tick();
    CHECK(hero.position().x == 500);
}

TEST_CASE("moving solids: all that drop on a rising jump-through land") {
    for (const Phase phase : {Phase::movement, Phase::update}) {
        Course course;
        const Instance floor = course.jump_through({{-50, 0}, {50, 1}});
        course.drive(floor, {0, -200}, phase);
        for (int height = 1; height <= 100; ++height) course.body({0, -height}).add(Platformer{});
        course.tick(25);
        course.layout.each<Platformer>([&](Instance hero, const Platformer& state) {
            CHECK(state.floor == floor);
            CHECK(near(hero.position().y, floor.bounds().min.y, 1e-4));
        });
    }
}

TEST_CASE_FIXTURE(Course, "moving solids: a seesaw swings its rider along") {
    Instance floor;
    SUBCASE("solid") {
        floor = solid({{-200, -2}, {200, 2}});
    }
    SUBCASE("jump-through") {
        floor = jump_through({{-200, -2}, {200, 2}});
    }
    const Instance hero = body({150, -2});
    const Platformer& state = hero.add(Platformer{});
    tick();
    for (int step = 1; step <= 120; ++step) {
        in_tick([&] { floor.set_angle(30 * heading(step * 3).y); });
        CHECK(state.floor == floor);
        CHECK(!is_buried(hero));
        CHECK(near(glm::length(hero.position()), 150, 3));
    }
    CHECK(near(hero.position(), {150, -2}, 0.1));
}

TEST_CASE("moving solids: a fast thin wall pushes a body, and never passes through it") {
    for (const Phase phase : {Phase::movement, Phase::update}) {
        Course course;
        course.ground();
        const Instance wall = course.solid({{-101, -300}, {-100, 0}});
        course.drive(wall, {6000, 0}, phase);
        const Instance hero = course.body({0, 0});
        const Instance walker = course.body({0, -100});
        hero.add(Platformer{});
        walker.add(TopDown{});
        course.tick(10);
        CHECK(near(hero.position(), {910, 0}, 1e-4));
        CHECK(near(walker.position(), {910, -100}, 1e-4));
    }
}

TEST_CASE_FIXTURE(Course, "moving solids: a fast thin blade sweeps a body before it") {
    const Instance blade = solid({{-400, -0.5}, {400, 0.5}});
    const Instance walker = body({300, 60});
    walker.add(TopDown{});
    in_tick([&] { blade.set_angle(20); });
    CHECK(angle_of(walker.position()) > 20);
    CHECK(!is_buried(walker));
}

TEST_CASE_FIXTURE(Course, "moving solids: a wall pushes a body up a slope") {
    ground();
    solid({{50, -200}, {250, 0}}, rising());
    drive(solid({{-30, -400}, {-10, 0}}), {120, 0});
    const Instance hero = body({0, 0});
    hero.add(Platformer{});
    tick(60);
    CHECK(near(hero.position(), {120, -80}, 1e-3));
    CHECK(!hero.get<Platformer>().crushed);
}

TEST_CASE_FIXTURE(Course,
                  "moving solids: a still wall sweeps a rider off, and a jump-through takes it over") {
    const Instance floor = solid({{-50, 0}, {50, 4}});
    const Instance hero = body({0, 0});
    const Platformer& state = hero.add(Platformer{});
    tick();
    SUBCASE("wall") {
        solid({{30, -100}, {40, -1}});
        drive(floor, {120, 0});
        tick(60);
        CHECK(hero.position().x == 20);
        CHECK(state.falling);
    }
    SUBCASE("jump-through") {
        const Instance shelf = jump_through({{-50, 31}, {50, 35}});
        drive(floor, {0, 120});
        tick(60);
        CHECK(state.floor == shelf);
    }
}

TEST_CASE_FIXTURE(Course, "moving solids: squeezing crushes once, until there is room again") {
    const Instance floor = ground();
    const Instance ceiling = solid({{-500, -100}, {500, -50}});
    const Instance hero = body({0, 0});
    const Platformer& state = hero.add(Platformer{});
    Instances crushers;
    on_crushed(hero, into(crushers));
    tick();
    Instance mover = ceiling;
    Vec2 velocity{0, 120};
    SUBCASE("a press") {}
    SUBCASE("a lift") {
        mover = floor;
        velocity = -velocity;
    }
    const Subscription closing = drive(mover, velocity, Phase::update);
    tick(10);
    CHECK(!state.crushed);
    tick(10);
    CHECK(state.crushed);
    CHECK(crushers == Instances{mover});
    closing.cancel();
    drive(mover, -velocity);
    tick(40);
    CHECK(!state.crushed);
    CHECK(state.floor == floor);
    CHECK(crushers.size() == 1);
}

TEST_CASE_FIXTURE(Course, "moving solids: a lift of exactly its own height neither crushes nor expels it") {
    const Instance floor = solid({{-50, 0}, {50, 1}});
    solid({{-50, -31}, {50, -30}}).set_parent(floor);
    const Instance hero = body({0, 0});
    hero.add(Platformer{});
    Instances crushers;
    on_crushed(hero, into(crushers));
    tick();
    drive(floor, {13.7, -47.3});
    tick(200);
    CHECK(crushers.empty());
    CHECK(near(hero.position() - floor.position(), {0, -0.5}, 1e-3));
}

TEST_CASE_FIXTURE(Course, "moving solids: a jump-through gives way rather than crush") {
    const Instance hero = body({0, 0});
    hero.add(Platformer{});
    const Instance floor = jump_through({{-50, 0}, {50, 4}});
    const Instance ceiling = solid({{-500, -100}, {500, -50}});
    Instances crushers;
    on_crushed(hero, into(crushers));
    SUBCASE("rising") {
        drive(floor, {0, -120});
    }
    SUBCASE("under a press") {
        drive(ceiling, {0, 120});
    }
    tick(40);
    CHECK(crushers.empty());
    CHECK(hero.position().y > 50);
}

TEST_CASE_FIXTURE(Course, "moving solids: a lift carries a stack of solid crates") {
    const Instance floor = solid({{-50, 0}, {50, 4}});
    Instances crates;
    for (const int level : {2, 0, 1}) {
        crates.push_back(body({0, -30 * level}));
        crates.back().add(Solid{});
        crates.back().add(Platformer{.read_input = false});
    }
    tick(2);
    drive(floor, {60, -240}, Phase::update);
    tick(60);
    CHECK(near(crates[0].position(), {60, -300}, 0.01));
    for (const Instance crate : crates) CHECK(!crate.get<Platformer>().crushed);
}

TEST_CASE("moving solids: crates that a floor carries against a wall queue up, unharmed") {
    for (const int way : {1, -1}) {
        Course course;
        course.drive(course.ground(), {120, 0});
        course.solid({{100, -100}, {110, -1}});
        Instances crates;
        for (int i = 0; i < 3; ++i) {
            crates.push_back(course.body({way * (i - 1) * 20, 0}));
            crates.back().add(Solid{});
            crates.back().add(Platformer{});
        }
        course.tick(11);
        CHECK(near(crates[1].position(), {20, 0}, 1e-4));
        course.tick(60);
        CHECK(near(crates[1].position(), {70, 0}, 1e-4));
        for (const Instance crate : crates) CHECK(!crate.get<Platformer>().crushed);
    }
}

TEST_CASE("moving solids: small solid crates that fall fast keep their order") {
    for (const int way : {1, -1}) {
        Course course;
        course.ground();
        Instances crates;
        for (int i = 0; i < 4; ++i) {
            crates.push_back(course.layer.spawn(course.red, {0, -1000 + way * i * 11}));
            crates.back().add(Solid{});
            crates.back().add(Platformer{.velocity = {0, 1000}});
        }
        int crushes = 0;
        on_crushed(course.layout, course.red, [&](Instance, Instance) { ++crushes; });
        course.tick(90);
        CHECK(crushes == 0);
        CHECK(near(crates.front().position(), {0, way == 1 ? -35 : -5}, 1e-4));
        CHECK(near(crates.back().position(), {0, way == 1 ? -5 : -35}, 1e-4));
    }
}

TEST_CASE("moving solids: a scrum of solid bodies neither overlaps nor crushes") {
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
        CAPTURE(seed);
        Course course;
        Dice dice(seed);
        course.ground();
        course.solid({{-61, -2000}, {-60, 0}});
        course.solid({{60, -2000}, {61, 0}});
        for (int i = 0; i < 8; ++i) {
            const Instance crate = course.body({dice.real(-50, 50), -40 * i});
            crate.add(Solid{});
            crate.add(Platformer{});
        }
        int faults = 0;
        on_crushed(course.layout, course.red, [&](Instance, Instance) { ++faults; });
        for (int step = 0; step < 300; ++step) {
            course.tick();
            course.layout.each<Platformer>([&](Instance crate, Platformer& state) {
                faults +=
                    Course::is_buried(crate) || std::abs(crate.position().x) > 50 || crate.position().y > 0;
                if (dice.one_in(15)) state.walk = dice.among({-1, 0, 1});
                state.jump = dice.one_in(40);
            });
        }
        CHECK(faults == 0);
    }
}

TEST_CASE_FIXTURE(Course, "moving solids: it jumps clear of a fast lift, and drops through a sinking one") {
    const Instance floor = jump_through({{-50, 0}, {50, 4}});
    const Instance hero = body({0, 0});
    Platformer& state = hero.add(Platformer{});
    tick();
    SUBCASE("jump") {
        drive(floor, {0, -900});
        tick(3);
        state.jump = true;
        tick(26);
        CHECK(near(floor.bounds().min.y - hero.position().y, 140.83, 16));
    }
    SUBCASE("drop") {
        drive(floor, {0, 300});
        tick(3);
        state.drop = true;
        tick(26);
        CHECK(hero.position().y > floor.position().y + 100);
    }
}

TEST_CASE_FIXTURE(Course, "moving solids: one on a scaled layer pushes where it appears") {
    const Layer large = layout.add_layer({.name = "large", .scale = 2});
    const Instance wall = large.spawn(blue, large.from_world({-100, -15}));
    wall.add(Solid{});
    const Instance walker = body({0, 0});
    walker.add(TopDown{});
    in_tick([&] { wall.move_by({100, 0}); });
    CHECK(near(walker.position(), {120, 0}, 1e-4));
}

TEST_CASE("moving solids: still ones cost nothing") {
    const auto work = [](int solids) {
        Course course;
        course.ground();
        for (int i = 0; i < solids; ++i) course.solid({{i * 40, 5000}, {i * 40 + 32, 5032}});
        course.body({0, 0}).add(Platformer{.walk = 1});
        course.tick(3);
        return course.layout.stats();
    };
    CHECK(work(2000).instances_ticked == work(20).instances_ticked);
    CHECK(work(2000).collision_checks < 20);
}

}  // namespace strata::test
