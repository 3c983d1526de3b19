#include "support/scene.hpp"

namespace strata::test {
namespace {

struct FilmSet : Scene {
    explicit FilmSet(double tick_rate = 60) : Scene({.viewport = {800, 600}, .tick_rate = tick_rate}) {
        layout.on_tick([this](double dt) {
            if (hero) hero.move_by(velocity * dt);
        });
    }

    Instance hero = layer.spawn(red, {1000, 1000});
    Vec2 velocity{};
};

TEST_CASE("attachments and the camera move in the frame in which their root does") {
    Scene s;
    const Instance c = s.layer.spawn(s.red, {20, 0});
    const Instance b = s.layer.spawn(s.red, {10, 0});
    const Instance a = s.layer.spawn(s.red, {0, 0});
    c.add(CameraFollow{});
    c.set_parent(b);
    b.set_parent(a);
    s.tick();
    for (const Phase phase : {Phase::movement, Phase::update, Phase::late}) {
        const Vec2 before = c.position();
        s.in_tick([&] { a.move_by({100, 0}); }, phase);
        CHECK(b.position() == before + Vec2{90, 0});
        CHECK(c.position() == before + Vec2{100, 0});
        CHECK(s.camera.center() == c.position());
    }
}

TEST_CASE("a camera cuts on the first tick and on a teleport, and glides otherwise") {
    FilmSet s;
    s.hero.add(CameraFollow{.offset = {0, -50}, .dead_zone = {20, 20}, .smoothing = 1});
    s.tick();
    CHECK(s.camera.center() == Vec2{1000, 950});
    s.in_tick([&] { s.hero.move_by({500, 0}); });
    CHECK(s.camera.center().x > 1000);
    CHECK(s.camera.center().x < 1010);
    s.in_tick([&] { s.hero.teleport({-70, 50}); });
    CHECK(s.camera.center() == Vec2{-70, 0});
    s.in_tick([&] {
        s.hero.move_by({500, 0});
        s.hero.get<CameraFollow>().cut();
    });
    CHECK(s.camera.center() == Vec2{430, 0});
    s.in_tick([&] { s.hero.move_by({500, 0}); });
    CHECK(s.camera.center().x < 440);
}

TEST_CASE("a camera's smoothing is the same at any tick rate") {
    for (const int rate : {20, 60, 144}) {
        FilmSet s(rate);
        s.hero.add(CameraFollow{.smoothing = 0.25});
        s.tick();
        s.velocity = {200, 0};
        s.tick(rate / 2);
        const double lag = 200 * 0.25 * (1 - std::exp(-2));
        CHECK(near(s.camera.center(), {1100 - lag, 1000}));
        s.velocity = {};
        s.tick(rate / 4);
        CHECK(near(s.camera.center(), {1100 - lag / std::exp(1), 1000}));
    }
}

TEST_CASE("a camera stands while its target is in the dead zone") {
    FilmSet s;
    s.hero.add(CameraFollow{.dead_zone = {100, 40}});
    s.tick();
    s.velocity = {60, 60};
    s.tick(30);
    CHECK(near(s.camera.center(), {1000, 1010}));
    s.velocity = {-60, 0};
    s.tick(100);
    CHECK(near(s.camera.center(), {980, 1010}));
}

TEST_CASE("a camera looks ahead gradually, along the axes that it is given") {
    FilmSet s;
    s.hero.add(CameraFollow{.look_ahead = {0.5, 0}});
    s.tick();
    s.velocity = {100, 100};
    s.tick(18);
    CHECK(near(s.camera.center() - s.hero.position(), {50 * (1 - std::exp(-1)), 0}));
    s.tick(400);
    CHECK(near(s.camera.center() - s.hero.position(), {50, 0}, 1e-6));
}

TEST_CASE("a camera keeps its view in its bounds, and glides to new ones") {
    FilmSet s;
    s.camera.set_zoom(2);
    CameraFollow& follow =
        s.hero.add(CameraFollow{.smoothing = 0.1, .bounds = Rect{{900, 900}, {2000, 1100}}});
    s.tick();
    CHECK(s.camera.center() == Vec2{1100, 1000});
    follow.bounds = Rect{{0, 0}, {1050, 1050}};
    s.tick(2);
    CHECK(s.camera.center().x > 1000);
    s.tick(200);
    CHECK(near(s.camera.center(), {850, 900}, 1e-6));
}

TEST_CASE("each camera follows the mean of its own targets, and outlives them") {
    FilmSet s;
    const Camera second = s.layout.add_camera();
    const Instance friendly = s.layer.spawn(s.red, {2000, 0});
    s.hero.add(CameraFollow{});
    friendly.add(CameraFollow{.camera = s.camera});
    s.layer.spawn(s.blue, {-5, -6}).add(CameraFollow{.camera = second});
    s.tick();
    CHECK(s.camera.center() == Vec2{1500, 500});
    CHECK(second.center() == Vec2{-5, -6});
    s.hero.destroy();
    s.tick();
    CHECK(s.camera.center() == Vec2{2000, 0});
    friendly.destroy();
    s.tick(2);
    CHECK(s.camera.center() == Vec2{2000, 0});
}

TEST_CASE("a camera centres a target on a layer with parallax") {
    FilmSet s;
    const Layer far = s.layout.add_layer({.name = "far", .parallax = {0.5, 2}});
    s.hero.move_to_layer(far);
    s.hero.add(CameraFollow{});
    s.velocity = {30, 70};
    s.tick(3);
    CHECK(near(far.to_screen(s.hero.position()), {400, 300}));
}

TEST_CASE("a shake fades, leaves the centre alone and ends at exactly nothing") {
    FilmSet s;
    s.hero.add(CameraShake{.magnitude = 10, .duration = 1});
    double farthest = 0;
    for (int tick = 1; tick < 60; ++tick) {
        s.tick();
        const double reach = glm::length(s.camera.shake_offset());
        CHECK(reach <= 10 * (1 - tick / 60.0) + 1e-9);
        farthest = std::max(farthest, reach);
    }
    CHECK(farthest > 5);
    s.tick(2);
    CHECK(s.camera.shake_offset() == Vec2{0, 0});
    CHECK(s.camera.center() == Vec2{400, 300});
    CHECK(!s.hero.has<CameraShake>());
}

TEST_CASE("shakes add up, are the same at any tick rate, and end with their instance") {
    FilmSet alone(30);
    alone.hero.add(CameraShake{.seed = 7});
    alone.tick(3);
    const Vec2 one = alone.camera.shake_offset();
    CHECK(one != Vec2{0, 0});

    FilmSet s;
    const Instance bomb = s.layer.spawn(s.red, {});
    s.hero.add(CameraShake{.seed = 7});
    bomb.add(CameraShake{.seed = 7});
    s.tick(6);
    CHECK(near(s.camera.shake_offset(), one * 2.0));
    bomb.remove<CameraShake>();
    CHECK(near(s.camera.shake_offset(), one));
    s.hero.destroy();
    s.tick();
    CHECK(s.camera.shake_offset() == Vec2{0, 0});
}

TEST_CASE("the camera behaviours refuse bad numbers") {
    FilmSet s;
    CHECK_ERROR(invalid_argument, "CameraFollow::smoothing", s.hero.add(CameraFollow{.smoothing = -1}));
    CHECK_ERROR(invalid_argument, "CameraShake::magnitude",
                s.hero.add(CameraShake{.magnitude = not_a_number}));
    s.hero.add(CameraFollow{}).offset.x = not_a_number;
    s.hero.move_by({50, 0});
    CHECK_ERROR(invalid_argument, "CameraFollow::offset", s.tick());
    CHECK(s.camera.center() == Vec2{1000, 1000});
}

TEST_CASE("a camera glides when its target's parent flips, and when its target changes layer or parent") {
    const std::function<void(FilmSet&, Instance)> changes[] = {
        [](FilmSet& s, Instance) { s.hero.set_flip(true, false); },
        [](FilmSet& s, Instance) { s.hero.set_scale({-1, 1}); },
        [](FilmSet& s, Instance) { s.hero.move_to_layer(s.layout.add_layer({})); },
        [](FilmSet& s, Instance ahead) { ahead.move_to_layer(s.layout.add_layer({})); },
        [](FilmSet& s, Instance ahead) { ahead.set_parent(s.layer.spawn(s.blue, {})); },
        [](FilmSet&, Instance ahead) { ahead.set_parent({}); }};
    for (const auto& change : changes) {
        for (int when = 0; when < 4; ++when) {
            CAPTURE(&change - changes);
            CAPTURE(when);
            FilmSet s;
            const Instance ahead = s.layer.spawn(s.red, {1080, 1000});
            ahead.set_parent(s.hero);
            ahead.add(CameraFollow{.smoothing = 0.5, .look_ahead = {0.1, 0}, .look_ahead_smoothing = 0});
            s.velocity = {120, 0};
            s.tick(60);
            const double before = s.camera.center().x;
            s.layout.set_time_scale(when == 3 ? 0 : 1);
            if (when == 0) change(s, ahead);
            s.in_tick([&] { when > 0 ? change(s, ahead) : void(); }, when == 1 ? Phase::early : Phase::late);
            s.layout.set_time_scale(1);
            s.tick();
            CHECK(std::abs(s.camera.center().x - before) < 6);
        }
    }
}

TEST_CASE("a camera cuts with a teleport at once, in any phase and at any time scale") {
    for (const double scale : {1, 0}) {
        for (const int order : {0, 2000}) {
            FilmSet s;
            const Instance head = s.layer.spawn(s.red, {1000, 990});
            head.set_parent(s.hero);
            head.add(CameraFollow{.smoothing = 1});
            s.tick(2);
            s.layout.set_time_scale(scale);
            s.hero.teleport({900, 10});
            CHECK(s.camera.center() == Vec2{900, 0});
            head.get<CameraFollow>().offset = {5, 0};
            s.tick();
            head.get<CameraFollow>().offset = {};
            head.get<CameraFollow>().cut();
            s.tick();
            CHECK(s.camera.center() == Vec2{900, 0});
            s.layout.on_tick([&](double) { s.hero.teleport({950, 10}); }, Phase::late, order);
            s.tick();
            CHECK(s.camera.center() == Vec2{950, 0});
        }
    }
}

TEST_CASE("a camera glides after what moves later than it, and cuts to another parallax or a far layer") {
    FilmSet s;
    s.hero.add(CameraFollow{.smoothing = 1});
    const Subscription walk = s.layout.on_tick([&](double) { s.hero.move_by({9, 0}); }, Phase::late, 2000);
    s.tick(3);
    walk.cancel();
    CHECK(s.camera.center().x < 1001);
    s.in_tick([&] {
        s.hero.move_to_layer(s.layout.add_layer({}));
        s.hero.set_position({5000, 0});
    });
    CHECK(s.camera.center() == Vec2{5000, 0});
    s.in_tick([&] { s.hero.move_to_layer(s.layout.add_layer({.parallax = {0.5, 1}})); });
    CHECK(near(s.hero.layer().to_screen(s.hero.position()), {400, 300}));
}

}  // namespace
}  // namespace strata::test
