// The steps that move actors and the camera.
#include "sequences/stage.hpp"

namespace strata::test {
namespace {

enum class Legs { none, child, top_down, four_ways, eight_ways, platformer, follower };

void give_legs(Stage& stage, Legs legs) {
    const Instance hero = stage.hero;
    if (legs == Legs::child) {
        const Instance cart = stage.layer.spawn(stage.blue, {5, 7}, {.angle = 30});
        cart.set_scale({2, -3});
        hero.set_parent(cart);
    }
    if (legs == Legs::top_down) hero.add(TopDown{});
    if (legs == Legs::four_ways) hero.add(TopDown{.directions = Directions::four});
    if (legs == Legs::eight_ways) hero.add(TopDown{.directions = Directions::eight});
    if (legs == Legs::platformer) {
        hero.add(Platformer{});
        stage.add_solid({{0, 105}, {150, 125}});
        stage.add_solid({{0, 165}, {900, 185}});
    }
    if (legs == Legs::follower) {
        hero.add(PathFollower{});
        stage.add_solid({{180, 40}, {200, 200}});
        stage.layer.spawn(stage.blue, {}).add(NavGrid({.area = {{0, 0}, {600, 400}}, .cell_size = 10}));
    }
}

constexpr std::array all_legs{Legs::none,       Legs::child,      Legs::top_down, Legs::four_ways,
                              Legs::eight_ways, Legs::platformer, Legs::follower};

}  // namespace

TEST_CASE("a walk ends at rest on its goal, whether it is played, paused or skipped") {
    for (const Legs legs : all_legs) {
        for (const int skips_at : {0, 20, 1000}) {
            CAPTURE(legs);
            CAPTURE(skips_at);
            Stage stage;
            give_legs(stage, legs);
            if (skips_at > 0) stage.engine.input().press(Key::left);
            const Sequence walk = stage.start({walk_to("hero", {450, 160})});
            for (int tick = 0; tick < skips_at && walk; ++tick) {
                const Vec2 before = stage.hero.position();
                walk.set_paused(tick >= 10 && tick < 15);
                stage.tick();
                const Vec2 stride = stage.hero.position() - before;
                REQUIRE(portable::length(stride) < 12);
                REQUIRE(stride.x > -1e-9);
                if (walk.paused()) REQUIRE(stride.x == 0);
            }
            CHECK(static_cast<bool>(walk) == (skips_at < 1000));
            walk.skip();
            stage.engine.input().release(Key::left);
            stage.tick(10);
            CHECK(near(stage.hero.position(), {450, 160}, legs == Legs::platformer ? 0.01 : 1e-9));
            if (legs == Legs::four_ways) CHECK(stage.hero.get<TopDown>().facing == Vec2{0, 1});
            if (legs == Legs::platformer) CHECK(stage.hero.get<Platformer>().read_input);
        }
    }
}

TEST_CASE("a walk to another actor stops beside it, at its own pace") {
    for (const Legs legs : all_legs) {
        CAPTURE(legs);
        Stage stage;
        give_legs(stage, legs);
        if (legs == Legs::child) stage.hero.set_angle(0);
        CHECK(stage.play_out(stage.start({walk_to("hero", "elder", {.speed = 50})})) > 220);
        CHECK(!stage.hero.overlaps(stage.elder));
        CHECK(std::abs(stage.hero.position().x - 300) < 11.001);
        if (legs == Legs::follower) CHECK(stage.hero.get<PathFollower>().max_speed == 200);
    }
}

TEST_CASE("no wall, sleep or death hangs a sequence") {
    Stage stage;
    stage.hero.add(TopDown{});
    stage.add_solid({{150, -900}, {170, 900}});
    stage.play_out(stage.start({walk_to("hero", {200, 100})}));
    CHECK(stage.hero.position() == Vec2{200, 100});

    stage.elder.add(SleepWhenFar{});
    stage.elder.add(Animator(define_acting_clips(stage.engine)));
    stage.elder.set_position({5000, 0});
    stage.tick(2);
    stage.play_out(stage.start({play("elder", "bow"), move_to("elder", {6000, 0}, 0.2)}));
    stage.tick();
    CHECK(stage.elder.asleep());

    const Steps all{walk_to("hero", "elder"), play("elder", "bow"), tween("elder", {.angle = 9}),
                    walk_to("elder", {0, 0})};
    const Sequence sequence = stage.start({together(all), in_order(all), move_to("hero", "elder", 9)});
    stage.tick(5);
    stage.elder.destroy();
    CHECK(stage.play_out(sequence) == 1);
    CHECK(stage.hero.get<TopDown>().steer == Vec2{});
}

TEST_CASE("clips and tweens end alike when played and when skipped") {
    for (const bool skips : {false, true}) {
        Stage stage;
        stage.elder.add(Animator(define_acting_clips(stage.engine)));
        int ends = 0;
        on_clip_finished(stage.elder, "bow", [&] { ++ends; });
        on_tween_finished(stage.hero, "", [&] { ++ends; });
        const Sequence sequence = stage.start(
            {play("elder", "idle"), play("elder", "bow"),
             tween("hero", {.x = 30, .relative = true, .duration = 0.1}, {.times = 3}),
             tween("hero", {.opacity = 0, .duration = 0.1}, {.ping_pong = true}),
             tween_value(1, 3, 0.5, [](Layout room, double zoom) { room.camera().set_zoom(zoom); })});
        if (skips) sequence.skip();
        CHECK(stage.play_out(sequence) == (skips ? 0 : 42 + 18 + 12 + 30));
        CHECK(animation_of(stage.elder).finished());
        CHECK(animation_of(stage.elder).frame() == 2);
        CHECK(std::tuple(stage.hero.position().x, stage.hero.opacity(), stage.camera.zoom()) ==
              std::tuple(130.0, 1.0, 3.0));
        stage.tick();
        CHECK(ends == 3);
    }
}

TEST_CASE("the camera stays where a sequence has put it, and comes back to what it follows") {
    for (const bool skips : {false, true}) {
        Stage stage;
        stage.hero.add(CameraFollow{.smoothing = 0.2});
        const Sequence sequence =
            stage.start({move_camera({"elder", {0, 50}}, {.zoom = 2}), wait(1), return_camera(0.5)});
        stage.tick(70);
        stage.hero.teleport({-40, 0});
        stage.tick();
        CHECK(std::pair(stage.camera.center(), stage.camera.zoom()) == std::pair(Vec2{300, 150}, 2.0));
        if (skips) sequence.skip();
        stage.play_out(sequence);
        CHECK(std::pair(stage.camera.center(), stage.camera.zoom()) == std::pair(Vec2{-40, 0}, 1.0));
        stage.hero.teleport({7, 7});
        CHECK(stage.camera.center() == Vec2{7, 7});
    }
}

TEST_CASE("a sequence that is cancelled or fails leaves the camera's zoom and angle as it found them") {
    for (const bool fails : {false, true}) {
        Stage stage;
        stage.camera.set_zoom(3);
        const Sequence sequence =
            stage.start({move_camera("elder", {.zoom = 2, .angle = 10}), wait(0.1),
                         run([] { throw std::runtime_error("boom"); }), return_camera()});
        stage.tick(30);
        CHECK(stage.camera.zoom() < 3);
        if (fails) CHECK_THROWS(stage.tick(60));
        sequence.cancel();
        CHECK(std::pair(stage.camera.zoom(), stage.camera.angle()) == std::pair(3.0, 0.0));
    }
}

}  // namespace strata::test
