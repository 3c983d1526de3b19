#include "course.hpp"

namespace strata::test {
namespace {

Instance drifter(const Scene& s, Vec2 position, const Velocity& velocity) {
    const Instance made = s.layer.spawn(s.red, position);
    made.add(velocity);
    return made;
}

TEST_CASE_FIXTURE(Course, "a velocity moves and turns at the layout's pace, and is drawn on its way") {
    const Instance rock = drifter(*this, {10, 20}, {.linear = {60, -120}, .angular = 600});
    engine.advance(1.5 / 60);
    CHECK(near(rock.position(), {11, 18}));
    CHECK(near(rock.angle(), 10));
    CHECK(near(rock.drawn_point_at({0.5, 0.5}), {10.5, 19}));
    CHECK(rock.previous_angle() == 0);

    layout.set_time_scale(0);
    tick(3);
    CHECK(near(rock.position(), {11, 18}));
    layout.set_time_scale(0.5);
    tick(2);
    CHECK(near(rock.position(), {12, 16}));
    CHECK(near(rock.angle(), 20));
}

TEST_CASE_FIXTURE(Course, "a child's velocity is in the layer, and adds to its parent's motion") {
    const Instance ship = drifter(*this, {}, {.linear = {60, 0}});
    const Instance probe = drifter(*this, {0, 30}, {.linear = {0, 60}});
    const Instance dish = drifter(*this, {0.1, 0.7}, {.angular = 60});
    ship.set_angle(33);
    ship.set_scale({-3, 3});
    for (const Instance child : {probe, dish}) child.set_parent(ship);
    const Vec2 mount = dish.local_position();
    tick(20);
    CHECK(near(probe.position(), {20, 50}));
    CHECK(near(dish.angle(), 20));
    CHECK(dish.local_position() == mount);
}

TEST_CASE_FIXTURE(Course, "a solid with a velocity carries and pushes bodies") {
    solid({{-50, -500}, {50, -490}}).add(Velocity{{60, -30}});
    const Instance rider = body({0, -500});
    rider.add(Platformer{});
    solid({{-30, -30}, {-10, 0}}).add(Velocity{{3000, 0}});
    const Instance pushed = body({0, 0});
    pushed.add(TopDown{});
    tick();
    const Vec2 start = rider.position();
    tick(20);
    CHECK(near(rider.position() - start, {20, -10}, 1e-4));
    CHECK(near(pushed.position(), {1050, 0}, 1e-4));
}

TEST_CASE_FIXTURE(Course, "solids stop the velocity of a body or a bullet, and of nothing else") {
    solid({{100, -500}, {101, 500}});
    const Instance ghost = body({0, 0}), walker = body({0, 100}), shot = body({0, 200});
    walker.add(TopDown{});
    shot.add(Bullet{.speed = 0, .face_motion = false});
    for (const Instance each : {ghost, walker, shot}) each.add(Velocity{{12'000, 0}});
    tick();
    CHECK(near(ghost.position(), {200, 0}));
    CHECK(near(walker.position(), {90, 100}, 1e-4));
    CHECK_FALSE(shot);
}

TEST_CASE_FIXTURE(Course, "edges act on a velocity's step in the same tick, and leave the velocity alone") {
    layout.set_bounds(Rect{{0, 0}, {1000, 900}});
    const Velocity fast{{1200, 60}};
    const Instance kept = drifter(*this, {990, 50}, fast), wrapped = drifter(*this, {990, 50}, fast),
                   lost = drifter(*this, {990, 50}, fast);
    kept.add(KeepInside{});
    wrapped.add(Wrap{});
    lost.add(DestroyOutside{});
    tick();
    CHECK(near(kept.position(), {995, 51}));
    CHECK(kept.get<Velocity>().linear == fast.linear);
    CHECK(near(wrapped.position(), {0, 51}));
    CHECK_FALSE(lost);
}

TEST_CASE_FIXTURE(Course, "a velocity yields to a tween on what that drives, and carries a wave along") {
    const Instance tweened = drifter(*this, {}, {{60, 60}, 60}), waved = drifter(*this, {}, {{60, 60}});
    start_tween(tweened, {.x = -100, .duration = 0.5});
    waved.add(Sine{.period = 2, .magnitude = 7});
    tick(30);
    CHECK(tweened.position().x == -100);
    CHECK(near(tweened.position().y, 30));
    CHECK(near(tweened.angle(), 30));
    CHECK(near(waved.position(), {37, 30}));
}

TEST_CASE_FIXTURE(Course, "a velocity waits while its instance sleeps") {
    const Instance far = drifter(*this, {5000, 0}, {{60, 0}, 60});
    far.add(SleepWhenFar{});
    tick(5);
    CHECK(far.position() == Vec2{5000, 0});
    camera.teleport({5000, 0});
    tick(5);
    CHECK(near(far.position(), {5005, 0}));
    CHECK(near(far.angle(), 5));
}

TEST_CASE_FIXTURE(Course, "a bad velocity is named before any instance has moved") {
    const Instance good = drifter(*this, {}, {{60, 0}}), bad = drifter(*this, {1.79e308, 0}, {});
    bad.set_angle(1.79e308);
    const std::string who = "instance " + std::to_string(bad.id()) + " of type \"red\": ";
    const auto check_refused = [&](const Velocity& velocity, const std::string& cause) {
        bad.get<Velocity>() = velocity;
        CHECK_ERROR(invalid_argument, who + cause, tick());
        CHECK(good.position() == Vec2{});
    };
    check_refused({.linear = {0, not_a_number}}, "Velocity::linear must be finite");
    check_refused({.angular = -infinity}, "Velocity::angular must be finite");
    check_refused({.linear = {1e308, 0}}, "the position that Velocity::linear leads to must be finite");
    check_refused({.angular = 1e308}, "the angle that Velocity::angular leads to must be finite");
    bad.get<Velocity>() = {};
    tick();
    CHECK(near(good.position(), {1, 0}));
}

TEST_CASE("a velocity is hashed, saved and replayed") {
    Scene played, replayed, loaded;
    for (Scene* const s : {&played, &replayed}) {
        const Instance ship = drifter(*s, {}, {{7, 9}, 11});
        s->layout.on_tick([=, input = s->engine.input()](double) {
            if (input.pressed(Key::space)) ship.get<Velocity>().angular *= -2;
        });
    }
    const Recorder recorder(played.engine, {.hash_interval = 1});
    played.tick(3);
    played.engine.input().press(Key::space);
    played.tick(3);
    CHECK_FALSE(Replayer(replayed.engine, recorder.recording()).run());

    const Layout copy = restore_snapshot(loaded.engine, take_snapshot(played.layout));
    loaded.engine.go_to(copy);
    for (Scene* const s : {&played, &loaded}) s->tick(4);
    CHECK(state_hash(copy) == state_hash(played.layout));
    copy.each<Velocity>([](Instance ship, Velocity& velocity) {
        CHECK(near(ship.angle(), (4 * 11 - 6 * 22) / 60.0));
        velocity.linear.y = 0;
    });
    CHECK(state_hash(copy) != state_hash(played.layout));
}

}  // namespace
}  // namespace strata::test
