#include "behaviors/walled_scene.hpp"
#include "support/dice.hpp"

namespace strata::test {
namespace {

struct Lookout : WalledScene {
    bool clear(Vec2 a, Vec2 b) const {
        const bool forwards = line_is_clear(layout, a, b);
        CHECK(line_is_clear(layout, b, a) == forwards);
        return forwards;
    }

    Instance guard = layer.spawn(red, {});
};

// Whether a segment has any length inside a box, by clipping it.
bool segment_crosses_box(Vec2 a, Vec2 b, Rect box) {
    const Vec2 first = (box.min - a) / (b - a);
    const Vec2 second = (box.max - a) / (b - a);
    const Vec2 enter = glm::min(first, second);
    const Vec2 leave = glm::max(first, second);
    return std::max({0.0, enter.x, enter.y}) < std::min({1.0, leave.x, leave.y});
}

TEST_CASE("sight does not step over a thin wall, from either end") {
    Lookout s;
    CHECK(s.clear({0, 0}, {1000, 30}));
    const Instance wall = s.wall({{500, -100}, {501, 100}});
    CHECK(!s.clear({0, 0}, {1000, 30}));
    wall.remove<Solid>();
    CHECK(s.clear({0, 0}, {1000, 30}));
    CHECK(!line_is_clear(s.layout, {0, 0}, {1000, 30}, s.stone));
}

TEST_CASE("sight does not slip between solids that touch") {
    Lookout s;
    s.wall({{100, -32}, {132, 0}});
    CHECK(s.clear({0, 0}, {200, 0}));
    s.wall({{100, 0}, {132, 32}});
    CHECK(!s.clear({0, 0}, {200, 0}));
    CHECK(!s.clear({110, 0}, {120, 0}));
    CHECK(!s.clear({110, 0}, {110, 0}));

    s.wall({{132, 32}, {164, 64}});
    CHECK(!s.clear({112, 52}, {152, 12}));

    s.tiles({{0, 20}, {4, 4}});
    CHECK(!s.clear({32, 300}, {32, 400}));
    CHECK(s.clear({0, 300}, {0, 400}));
}

TEST_CASE("sight may end on a surface, but not inside a solid") {
    Lookout s;
    const Instance wall = s.wall({{100, -50}, {200, 50}});
    CHECK(s.clear({0, 0}, {100, 0}));
    CHECK(!s.clear({0, 0}, {101, 0}));
    CHECK(!s.clear({199, 0}, {300, 0}));
    CHECK(!s.clear({120, 0}, {180, 0}));
    CHECK(s.clear({5, 5}, {5, 5}));
    for (double angle = 1; angle < 90; angle += 7) {
        wall.set_angle(angle);
        CHECK(s.clear({0, 3}, s.layout.raycast({0, 3}, {150, 0}, s.stone)->point));
    }
}

TEST_CASE("sight agrees with clipping the line to every box") {
    Dice dice(7);
    Lookout s;
    std::vector<Rect> boxes;
    for (int count = 0; count < 80; ++count) {
        boxes.push_back(Rect::around(dice.vector(600), {dice.real(0.1, 90), dice.real(0.1, 90)}));
        s.wall(boxes.back());
    }
    int clear = 0;
    for (int round = 0; round < 500; ++round) {
        const Vec2 a = dice.vector(600);
        const Vec2 b = a + dice.vector(300);
        const bool expected =
            std::ranges::none_of(boxes, [&](Rect box) { return segment_crosses_box(a, b, box); });
        CHECK(s.clear(a, b) == expected);
        clear += expected;
    }
    CHECK(clear > 100);
    CHECK(clear < 400);
}

TEST_CASE("sight tests only the solids along the line") {
    Lookout s;
    for (int x = 0; x < 100; ++x) {
        for (int y = 0; y < 100; ++y) s.wall(Rect::around({x * 100 + 50, y * 100}, {10, 10}));
    }
    CHECK(can_see(s.guard, Vec2{9900, 9900}, {.range = 20'000}));
    CHECK(s.layout.stats().collision_checks > 0);
    CHECK(s.layout.stats().collision_checks < 1000);  // of the 10,000 in the box around the line
}

TEST_CASE("sight has a range and a cone, which turns and mirrors with the viewer") {
    Lookout s;
    const Sight sight{.range = 100, .cone = 90};
    CHECK(can_see(s.guard, Vec2{100, 0}, sight));
    CHECK(!can_see(s.guard, Vec2{101, 0}, sight));
    CHECK(can_see(s.guard, Vec2{50, -50}, sight));
    CHECK(!can_see(s.guard, Vec2{50, -51}, sight));
    s.guard.set_flip(true, false);
    CHECK(can_see(s.guard, Vec2{-50, 10}, sight));
    s.guard.set_angle(90);
    CHECK(can_see(s.guard, Vec2{0, -50}, sight));
    CHECK(!can_see(s.guard, Vec2{0, 50}, sight));
}

TEST_CASE("viewer and target are no obstacles to themselves") {
    Lookout s;
    const Instance tower = s.wall({{200, -20}, {240, 20}});
    s.guard.add(Solid{});
    CHECK(can_see(s.guard, tower));
    CHECK(can_see(tower, s.guard));
    CHECK(!can_see(s.guard, tower.position()));
    s.layer.spawn(s.blue, {100, 0});
    CHECK(can_see(s.guard, tower));
    CHECK(!can_see(s.guard, tower, {}, Filter::all()));
}

TEST_CASE("sight can aim at any part of a target, and not only at its origin") {
    Lookout s;
    const Instance thief = s.put(s.blue, {{200, -40}, {220, 40}});
    s.wall({{100, -100}, {101, 8}});
    CHECK(!can_see(s.guard, thief));
    CHECK(can_see(s.guard, thief, {.any_part = true}));
    CHECK(!can_see(s.guard, thief, {.cone = 6, .any_part = true}));

    SUBCASE("through a slit") {
        s.wall({{100, 9.5}, {101, 100}});
        CHECK(can_see(s.guard, thief, {.any_part = true}));
        s.wall({{100, 8}, {101, 9.5}});
        CHECK(!can_see(s.guard, thief, {.any_part = true}));
    }
    SUBCASE("by its shape, not its box") {
        thief.set_shape(Shape::polygon({{0, 0}, {1, 0}, {0.5, 0.6}}));
        CHECK(!can_see(s.guard, thief, {.any_part = true}));
        thief.set_flip(false, true);
        CHECK(can_see(s.guard, thief, {.any_part = true}));
    }
}

TEST_CASE("a part of a target counts if it alone is in range or in the cone") {
    Lookout s;
    const Instance thief = s.put(s.blue, {{200, -10}, {300, 90}});
    CHECK(can_see(s.guard, thief, {.range = 200.001, .any_part = true}));
    CHECK(!can_see(s.guard, thief, {.range = 199, .any_part = true}));
    CHECK(can_see(s.guard, thief, {.cone = 0, .any_part = true}));
    CHECK(can_see(s.guard, s.tiles({{-5, 1}, {1, 1}}), {.range = 70, .any_part = true}));
}

TEST_CASE("a ray that pierces reports each box in order") {
    Lookout s;
    for (const double x : {300, 100, 200}) s.wall({{x, -10}, {x + 20, 10}});
    std::vector<double> distances;
    for (const RayHit& hit : s.layout.raycast_all({}, {400, 0}, Filter::with<Solid>()))
        distances.push_back(hit.distance);
    CHECK(distances == std::vector<double>{100, 200, 300});
}

TEST_CASE("sight meets a target on another layer where it appears") {
    Lookout s;
    const Instance marker = s.layout.add_layer({.name = "hud", .parallax = {0, 0}}).spawn(s.blue, {400, 300});
    s.camera.set_center({90, 0});
    CHECK(can_see(s.guard, marker, {.range = 100}));
    s.wall({{50, -50}, {51, 50}});
    CHECK(!can_see(s.guard, marker, {.range = 100, .any_part = true}));
}

TEST_CASE("a destroyed target is not seen, and bad sight is refused") {
    Lookout s;
    const Instance thief = s.layer.spawn(s.blue, {50, 0});
    CHECK_ERROR(invalid_argument, "Sight::range", can_see(s.guard, thief, {.range = -1}));
    CHECK_ERROR(invalid_argument, "the point", can_see(s.guard, Vec2{not_a_number, 0}));
    const Instance stranger =
        s.engine.add_layout({.name = "other"}).add_layer({.name = "main"}).spawn(s.red, {});
    CHECK_ERROR(invalid_argument, "another layout", can_see(s.guard, stranger));
    thief.destroy();
    CHECK(!can_see(s.guard, thief));
    s.tick();
    CHECK(!can_see(s.guard, thief));
    CHECK(!can_see(s.guard, Instance()));
}

}  // namespace
}  // namespace strata::test
