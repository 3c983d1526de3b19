#include "compatibility/v1_0.hpp"

namespace v1_0 {

TEST_CASE_FIXTURE(Game, "1.0: clips") {
    const Frame first{.image = {},
                      .duration = 0.1,
                      .origin = Vec2{0, 0},
                      .shape = Shape::circle(),
                      .points = {FramePoint{.name = "hand", .at = {0, 0}}}};
    const FrameGrid grid{.image = image, .cell_size = {4, 4}, .margin = {}, .spacing = {}, .frame = first};
    const ClipSet clips =
        define_clips(engine, "hero",
                     {Clip{.name = "idle",
                           .frames = grid.frames({0}, 10),
                           .direction = ClipDirection::forward,
                           .passes = forever},
                      Clip{.name = "hit", .frames = grid.range(0, grid.cell_count() - 1, 10), .passes = 1}});
    HOLDS(clips && !ClipSet() && clips.name() == "hero" && clips.clips().size() == 2 && forever == -1);
    HOLDS(get_clip_set(engine, "hero") == clips && !find_clip_set(engine, "none"));
    HOLDS(clips.find_clip("hit") == &clips.clip("hit") && Animation::max_frames_per_tick >= 1000);
    HOLDS(count_up({ClipDirection::forward, ClipDirection::reverse, ClipDirection::ping_pong,
                    ClipDirection::ping_pong_reverse}));

    const Instance hero = layer.spawn(box, {30, 30}), sword = layer.spawn(box, {});
    hero.add(Animator(clips, "idle", 1));
    attach_to_point(sword, hero, "hand", {1, 0});
    const Animation playing = animation_of(hero);
    HOLDS(playing.has_point("hand") && playing.point("hand") == Vec2{30, 30} &&
          sword.position() == Vec2{31, 30});

    int frames = 0, ends = 0;
    on_frame(hero, "hit", [&](int) { ++frames; });
    on_frame(layout, box, "hit", [&](Instance, int) { ++frames; });
    on_clip_finished(hero, "hit", [&] { ++ends; });
    on_clip_finished(layout, box, "", [&](Instance) { ++ends; });
    play_clip(hero, "hit", ClipOptions{.restart = true, .reverse = false}).then([&] { ++ends; });
    tick(5);
    HOLDS(frames == 4 && ends == 3 && playing.finished() && playing.clip().name == "hit");
    playing.set_frame(0), playing.set_speed(2), playing.set_paused(true), tick();
    HOLDS(playing.frame() == 0 && playing.speed() == 2 && playing.paused() && playing.clips() == clips);
}

TEST_CASE_FIXTURE(Game, "1.0: timers") {
    const Instance hero = layer.spawn(box, {});
    HOLDS(Owner(hero).instance == hero && Owner(layout).layout == layout);
    int fired = 0;
    const Timer once = start_timer(hero, 0.25, "bomb");
    once.then([&] { fired += 1; });
    on_timer(layout, box, "bomb", [&](Instance) { fired += 10; });
    repeat_timer(layout, 0.1, "beat", 3);
    on_timer(layout, "beat", [&] { fired += 100; });
    once.set_paused(true), tick();
    HOLDS(once.paused() && once.time_left() == once.duration() && find_timer(hero, "bomb") == once);
    once.set_paused(false), tick(5);
    HOLDS(fired == 311 && !once && !Timer() && Timer::max_firings_per_tick >= 100);

    const Timer first = start_timer(hero, 1), second = start_timer(hero, 1);
    first.cancel();
    HOLDS(!first && second);
    cancel_timers(hero);
    HOLDS(!second);
}

TEST_CASE("1.0: easing") {
    using enum Ease;
    // clang-format off
    HOLDS(count_up({linear, quad_in, quad_out, quad_in_out, cubic_in, cubic_out, cubic_in_out,
        quart_in, quart_out, quart_in_out, quint_in, quint_out, quint_in_out, sine_in, sine_out, sine_in_out,
        circ_in, circ_out, circ_in_out, expo_in, expo_out, expo_in_out, elastic_in, elastic_out, elastic_in_out,
        back_in, back_out, back_in_out, bounce_in, bounce_out, bounce_in_out}));
    // clang-format on
    HOLDS(eased(quad_in, 0.5) == 0.25);
}

TEST_CASE_FIXTURE(Game, "1.0: tweens") {
    const Instance hero = layer.spawn(box, {});
    const TweenStep step{.position = Vec2{8, 9},
                         .x = {},
                         .y = {},
                         .size = Vec2{2, 2},
                         .scale = Vec2{3, 3},
                         .angle = 90,
                         .opacity = 0.5,
                         .tint = red,
                         .flash = red,
                         .value = 7,
                         .relative = false,
                         .duration = 0.2,
                         .ease = Ease::linear,
                         .delay = 0};
    const Tween move = start_tween(
        hero, step, TweenOptions{.tag = "go", .times = 1, .ping_pong = false, .delay = 0, .start_value = 0});
    int ends = 0;
    double value = 0;
    move.then([&] { ++ends; }), move.on_value([&](double now) { value = now; });
    on_tween_finished(hero, "go", [&] { ++ends; }),
        on_tween_finished(layout, box, "", [&](Instance) { ++ends; });
    move.set_paused(true);
    HOLDS(move.paused() && find_tween(hero, "go") == move && !Tween());
    move.set_paused(false), tick(4);
    HOLDS(ends == 3 && value == 7 && move.value() == 7 && !move);
    HOLDS(hero.position() == Vec2{8, 9} && hero.angle() == 90 && hero.tint() == red);

    const Tween first = start_tween_sequence(hero, {{.x = 1}, {.y = 1}}),
                second = start_tween(hero, {.angle = 0});
    first.cancel();
    HOLDS(!first && second);
    cancel_tweens(hero);
    HOLDS(!second);
}

}  // namespace v1_0
