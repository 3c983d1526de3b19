// What games do to bodies, floors and time in the middle of play.
#include "behaviors/course.hpp"

namespace strata::test {
namespace {

struct Standing : Course {
    Standing() {
        hero.add(Platformer{.read_input = false});
        on_crushed(hero, into(crushers));
        tick(3);
    }

    Instance floor = solid({{-500, 0}, {500, 16}});
    Instance hero = body({0, 0});
    Instances crushers;
};

TEST_CASE_FIXTURE(Standing, "a time scale of 0 neither ends a contact nor begins it again, even in a save") {
    const auto count_events = [](Layout of, int& met, int& parted) {
        const Filter bodies = Filter::with<Platformer>(), solids = Filter::with<Solid>();
        of.on_collision(bodies, solids, [&met](Instance, Instance) { ++met; });
        of.on_separation(bodies, solids, [&parted](Instance, Instance) { ++parted; });
    };
    int met = 0, parted = 0;
    count_events(layout, met, parted);
    tick();
    layout.set_time_scale(0);
    tick(3);
    const Layout loaded = restore_snapshot(engine, take_snapshot(layout));
    count_events(loaded, met, parted);
    for (const Layout each : {loaded, layout}) {
        engine.go_to(each);
        tick(3);
        each.set_time_scale(1);
        tick(3);
    }
    CHECK(met == 1);
    CHECK(parted == 0);

    layout.set_time_scale(0);
    floor.set_collides(false);
    tick();
    CHECK(parted == 1);
}

TEST_CASE_FIXTURE(Standing, "turning gravity over takes a standing body to the ceiling") {
    solid({{-500, -200}, {500, -184}});
    hero.get<Platformer>().gravity_direction = GravityDirection::up;
    tick(60);
    CHECK(hero.position() == Vec2{0, -154});
}

TEST_CASE_FIXTURE(Standing, "a floor that no longer stops its rider does not carry it off") {
    SUBCASE("it does not collide") {
        floor.set_collides(false);
    }
    SUBCASE("it is not solid") {
        floor.remove<Solid>();
    }
    floor.teleport({-9000, -9000});
    tick();
    CHECK(hero.position().x == 0);
    CHECK(hero.position().y > 0);
}

TEST_CASE_FIXTURE(Standing, "a body that stands up under a low ceiling stays under it") {
    for (const double origin : {0.5, 1.0}) {
        hero.set_size({14, 14});
        hero.set_origin({0.5, origin});
        hero.teleport({0, 14 * (origin - 1)});
        const Instance ceiling = solid({{-200, -32}, {200, -16}});
        tick(3);
        crushers.clear();
        hero.set_size({14, 44});
        tick();
        CHECK(crushers == Instances{ceiling});
        CHECK(hero.shape_bounds().max.y == 0);
        ceiling.destroy();
        tick(2);
    }
}

TEST_CASE_FIXTURE(Standing, "a body that stands up in a nook does not step out through its corner") {
    hero.set_size({14, 14});
    const Instance nook = solid({{-90, -24}, {10, 0}});  // a ceiling 8 thick, with a wall at its right
    nook.set_shape(Shape::polygon({{0, 0}, {1, 0}, {1, 1}, {0.98, 1}, {0.98, 1.0 / 3}, {0, 1.0 / 3}}));
    tick(3);
    REQUIRE(crushers.empty());
    hero.set_size({14, 44});
    tick();
    CHECK(crushers == Instances{nook});
    CHECK(hero.position() == Vec2{0, 0});
}

TEST_CASE_FIXTURE(Standing, "a standing body whose legs are in a thin floor steps up onto it") {
    SUBCASE("the floor appears") {
        solid({{-100, -10}, {100, -2}});
        tick();
    }
    SUBCASE("the body is teleported") {
        solid({{1000, -10}, {1200, -2}});
        in_tick([&] { hero.teleport({1100, 4}); });
    }
    CHECK(hero.position().y == -10);
    CHECK(crushers.empty());
}

TEST_CASE_FIXTURE(Course, "a crushed body does not come out beyond a thin wall later") {
    solid({{-8, -500}, {-6, 500}});
    solid({{37, -500}, {60, 500}});
    const Instance hero = box(Rect::around({0, 0}, {48, 48}));
    hero.set_origin({0.9, 0.5});
    hero.add(TopDown{.read_input = false});
    tick(3);
    CHECK(hero.get<TopDown>().crushed);
    CHECK(hero.position().x == 0);
}

TEST_CASE_FIXTURE(Course, "a contact that is made after the events are sampled outlasts a pause") {
    const Instance ram = solid({{-30, -100}, {-10, 100}});
    drive(ram, {60, 0}, Phase::update);
    body({0, 0}).add(TopDown{.read_input = false});
    Pairs met, parted;
    layout.on_collision(red, blue, into(met));
    layout.on_separation(red, blue, into(parted));
    for (const double scale : {1, 0, 1}) {
        layout.set_time_scale(scale);
        tick(4);
    }
    CHECK(met.size() == 1);
    CHECK(parted.empty());
}

TEST_CASE_FIXTURE(Course, "a body that turns in a corridor is crushed, and not put outside it") {
    solid({{-500, -48}, {500, -16}});
    solid({{-500, 16}, {500, 48}});
    const Instance hero = box(Rect::around({0, 0}, {24, 24}));
    hero.add(TopDown{.read_input = false});
    hero.set_angle(45);
    tick();
    CHECK(hero.get<TopDown>().crushed);
    CHECK(hero.position() == Vec2{0, 0});
}

TEST_CASE("a long body that turns into a thin wall stays on its side, along either axis") {
    for (const double angle : {0, 90, 180, 270}) {
        CAPTURE(angle);
        Course s;
        const Vec2 way = heading(angle), across = heading(angle + 90);
        s.solid(Rect::between(way * 8.0 - across * 200.0, way * 12.0 + across * 200.0));
        const Instance pike = s.box(Rect::around({0, 0}, {48, 8}));
        pike.set_origin({0.1, 0.5});
        pike.set_angle(angle);
        pike.add(TopDown{.read_input = false});
        s.tick();
        CHECK(near(pike.position(), way * (8 - 43.2), 1e-3));
    }
}

TEST_CASE_FIXTURE(Course, "a bullet passes through its own children and its shooter's") {
    const Instance wall = solid({{200, -50}, {210, 50}});
    const Instance boss = box(Rect::around({0, 0}, {10, 10}));
    const Instance shot = box(Rect::around({0, 0}, {10, 10}));
    solid({{40, -20}, {50, 20}}).set_parent(boss);
    solid({{0, -2}, {4, 2}}).set_parent(shot);
    layer.spawn(red, {80, 0}).set_parent(boss);
    Instances hits;
    shot.add(Bullet{.at_solid = AtSolid::stop, .targets = red, .shooter = boss});
    on_bullet_hit(shot, [&](BulletHit hit) { hits.push_back(hit.instance); });
    tick(60);
    CHECK(hits == Instances{wall});
}

TEST_CASE_FIXTURE(Course,
                  "a camera is on its hero before the first tick, and a second hero does not jerk it") {
    const Instance hero = body({3000, 900});
    hero.add(CameraFollow{.offset = {0, -10}, .smoothing = 1});
    hero.add(KeepInside{.edges = Edges::view});
    CHECK(camera.center() == Vec2{3000, 890});
    tick();
    CHECK(hero.position() == Vec2{3000, 900});
    body({3200, 900}).add(CameraFollow{});
    CHECK(camera.center() == Vec2{3000, 890});
}

TEST_CASE_FIXTURE(Course, "a camera is on its hero in the first frame beyond a door") {
    const Layout room = engine.add_layout({.name = "room"});
    const Instance hero = room.add_layer({.name = "main"}).spawn(red, {500, 300});
    hero.add(CameraFollow{.smoothing = 1});
    for (const Vec2 entrance : {Vec2{2500, 1200}, Vec2{-900, 0}}) {
        in_tick([&] {
            hero.teleport(entrance);
            engine.go_to(room);
        });
        CHECK(room.camera().center() == entrance);
        tick();
        engine.go_to(layout);
    }
}

TEST_CASE_FIXTURE(Course, "a shared camera cuts beyond a door when one of its heroes has teleported") {
    const Layout room = engine.add_layout({.name = "room"});
    const Layer floor = room.add_layer({.name = "main"});
    const Instance first = floor.spawn(red, {0, 0}), second = floor.spawn(red, {100, 0});
    engine.defer([&] {  // the engine's first cameras, late in a tick
        for (const Instance hero : {first, second}) hero.add(CameraFollow{.smoothing = 1});
        first.teleport({300, 0});
    });
    engine.defer([&] { engine.go_to(room); });
    tick();
    CHECK(room.camera().center() == Vec2{200, 0});
    tick();
    engine.go_to(layout);
    in_tick([&] {
        second.teleport({900, 0});
        engine.go_to(room);
    });
    CHECK(room.camera().center() == Vec2{600, 0});
}

TEST_CASE_FIXTURE(Course, "a camera of another layout is refused") {
    const Camera foreign = engine.add_layout({.name = "other"}).camera();
    CHECK_ERROR(invalid_argument, "another layout", body({}).add(CameraFollow{.camera = foreign}));
    CHECK_ERROR(invalid_argument, "another layout", body({}).add(CameraShake{.camera = foreign}));
}

TEST_CASE_FIXTURE(Course, "a fade in that replaces a fade under way ends at the full opacity") {
    for (const Fade& first : {Fade{.in = 1, .out = {}}, Fade{.out = 1}}) {
        const Instance ghost = body({});
        ghost.set_opacity(0.8);
        ghost.add(first);
        tick(12);
        ghost.add(Fade{.in = 1, .out = {}});
        tick(70);
        CHECK(ghost.opacity() == 0.8);
    }
}

}  // namespace
}  // namespace strata::test
