// Four tilemaps that lie edge to edge, against one that has all their tiles. sdl/ compares their pictures.
#include "support/scene.hpp"
#include "tilemap/quilt.hpp"

namespace strata::test {
namespace {

struct Course : Scene {
    explicit Course(bool in_parts) {
        const ObjectType ledge = engine.define({.name = "ledge", .components = {JumpThrough{}}});
        const Tileset tiles{{"tiles",
                             {{.cell_collides = true},
                              {.shapes = {{Shape::polygon({{0, 1}, {1, 0}, {1, 1}})}}},
                              {.shapes = {{Shape::polygon({{0, 0}, {1, 1}, {0, 1}})}}},
                              {.shapes = {{.area = {{0, 0}, {16, 4}}, .type = ledge}}}}}};
        lay_quilt(layer, tiles, rows, in_parts);
    }

    // The seams run through the middle, each way.
    static constexpr std::array<std::string_view, 12> rows{
        "1111111111111111", "1..............1", "1......11......1", "1.....4444.....1",
        "1..............1", "1..1........2..1", "1..1.......21..1", "1..1...........1",
        "1.......23.....1", "1......2113....1", "1.....211113...1", "1111111111111111"};
};

// Plays both ways from the same seeded starts, and requires the same positions in each tick.
void compare_journeys(int count, const std::function<void(Instance, Random&)>& start,
                      const std::function<void(Instance, Random&)>& steer) {
    Course whole(false), parts(true);
    for (int journey = 0; journey < count; ++journey) {
        CAPTURE(journey);
        std::vector<std::vector<Vec2>> ways;
        for (Course* const s : {&whole, &parts}) {
            Random random(static_cast<std::uint64_t>(journey));
            const Instance body = s->layer.spawn(s->red, {});
            do {
                body.set_position(Vec2{random.integer(3, 29), random.integer(3, 21)} * 8.0);
            } while (body.first_overlap(Filter::with<Solid>()));
            start(body, random);
            ways.emplace_back();
            for (int tick = 0; tick < 80; ++tick) {
                if (tick % 16 == 0) steer(body, random);
                s->tick();
                ways.back().push_back(body.position());
            }
            body.destroy();
        }
        const auto [one, other] =
            std::ranges::mismatch(ways[0], ways[1], [](Vec2 a, Vec2 b) { return near(a, b, 1e-3); });
        if (one != ways[0].end()) FAIL_CHECK(*one, " on one map, but ", *other, " on four");
    }
}

}  // namespace

TEST_CASE("platformers run, jump and slide across seams as on one map") {
    compare_journeys(
        30,
        [](Instance body, Random& random) {
            if (random.integer(0, 2) == 0) body.set_shape(Shape::circle());
            body.add(Platformer{.jump_speed = 500, .corner_correction = 3, .read_input = false});
        },
        [](Instance body, Random& random) {
            auto& runner = body.get<Platformer>();
            runner.walk = random.integer(-1, 1);
            runner.jump = random.integer(0, 1) == 0;
            runner.drop = random.integer(0, 5) == 0;
        });
}

TEST_CASE("top-down walkers slide along walls across seams as on one map") {
    compare_journeys(
        30,
        [](Instance body, Random& random) {
            if (random.integer(0, 2) == 0) body.set_shape(Shape::circle());
            body.add(TopDown{.acceleration = 3000, .read_input = false});
        },
        [](Instance body, Random& random) {
            body.get<TopDown>().steer = heading(random.integer(0, 15) * 22.5);
        });
}

TEST_CASE("bullets bounce and roll across seams as on one map") {
    compare_journeys(
        80,
        [](Instance body, Random& random) {
            if (random.integer(0, 2) == 0) body.set_shape(Shape::circle());
            body.set_size(Vec2(random.integer(0, 2) * 4));
            const bool falls = random.integer(0, 2) == 0;
            body.add(Bullet{.speed = 240,
                            .direction = heading(random.integer(0, 7) * 45),
                            .gravity = {0, falls ? 900 : 0},
                            .face_motion = false,
                            .at_solid = AtSolid::bounce,
                            .restitution = falls ? 0.2 : 1});
        },
        [](Instance, Random&) {});
}

TEST_CASE("followers find the same ways across seams as on one map") {
    compare_journeys(
        8,
        [](Instance body, Random&) {
            body.add(NavGrid({{{0, 0}, {256, 192}}, 16}));
            body.add(PathFollower{});
        },
        [](Instance body, Random& random) {
            body.get<PathFollower>().go_to({random.integer(0, 256), random.integer(0, 192)});
        });
}

TEST_CASE("points, rays and lines of sight find no gap along a seam") {
    Course whole(false), parts(true);
    const Filter solids = Filter::with<Solid>();
    for (const Vec2 from : {Vec2{128, 24},
                            {128, 40},
                            {128, 100},
                            {128, 170},
                            {24, 96},
                            {56, 96},
                            {96, 96},
                            {112, 64},
                            {160, 96},
                            {224, 96},
                            {144, 160}}) {
        CAPTURE(from);
        CHECK(whole.at(from, solids).empty() == parts.at(from, solids).empty());
        if (!whole.at(from, solids).empty()) continue;
        for (const Vec2 way : {Vec2{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}) {
            CAPTURE(way);
            const auto one = whole.layout.raycast(from, from + way * 90.0, solids);
            const auto other = parts.layout.raycast(from, from + way * 90.0, solids);
            CHECK(one.has_value() == other.has_value());
            if (one && other)
                CHECK((near(one->point, other->point, 1e-6) && near(one->normal, other->normal)));
            CHECK(line_is_clear(whole.layout, from, from + way * 90.0) ==
                  line_is_clear(parts.layout, from, from + way * 90.0));
        }
    }
}

TEST_CASE("a box that rounding has sunk into a wall slides from one map to the next") {
    Course s(true);
    const Instance box = s.layer.spawn(s.red, {44 + 1e-9, 90}, {.size = {8, 8}});
    CHECK_FALSE(box.sweep({0, 20}, Filter::with<Solid>()));
    CHECK(box.sweep({1, 20}, Filter::with<Solid>()));
}

}  // namespace strata::test
