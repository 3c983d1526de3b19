#include "course.hpp"

#include <numbers>

namespace strata::test {
namespace {

enum class Ramp { segment, polyline, triangle_tiles, line_sprites, triangle_sprites, planks };

// From (0, 0) on the ground to (160, -160).
void build_ramp(const Course& course, Ramp kind) {
    course.ground();
    const Shape line = Shape::polyline({{0, 1}, {1, 0}});
    const Instance map = course.tiles();
    map.add(JumpThrough{});
    std::vector<Vec2> points{{0, 1}};
    for (int step = 0; step < 10; ++step) {
        const Rect cell{{16 * step, -16 * step - 16}, {16 * step + 16, -16 * step}};
        points.emplace_back((step + 1) / 10.0, (9 - step) / 10.0);
        if (kind == Ramp::triangle_tiles) map.get<Tilemap>().set_tile({step, -1 - step}, {2});
        if (kind == Ramp::line_sprites) course.jump_through(cell, line);
        if (kind == Ramp::triangle_sprites) course.jump_through(cell, Course::rising());
        if (kind != Ramp::planks) continue;
        const Instance plank = course.jump_through({{0, 0}, {16 * std::numbers::sqrt2, 8}});
        plank.set_origin({0, 0});
        plank.set_position({cell.min.x, cell.max.y});
        plank.set_angle(-45);
    }
    if (kind == Ramp::segment) course.jump_through({{0, -160}, {160, 0}}, line);
    if (kind == Ramp::polyline) course.jump_through({{0, -160}, {160, 0}}, Shape::polyline(points));
}

}  // namespace

TEST_CASE("jump-throughs: a ramp has no ledges, whatever it is made of") {
    for (const Ramp kind : {Ramp::segment, Ramp::polyline, Ramp::triangle_tiles, Ramp::line_sprites,
                            Ramp::triangle_sprites, Ramp::planks}) {
        CAPTURE(kind);
        Course course;
        build_ramp(course, kind);
        std::vector<Instance> droppers, sunk;
        for (double x = 70; x < 86; x += 2) {
            droppers.emplace_back(course.body({x, -x - 12})).add(Platformer{});
            sunk.emplace_back(course.body({x, -x - 8}))
                .add(Platformer{});  // as after a jump that falls short
        }
        const Instance climber = course.body({-15, 0});
        climber.add(Platformer{.max_speed = 100}).walk = 1;
        course.tick(10);
        for (const Instance body : droppers) {
            CHECK(near(body.position().y, -body.position().x - 10, 0.01));
            body.get<Platformer>().drop = true;
        }
        course.tick(40);
        for (const Instance body : droppers) CHECK(body.position().y == 0);
        for (const Instance body : sunk) CHECK(body.position().y == 0);
        CHECK(climber.position().x > 40);
        CHECK(near(climber.position().y, -climber.position().x - 10, 0.01));
    }
}

TEST_CASE_FIXTURE(Course,
                  "jump-throughs: one drop passes a bend, and a floor holds beside what rises from it") {
    ground();
    jump_through({{-100, -100}, {-6, -96}});
    jump_through({{-6, -100}, {0, -96}});
    const Instance hero = body({-4, -110});
    Platformer& state = hero.add(Platformer{});
    double end = -100;
    const auto slope = [&](double height) { jump_through({{0, -100 - height}, {32, -100}}, rising()); };
    SUBCASE("a bend") {
        slope(32);
        end = 0;
    }
    SUBCASE("stairs on a floor that goes on") {
        slope(32);
        jump_through({{0, -100}, {100, -96}});
    }
    SUBCASE("a slope that is too steep to stand on") {
        slope(64);
    }
    tick(15);
    state.drop = hero.position().y < -100;
    tick(40);
    CHECK(hero.position().y == end);
}

}  // namespace strata::test
