// What holds for every kind of body.
#include "course.hpp"

namespace strata::test {
namespace {

constexpr int kinds_of_body = 5;

Instance make_body(const Course& s, int kind, Vec2 feet = {}) {
    const Instance body = s.body(feet);
    if (kind == 0) body.add(Platformer{.gravity = 0});
    if (kind == 1) body.add(TopDown{});
    if (kind == 2) body.add(PathFollower{});
    if (kind == 3) body.add(Crowd{});
    if (kind == 4) body.add(Pushable{});
    return body;
}

TEST_CASE("a thin wall pushes every kind of body, whenever it moves, and crushes it against another") {
    for (int kind = 0; kind < kinds_of_body; ++kind) {
        for (const Moment& when : every_moment) {
            CAPTURE(kind);
            CAPTURE(&when - every_moment.data());
            Course s;
            const Instance wall = s.solid({{-101, -300}, {-100, 300}});
            s.solid({{500, -300}, {501, 300}});
            s.drive(wall, {3600, 0}, when);
            const Instance body = make_body(s, kind);
            Instances crushers;
            on_crushed(body, into(crushers));
            s.tick(9);
            CHECK(near(body.position(), {450, 0}, 1e-4));
            s.tick();
            CHECK(crushers == Instances{wall});
            CHECK(body.position().x <= 490);
        }
    }
}

TEST_CASE("a wall pushes every kind of body at a time scale of 0 too, and one that appears puts it out") {
    for (int kind = 0; kind < kinds_of_body; ++kind) {
        CAPTURE(kind);
        Course s;
        const Instance body = make_body(s, kind);
        const Instance wall = s.solid({{-20, -300}, {-6, 300}});
        s.tick();
        CHECK(near(body.position(), {4, 0}, 1e-4));
        s.layout.set_time_scale(0);
        s.in_tick([&] { wall.move_by({100, 0}); });
        CHECK(near(body.position(), {104, 0}, 1e-4));
    }
}

TEST_CASE("neither a tween, a wave nor a short step takes a body through a wall, but a placing does") {
    for (int kind = 0; kind < kinds_of_body; ++kind) {
        CAPTURE(kind);
        Course s;
        s.solid({{12, -300}, {13, 300}});
        const Instance body = make_body(s, kind);
        s.tick();
        s.in_tick([&] { body.move_by({19, 0}); });
        CHECK(body.position() == Vec2{2, 0});

        double tweened_to = 0;
        start_tween(body, {.x = 300, .duration = 0.1}).then([&] {
            tweened_to = body.position().x;
            body.set_position({-200, 0});
        });
        s.tick(10);
        CHECK(tweened_to == 2);
        body.add(Sine{.period = 0.2, .magnitude = 400});
        for (int tick = 0; tick < 12; ++tick) {
            s.tick();
            CHECK(body.position().x <= 2);
        }
        body.remove<Sine>();
        s.in_tick([&] { body.set_position({200, 0}); });
        CHECK(body.position() == Vec2{200, 0});
    }
}

TEST_CASE("a crowd that the game walks at a wall stays before it, in any phase") {
    for (const Moment& when : every_moment) {
        Course s;
        s.solid({{100, -500}, {101, 500}});
        for (int nth = 0; nth < 12; ++nth) {
            const Instance bee = s.layer.spawn(s.red, {nth % 3 * 10, nth / 3 * 10});
            bee.add(Crowd{});
            s.drive(bee, {1500, 0}, when);
        }
        s.tick(20);
        s.layout.each(s.red, [](Instance bee) { CHECK(bee.position().x <= 95); });
    }
}

TEST_CASE("a blade sweeps a body round, however far it turns in a tick") {
    for (const double degrees : {25.0, 90.0, 170.0}) {
        CAPTURE(degrees);
        Course s;
        const Instance blade = s.solid({{0, -0.5}, {400, 0.5}});
        blade.set_origin({0, 0.5});
        blade.set_position({0, 0});
        const Instance walker = make_body(s, 1, {300, 60});
        s.in_tick([&] { blade.set_angle(degrees); });
        const Vec2 middle = walker.bounds().center();
        CHECK(std::remainder(angle_of(middle) - degrees, 360.0) > 0);
        CHECK(glm::length(middle) > 250);
        CHECK(!Course::is_buried(walker));
    }
}

TEST_CASE("a floor, its walls and its rider that are moved together stay as they were") {
    for (int way = 0; way < 5; ++way) {
        for (const Vec2 shift : {Vec2{10, 0}, Vec2{-60, -7}, Vec2{3000, 40}}) {
            CAPTURE(way);
            CAPTURE(shift);
            Course s;
            const Instance ship = s.box({{0, 0}, {0, 0}});
            const Instances all{s.body({0, 0}), s.solid({{-400, 0}, {400, 4}}), s.solid({{12, -50}, {13, 0}}),
                                s.solid({{-13, -50}, {-12, 0}})};
            all[0].add(Platformer{});
            s.tick(3);
            const auto move_each = [&] {
                for (const Instance each : all) each.move_by(shift);
            };
            if (way == 0) move_each();
            if (way == 1)
                s.in_tick([&] {
                    for (const Instance each : all) each.teleport(each.position() + shift);
                });
            if (way == 2) s.in_tick(move_each, Phase::early);
            if (way == 3) s.in_tick(move_each);
            if (way == 4) {
                for (const Instance each : all) each.set_parent(ship);
                s.in_tick([&] { ship.move_by(shift); });
            }
            s.tick(3);
            CHECK(near(all[0].position(), shift, 1e-4));
            CHECK(all[0].get<Platformer>().on_floor());
        }
    }
}

TEST_CASE("nothing grows through a thin ceiling") {
    for (int way = 0; way < 4; ++way) {
        CAPTURE(way);
        Course s;
        const Instance floor = s.solid({{-500, 0}, {500, 16}});
        s.solid({{-40, -36}, {500, -32}});
        const Instance hero = s.body({0, 0});
        hero.add(Platformer{});
        s.tick(3);
        if (way == 0) hero.set_size({20, 90});
        if (way == 1) s.in_tick([&] { hero.set_scale({3, 3}); });
        if (way == 2) start_tween(hero, {.size = Vec2{20, 120}, .duration = 0.2});
        if (way == 3) {  // the floor grows instead
            floor.set_origin({0.5, 1});
            floor.set_position({0, 16});
            start_tween(floor, {.size = Vec2{1000, 46}, .duration = 0.2});
        }
        s.tick(20);
        CHECK(hero.position().y > -32);
        CHECK(hero.position().x == 0);
        CHECK(hero.get<Platformer>().crushed);
    }
}

TEST_CASE("a hero who is kept in view arrives where it is teleported, and so does its companion") {
    for (const Edges edges : {Edges::layout, Edges::view}) {
        for (const bool between_ticks : {false, true}) {
            Course s;
            const Instances both{s.body({0, 0}), s.body({50, 0})};
            both[0].add(CameraFollow{.smoothing = 0.3});
            for (const Instance each : both) each.add(KeepInside{.edges = edges});
            s.tick(3);
            const auto go = [&] {
                for (const Instance each : both) each.teleport(each.position() + Vec2{5000, 0});
            };
            between_ticks ? go() : s.in_tick(go, Phase::early);
            s.tick(3);
            CHECK(both[0].position().x == 5000);
            CHECK(both[1].position().x == 5050);
        }
    }
}

TEST_CASE_FIXTURE(Course, "a scrolling edge presses no body through a wall") {
    solid({{30, 0}, {32, 600}});
    const Instance hero = make_body(*this, 1, {15, 300});
    hero.add(KeepInside{.edges = Edges::view});
    layout.on_tick([&](double) { camera.set_center(camera.center() + Vec2{2, 0}); });
    tick(14);
    CHECK(hero.position().x == 20);
}

}  // namespace
}  // namespace strata::test
