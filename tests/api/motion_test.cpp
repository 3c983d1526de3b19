// What behaviours that move things are built from.
#include "support/checks.hpp"
#include "support/scene.hpp"

namespace strata::test {
namespace {

TEST_CASE_FIXTURE(Scene, "each_moved lists what this tick has changed, with where it came from") {
    const Instance walker = layer.spawn(red, {0, 0});
    const Instance jumper = layer.spawn(red, {0, 0});
    const Instance child = layer.spawn(red, {5, 0});
    const Instance other = layer.spawn(blue, {0, 0});
    const Instance early = layer.spawn(red, {0, 0});
    child.set_parent(walker);
    tick();
    early.move_by({1, 1});
    in_tick([&] {
        jumper.teleport({100, 0});
        walker.move_by({3, 0});
        walker.move_by({4, 0});
        other.move_by({1, 0});
        walker.set_angle(30);
        jumper.set_angle(30);
        Instances moved;
        layout.each_moved(red, into(moved));
        CHECK(moved == Instances{walker, jumper, child});
        CHECK(walker.previous_position() == Vec2{0, 0});
        CHECK(child.previous_position() == Vec2{5, 0});
        CHECK(jumper.previous_position() == Vec2{100, 0});
        CHECK(early.previous_position() == Vec2{1, 1});
        CHECK(walker.previous_angle() == 0);
        CHECK(jumper.previous_angle() == 30);
    });
}

TEST_CASE_FIXTURE(Scene, "each_moved gives the same whether the filter or what has moved is the larger") {
    Instances reds;
    Instances blues;
    for (int nth = 0; nth < 6; ++nth) reds.push_back(layer.spawn(red, {0, 0}));
    for (int nth = 0; nth < 20; ++nth) blues.push_back(layer.spawn(blue, {0, 0}));
    tick();
    in_tick([&] {
        for (const std::size_t nth : {4U, 1U, 2U}) reds[nth].move_by({1, 0});
        reds[2].destroy();
        for (const Instance other : blues) {
            other.move_by({1, 0});
            Instances moved;
            layout.each_moved(red, into(moved));
            CHECK(moved == Instances{reds[1], reds[4]});
        }
    });
}

TEST_CASE_FIXTURE(Scene, "instances that are flipped alike stay independent") {
    const Instance one = layer.spawn(red, {0, 0});
    const Instance two = layer.spawn(red, {0, 0});
    const Vec2 corner = one.point_at({0, 0});
    one.set_flip(true, false);
    two.set_flip(true, false);
    one.set_scale({2, 2});
    CHECK(one.point_at({0, 0}) == corner * Vec2{-2, 2});
    CHECK(two.point_at({0, 0}) == corner * Vec2{-1, 1});
    two.set_flip(false, true);
    CHECK(one.flip() == glm::bvec2{true, false});
    CHECK(two.point_at({0, 0}) == corner * Vec2{1, -1});
    CHECK(layer.spawn(red, {0, 0}).point_at({0, 0}) == corner);
}

TEST_CASE_FIXTURE(Scene, "a reported contact is an overlap for one sample of the events") {
    const Instance body = layer.spawn(red, {0, 0});
    const Instance floor = layer.spawn(blue, {0, 10});
    Pairs begun;
    Pairs ended;
    layout.on_collision(blue, red, into(begun));
    layout.on_separation(blue, red, into(ended));
    layout.on_collision(red, red, [](Instance, Instance) { FAIL("the pair does not match"); });
    tick();
    for (int standing = 0; standing < 3; ++standing)
        in_tick([&] { body.report_contact(floor); }, Phase::movement);
    CHECK(begun == Pairs{{floor, body}});
    CHECK(ended.empty());
    CHECK_FALSE(body.overlaps(floor));
    tick();
    CHECK(ended == Pairs{{floor, body}});

    body.report_contact(floor);
    floor.destroy();
    tick();
    CHECK(begun.size() == 1);
}

TEST_CASE_FIXTURE(Scene, "a sweep can start elsewhere, and be against one instance") {
    const Instance body = layer.spawn(red, {0, 0});
    layer.spawn(blue, {20, 50});
    const Instance far = layer.spawn(blue, {60, 50});
    CHECK_FALSE(body.sweep({100, 0}, blue));
    CHECK(body.sweep({100, 0}, blue, {.offset = {0, 50}}).value().fraction == 0.1);
    CHECK(body.sweep({100, 0}, far, {.offset = {0, 50}}).value().fraction == 0.5);
    CHECK_FALSE(body.sweep({100, 0}, body));
    CHECK_ERROR(invalid_argument, "offset", body.sweep({1, 0}, far, {.offset = {not_a_number, 0}}));
}

TEST_CASE_FIXTURE(Scene, "a one-way sweep meets only the tops of what it is not already in") {
    const SweepOptions tops{.one_way = {0, -1}};
    const Instance ledges = layer.spawn(blue, {0, 0}, {.size = {64, 16}});
    ledges.set_origin({0, 0});
    layer.spawn(blue, {0, 64}, {.size = {64, 16}}).set_origin({0, 0});
    SUBCASE("sprites") {}
    SUBCASE("tiles") {
        layout.each(blue, [](Instance sprite) { sprite.destroy(); });
        Tilemap map({.tileset = Tileset({.name = "ledge", .tiles = {{.cell_collides = true}}})});
        map.fill({{0, 0}, {4, 1}}, {1});
        map.fill({{0, 4}, {4, 1}}, {1});
        layer.spawn(blue, {5, 5}).add(map);
    }
    const Instance body = layer.spawn(red, {16, -15});
    CHECK(body.sweep({0, 100}, blue, tops).value().fraction == 0.1);
    body.set_position({16, 40});
    CHECK_FALSE(body.sweep({0, -100}, blue, tops));
    body.set_position({-20, 8});
    CHECK_FALSE(body.sweep({100, 0}, blue, tops));
    body.set_position({16, -1});
    CHECK(near(body.sweep({0, 100}, blue, tops).value().fraction, 0.6));
}

TEST_CASE_FIXTURE(Scene, "shape_bounds boxes what collides") {
    const Instance body = layer.spawn(red, {0, 0});
    body.set_shape(Shape::box({{0, 0.5}, {0.5, 1}}));
    CHECK(body.shape_bounds() == Rect{{-5, 0}, {0, 5}});
}

}  // namespace
}  // namespace strata::test
