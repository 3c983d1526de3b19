#include "course.hpp"

namespace strata::test {

TEST_CASE_FIXTURE(Course, "move_and_slide: a free motion is made whole") {
    const Instance hero = body({0, 0});
    box({{20, -50}, {30, 50}});
    const SlideResult result = move_and_slide(hero, {100, -7});
    CHECK(result.motion == Vec2{100, -7});
    CHECK(!result.blocked());
    CHECK(hero.position() == Vec2{100, -7});
}

TEST_CASE_FIXTURE(Course, "move_and_slide: it slides along a wall into a corner, however fast and thin") {
    const Instance wall = solid({{50, -1000}, {50.25, 1000}});
    const Instance floor = solid({{-1000, 700}, {1000, 700.25}});
    const Instance hero = body({0, 0});
    const SlideResult result = move_and_slide(hero, {1e5, 3e4}, {.up = {0, -2}});
    CHECK(hero.position() == Vec2{40, 700});
    CHECK(result.motion == Vec2{40, 700});
    REQUIRE(result.contacts().size() == 2);
    CHECK(result.find(ContactKind::wall)->instance == wall);
    CHECK(result.find(ContactKind::wall)->normal == Vec2{-1, 0});
    CHECK(result.find(ContactKind::floor)->instance == floor);
    CHECK(result.find(ContactKind::ceiling) == nullptr);
}

TEST_CASE_FIXTURE(Course, "move_and_slide: from above a slant deflects it, and from the side it is a floor") {
    solid({{0, -400}, {400, 0}}, rising());
    const Instance hero = body({190, -200});
    SUBCASE("no up") {
        CHECK(near(move_and_slide(hero, {0, 20}).motion, {-10, 10}, 1e-5));
    }
    SUBCASE("it does not slip") {
        CHECK(near(move_and_slide(hero, {0, 20}, {.up = {0, -1}}).motion, {0, 0}, 1e-5));
    }
    SUBCASE("it keeps its progress") {
        CHECK(near(move_and_slide(hero, {20, 1}, {.up = {0, -1}}).motion, {20, -20}, 1e-5));
    }
    SUBCASE("too steep") {
        CHECK(near(move_and_slide(hero, {20, 0}, {.up = {0, -1}, .max_slope = 40}).motion, {0, 0}, 1e-5));
    }
    SUBCASE("snapping") {
        const SlideResult result = move_and_slide(hero, {-20, 0}, {.up = {0, -1}, .snap = 21});
        CHECK(near(result.motion, {-20, 20}, 1e-5));
        CHECK(result.find(ContactKind::floor) != nullptr);
    }
    CHECK(!is_buried(hero));
}

TEST_CASE_FIXTURE(Course, "move_and_slide: jump-throughs need an up direction, and stop it only from above") {
    jump_through({{-50, 0}, {50, 5}});
    const Instance hero = body({0, -10});
    CHECK(move_and_slide(hero, {0, 100}).motion == Vec2{0, 100});
    CHECK(move_and_slide(hero, {0, -100}, {.up = {0, -1}}).motion == Vec2{0, -100});
    CHECK(move_and_slide(hero, {0, 100}, {.up = {0, -1}}).motion == Vec2{0, 10});
    hero.set_position({-100, 10});
    CHECK(move_and_slide(hero, {200, 0}, {.up = {0, -1}}).motion == Vec2{200, 0});
}

TEST_CASE("move_and_slide: no seam catches it, near the origin or far away") {
    for (const double far : {0.0, 1e7, -3e9}) {
        for (const Shape& shape : {Shape::box(), Shape::circle()}) {
            CAPTURE(far);
            Course course;
            // Each block is a little out of line, as in a level that was placed with a mouse.
            for (int i = 0; i < 20; ++i)
                course.solid({{far + i * 10.1, far - i % 3 * 0.002}, {far + (i + 1) * 10.1, far + 10}});
            const Instance map = course.tiles({far + 202, far - 0.003});
            map.get<Tilemap>().fill({{0, 0}, {20, 1}}, {1});
            map.add(Solid{});
            const Instance hero = course.body({far, far - 1});
            hero.set_size({20, 20});
            hero.set_shape(shape);
            for (int step = 0; step < 100; ++step) {
                CHECK(near(move_and_slide(hero, {4.5, 2}).motion.x, 4.5, 0.1));
                CHECK(!Course::is_buried(hero));
            }
            CHECK(near(hero.position().y, far, 0.02));
        }
    }
}

TEST_CASE_FIXTURE(Course, "move_and_slide: meeting a corner head on, it slides off to one side") {
    solid({{20, 10}, {100, 100}});
    for (const double miss : {-0.004, 0.0, 0.004}) {
        const SlideResult result = move_and_slide(body({miss, 0}), {30, 30});
        CHECK(near(result.motion.x + result.motion.y, 40, 0.05));
    }
}

TEST_CASE_FIXTURE(Course, "move_and_slide: it fits a gap of its own size") {
    ground();
    solid({{50, -100}, {150, -30}});
    const Instance hero = body({0, -7.3});
    for (int step = 0; step < 50; ++step) move_and_slide(hero, {4, 1.7});
    CHECK(near(hero.position(), {200, 0}));
}

TEST_CASE_FIXTURE(Course, "move_and_slide: its own solid children are not in its way") {
    const Instance hero = body({0, 0});
    solid({{10, -30}, {14, 0}}).set_parent(hero);
    CHECK(move_and_slide(hero, {30, 0}).motion == Vec2{30, 0});
    solid({{50, -30}, {60, 0}});
    CHECK(move_and_slide(hero, {30, 0}).motion == Vec2{10, 0});
}

TEST_CASE_FIXTURE(Course, "move_and_slide: bad input is refused, and nothing moves") {
    const Instance hero = body({1, 2});
    CHECK_ERROR(invalid_argument, "motion", move_and_slide(hero, {not_a_number, 0}));
    CHECK_ERROR(invalid_argument, "up", move_and_slide(hero, {1, 0}, {.up = {infinity, 0}}));
    CHECK_ERROR(invalid_argument, "max_slope", move_and_slide(hero, {1, 0}, {.max_slope = 90}));
    CHECK_ERROR(invalid_argument, "snap", move_and_slide(hero, {1, 0}, {.snap = -1}));
    CHECK_ERROR(invalid_argument, "reach", push_out_of_solids(hero, -1));
    CHECK_ERROR(stale_handle, "", move_and_slide({}, {1, 0}));
    CHECK(hero.position() == Vec2{1, 2});
}

TEST_CASE_FIXTURE(Course, "push_out_of_solids: it takes the nearest way out") {
    const Instance hero = body({0, 0});
    SUBCASE("already free") {
        ground();
        CHECK(push_out_of_solids(hero));
        CHECK(hero.position() == Vec2{0, 0});
    }
    SUBCASE("sunk across a seam") {
        solid({{8, -5}, {100, 50}});
        solid({{-100, -5}, {8, 50}});
        CHECK(push_out_of_solids(hero));
        CHECK(hero.position() == Vec2{0, -5});
    }
    SUBCASE("in a nook") {
        solid({{-100, -5}, {100, 50}});
        solid({{7, -100}, {100, 0}});
        CHECK(push_out_of_solids(hero));
        CHECK(hero.position() == Vec2{-3, -5});
    }
    SUBCASE("into a gap of its own size") {
        solid({{-100, -100}, {-7, 100}});
        solid({{13, -100}, {100, 100}});
        CHECK(push_out_of_solids(hero));
        CHECK(hero.position() == Vec2{3, 0});
    }
    SUBCASE("deep in a wall of many blocks") {
        for (int y = -10; y < 10; ++y) {
            for (int x = -10; x < 4; ++x) solid({{x * 16, y * 16}, {x * 16 + 16, y * 16 + 16}});
        }
        CHECK(!push_out_of_solids(hero, 73));
        CHECK(hero.position() == Vec2{0, 0});
        CHECK(push_out_of_solids(hero));
        CHECK(hero.position() == Vec2{74, 0});
    }
    SUBCASE("deep in tiles") {
        const Instance map = tiles();
        map.get<Tilemap>().fill({{-10, -3}, {20, 20}}, {1});
        map.add(Solid{});
        CHECK(push_out_of_solids(hero));
        CHECK(hero.position() == Vec2{0, -48});
    }
}

}  // namespace strata::test
