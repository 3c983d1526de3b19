// Filters and collision queries.
#include "support/scene.hpp"

namespace strata::test {

TEST_CASE_FIXTURE(Scene, "filters select and combine, in id order") {
    const Layer front = layout.add_layer({.name = "front"});
    const Instance a = front.spawn(blue, {});
    const Instance b = layer.spawn(red, {1, 0});
    const Instance c = layer.spawn(engine.define({.name = "loner", .size = {9, 9}}), {});
    const auto check = [&](const Filter& filter, const Instances& expected) {
        CHECK(every(filter) == expected);
        CHECK(at({}, filter) == expected);
        CHECK(layout.count(filter) == expected.size());
        CHECK(a.is(filter) == (!expected.empty() && expected.front() == a));
    };
    check(Filter::all(), {a, b, c});
    check(things, {a, b});
    check(Filter::any_of({c.type(), red, things}), {a, b, c});
    check(Filter::any_of({}), {});
    check(Filter::picked(Instances{c, a, {}, a}), {a, c});
    check(Filter::picked({}), {});
    check(Filter::all().except(a).except(c).except({}), {b});
    check(Filter(things).on(front), {a});
    check(Filter(things).on(front).on(layer), {});
    check(Filter(things).where([](Instance instance) { return instance.position().x > 0; }), {b});
}

TEST_CASE_FIXTURE(Scene, "Visit::stop ends an iteration") {
    const Instance first = layer.spawn(red, {});
    for (int count = 0; count < 3; ++count) layer.spawn(red, {});
    int visits = 0;
    const auto stop = [&](auto...) {
        ++visits;
        return Visit::stop;
    };
    layout.each(red, stop);
    layout.query_rect({{-1, -1}, {1, 1}}, red, stop);
    layout.each_overlap(red, red, stop, Order::any);
    first.each_overlap(red, stop);
    CHECK(visits == 4);
}

TEST_CASE_FIXTURE(Scene, "touching is not overlapping") {
    const Instance a = layer.spawn(red, {});
    const Instance b = layer.spawn(red, {10, 0});
    Instances found;
    layout.query_rect({{15, -5}, {20, 5}}, red, into(found));
    layout.query_circle({0, 10}, 5, red, into(found));
    CHECK(found.empty());
    CHECK(at({5, 0}).empty());
    CHECK(pairs().empty());
    CHECK_FALSE(a.overlaps(b));
    CHECK_FALSE(a.overlaps(a));
    CHECK_FALSE(a.penetration(b));
    CHECK(a.first_overlap(red, {0.001, 0}) == b);
}

TEST_CASE_FIXTURE(Scene, "the exact shape decides, after the box") {
    const Instance cup = layer.spawn(blue, {}, {.size = {90, 90}});
    cup.set_shape(
        Shape::polygon({{0, 0}, {0.2, 0}, {0.2, 0.8}, {0.8, 0.8}, {0.8, 0}, {1, 0}, {1, 1}, {0, 1}}));
    const Instance ball = layer.spawn(red, {});
    ball.set_shape(Shape::circle());
    CHECK(pairs(red, blue).empty());
    CHECK(layout.stats().collision_checks == 1);
    CHECK(layout.stats().polygon_checks == 1);
    CHECK(at({4.5, 4.5}).empty());
    ball.set_position({0, 24});
    const Penetration depth = ball.penetration(cup).value_or(Penetration{});
    CHECK(near(depth.normal * depth.depth, {0, -2}));
}

TEST_CASE_FIXTURE(Scene, "hiding changes nothing, and what does not collide neither finds nor is found") {
    const Instance a = layer.spawn(red, {});
    const Instance b = layout.add_layer({.name = "other", .visible = false}).spawn(red, {});
    b.set_visible(false);
    CHECK(a.first_overlap(red) == b);
    SUBCASE("instance") {
        b.set_collides(false);
    }
    SUBCASE("layer") {
        b.layer().set_collides(false);
    }
    CHECK((!a.overlaps(b) && !b.overlaps(a) && !a.first_overlap(red) && !b.first_overlap(red)));
    CHECK_FALSE(layout.nearest({}, Filter(red).except(a)));
    CHECK(layout.count(red) == 2);
    CHECK(b.layer().occupied_cells(CellKind::collision, Rect::around({}, {999, 999})).empty());
}

TEST_CASE_FIXTURE(Scene, "nearest goes by position, includes its limit, and ties to the lowest id") {
    const Instance right = layer.spawn(red, {30, 40});
    layer.spawn(red, {-30, -40}, {.size = {200, 200}});
    const Instance far = layer.spawn(blue, {1e9, 0});
    CHECK(layout.nearest({}, red, 50) == right);
    CHECK_FALSE(layout.nearest({}, red, 49.9));
    CHECK(layout.nearest({}, blue) == far);
}

TEST_CASE_FIXTURE(Scene, "a ray reports each shape that it enters, nearest first, but not one it starts in") {
    layer.spawn(red, {});
    for (const double face : {300, 100, 200}) layer.spawn(red, {face + 5, 0});
    const std::vector<RayHit> hits = layout.raycast_all({}, {1000, 0}, red);
    REQUIRE(hits.size() == 3);
    double face = 0;
    for (const RayHit& hit : hits) {
        face += 100;
        CHECK(near(hit.distance, face));
        CHECK(near(hit.point, {face, 0}));
        CHECK(hit.normal == Vec2{-1, 0});
    }
    CHECK(layout.raycast({}, {1000, 0}, red).value_or(RayHit{}).instance == hits[0].instance);
    CHECK_FALSE(layout.raycast({}, {99, 0}, red));
}

TEST_CASE_FIXTURE(Scene, "a wall one pixel thick blocks sight from both ends") {
    layer.spawn(blue, {500, 0}, {.size = {1, 100}});
    CHECK(layout.raycast({0, 0}, {1000, 30}, blue).has_value());
    CHECK(layout.raycast({1000, 30}, {0, 0}, blue).has_value());
}

TEST_CASE_FIXTURE(Scene, "a swept bullet does not tunnel through a thin wall") {
    const Instance bullet = layer.spawn(red, {}, {.size = {4, 4}});
    layer.spawn(blue, {151, 0}, {.size = {2, 100}});
    std::vector<std::uint64_t> hit_ticks;
    layout
        .on_tick([&](double dt) {
            const Vec2 motion{6000 * dt, 0};
            const std::optional<SweepHit> hit = bullet.sweep(motion, blue);
            bullet.move_by(motion * (hit ? hit->fraction : 1));
            if (!hit) return;
            hit_ticks.push_back(engine.tick_count());
            CHECK(hit->normal == Vec2{-1, 0});
            CHECK(near(bullet.position(), {148, 0}));
            bullet.destroy();
        })
        .until_destroyed(bullet);
    tick(4);
    CHECK(hit_ticks == std::vector<std::uint64_t>{2});
}

TEST_CASE_FIXTURE(Scene, "a ray that bounces from its hits stays in a room of tiles") {
    Tilemap& map = layer.spawn(engine.define({.name = "room"}), {})
                       .add(Tilemap({.tileset = Tileset({"rock", {{.cell_collides = true}}})}));
    map.fill({{0, 0}, {40, 30}}, {1});
    map.fill({{1, 1}, {38, 28}}, {});
    Vec2 from{100.3, 77.7}, way = heading(33.3);
    for (int bounce = 0; bounce < 2000; ++bounce) {
        const std::optional<RayHit> hit = layout.raycast(from, from + way * 2000.0, Filter::all());
        REQUIRE(hit);
        from = hit->point;
        way = glm::reflect(way, hit->normal);
    }
}

TEST_CASE_FIXTURE(Scene,
                  "in a split screen, layers are seen and collide as the main camera's view shows them") {
    const View left{.target = Rect{{0, 0}, {400, 600}}};
    const Layer far = layout.add_layer({.name = "far", .parallax = {0.5, 0.5}});
    camera.set_center({1000, 0});
    far.to_world({});  // which is kept
    camera.set_view_size({400, 600});
    CHECK(layer.view_bounds() == Rect::around({1000, 0}, {400, 600}));
    CHECK(far.to_world(far.from_screen({50, 70}, left)) == layer.from_screen({50, 70}, left));
}

TEST_CASE_FIXTURE(Scene, "a sweep slides along a surface, and may leave an overlap but not deepen it") {
    const Instance hero = layer.spawn(red, {0, -10});
    for (int count = 0; count < 10; ++count) layer.spawn(blue, {count * 10, 0});
    CHECK_FALSE(hero.sweep({80, 0}, blue));
    hero.move_by({0, 1});
    CHECK_FALSE(hero.sweep({0, -5}, blue));
    CHECK(hero.sweep({0, 5}, blue).value_or(SweepHit{.instance = {}, .fraction = 1}).fraction == 0);
}

TEST_CASE_FIXTURE(Scene, "instances on differently scaled layers collide where they appear") {
    const Instance a = layer.spawn(red, {2400, 300}, {.size = {32, 32}});
    const Instance b =
        layout.add_layer({.name = "half", .scale = 0.5}).spawn(blue, {4400, 300}, {.size = {32, 32}});
    for (const bool cells : {true, false}) {
        layout.set_collision_cells(cells);
        CHECK((a.overlaps(b) && b.overlaps(a)));
        CHECK(pairs() == Pairs{{a, b}});
        CHECK(at({2407, 300}) == Instances{a, b});
        CHECK(at({2409, 300}) == Instances{a});
        CHECK(near(layout.raycast({0, 300}, {3000, 300}, blue).value_or(RayHit{}).distance, 2392));
    }
}

TEST_CASE_FIXTURE(Scene, "the world has no edge") {
    Pairs expected;
    for (const double x : {0.0, 801.0, -5000.0, 1e6, 1e12}) {
        const Instance a = layer.spawn(red, {x, 0});
        expected.emplace_back(a, layer.spawn(red, {x + 9, 0}));
    }
    CHECK(pairs() == expected);
}

TEST_CASE_FIXTURE(Scene, "huge coordinates hang nothing") {
    layer.set_render_cells(RenderCells::on);
    const Instance near_by = layer.spawn(red, {});
    for (const double x : {-5e24, 1e300}) {
        const Instance lost = layer.spawn(red, {x, 100});
        CHECK_FALSE(lost.first_overlap(red));
        CHECK(pairs().empty());
        CHECK(layer.draw_order() == Instances{near_by});
        CHECK_FALSE(layout.raycast({0, 50}, {x, 50}, red));
        CHECK_FALSE(near_by.sweep({x, 0}, red));
    }
}

TEST_CASE_FIXTURE(Scene, "a huge shape takes few cells and is found once") {
    layout =
        engine.add_layout({.name = "fine", .collision_cell_size = {64, 64}, .render_cell_size = {64, 64}});
    layer = layout.add_layer({.name = "main", .render_cells = RenderCells::on});
    const Instance solid = layer.spawn(blue, {}, {.size = {1e6, 1e6}});
    CHECK(at({1234, -5678}) == Instances{solid});
    CHECK(layer.draw_order() == Instances{solid});
    CHECK(layout.stats().cell_count <= 64);
    CHECK(layout.stats().render_cell_count <= 64);
}

TEST_CASE_FIXTURE(Scene, "cells are made on demand, updated only on leaving, and freed when empty") {
    layout = engine.add_layout({.name = "fine", .collision_cell_size = {100, 100}});
    const Instance hero = layout.add_layer({.name = "main"}).spawn(red, {50, 50});
    CHECK(layout.stats().cell_count == 0);
    CHECK(at({50, 50}, red).size() == 1);
    hero.move_by({20, 0});
    CHECK(layout.stats().moved_cells == 0);
    hero.move_by({1000, 0});
    CHECK(layout.stats().moved_cells == 1);
    CHECK(layout.stats().cell_count == 1);
    hero.destroy();
    CHECK(layout.stats().cell_count == 0);
}

}  // namespace strata::test
