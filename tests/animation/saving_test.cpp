#include "replay/twins.hpp"
#include "support/saved_game.hpp"

namespace strata::test {
namespace {

struct Kept {
    Timer timer, other_timer;
    Tween tween;
    ClipSet clips;
};

void register_kept(Engine& engine) {
    register_component<Kept>(engine, "Kept",
                             {{"timer", &Kept::timer},
                              {"other_timer", &Kept::other_timer},
                              {"tween", &Kept::tween},
                              {"clips", &Kept::clips}});
}

void spawn_keepers(Scene& scene) {
    for (int count = 0; count < 3; ++count) scene.layer.spawn(scene.red, {count * 20, 0}).add<Kept>();
}

// Now and then one is destroyed, late, and another takes its place.
Instance pick_keeper(Layout layout) {
    Instances all = all_of(layout);
    const Instance picked = layout.random().pick(all);
    if (!layout.random().chance(0.03)) return picked;
    picked.destroy();
    const Instance fresh = layout.layer("main").spawn(layout.engine().type("red"), {});
    fresh.add<Kept>();
    return fresh;
}

void play_with_timers(Layout layout, Diary& diary) {
    on_timer(layout, "", [&] { diary.note("layout's fired"); });
    on_timer(layout, Filter::all(), "a", [&](Instance owner) { diary.note("a fired", owner); });
    on_timer(layout, Filter::all(), "", [&](Instance owner) { diary.note("fired", owner); });
    layout.on_tick([layout, &diary](double) {
        Random& random = layout.random();
        const Instance one = pick_keeper(layout);
        Kept& kept = one.get<Kept>();
        switch (random.integer(0, 8)) {
        case 0: kept.timer = start_timer(one, random.integer(0, 3) * 0.1, "a"); break;
        case 1: kept.timer = repeat_timer(one, random.uniform(0.005, 0.1), "", 4); break;
        case 2: kept.timer = repeat_timer(layout, 0.1, "b"); break;
        case 3: kept.other_timer = kept.timer; break;
        case 4: kept.timer.set_paused(true); break;
        case 5: kept.timer.set_paused(false); break;
        case 6: kept.other_timer.cancel(); break;
        case 7: start_timer(one, 0); break;
        default: layout.set_time_scale(random.chance(0.3) ? 0 : random.uniform(0.5, 2));
        }
        layout.each<Kept>([&](Instance each, Kept& its) {
            diary.note(!!its.timer, its.timer.time_left(), its.timer.paused(), its.timer == its.other_timer,
                       its.timer == Timer(), its.timer == find_timer(each, "a"));
        });
    });
}

void play_with_tweens(Layout layout, Diary& diary) {
    on_tween_finished(layout, "", [&] { diary.note("layout's finished"); });
    on_tween_finished(layout, Filter::all(), "", [&](Instance owner) { diary.note("finished", owner); });
    layout.on_tick([layout, &diary](double) {
        Random& random = layout.random();
        const Instance one = pick_keeper(layout);
        Tween& kept = one.get<Kept>().tween;
        const double seconds = random.uniform(0, 0.2);
        switch (random.integer(0, 7)) {
        case 0:
            kept = start_tween(one, {.position = Vec2{5, 9}, .relative = true, .duration = seconds},
                               {.times = 2});
            break;
        case 1:
            kept =
                start_tween_sequence(one,
                                     {{.x = 3, .value = 7, .duration = seconds, .ease = Ease::back_out},
                                      {.duration = 0.05},
                                      {.angle = 90, .tint = Color{9, 9, 9}, .duration = 0.1, .delay = 0.04}},
                                     {.tag = "a", .ping_pong = true, .delay = 0.03});
            break;
        case 2: kept = start_tween(layout, {.value = 4, .duration = seconds}); break;
        case 3: kept.set_paused(true); break;
        case 4: kept.set_paused(false); break;
        case 5: layout.set_time_scale(random.chance(0.3) ? 0 : 1); break;
        default: break;
        }
        layout.each<Kept>([&](Instance each, Kept& its) {
            diary.note(!!its.tween, its.tween.value(), its.tween.paused(), its.tween == find_tween(each, "a"),
                       each.position(), each.angle(), each.tint());
        });
    });
}

ClipSet define_saved_clips(Engine& engine, std::string_view name = "hero") {
    const Image sheet = engine.make_image({8, 8}, std::vector<Color>(64));
    const Frame small{sheet.region({0, 0}, {2, 2}), 0.03, {}, {}, {{"hand", {1, 0}}}};
    const Frame large{sheet.region({2, 2}, {4, 6}), 0.05, Vec2{0, 1}, Shape::circle(), {{"hand", {0, 1}}}};
    const Frame brief{sheet, 0.004};
    return define_clips(engine, name,
                        {{"walk", {small, large, brief}, ClipDirection::ping_pong},
                         {"hit", {large, small}, ClipDirection::forward, 1},
                         {"idle", {small}}});
}

void start_animators(Scene& scene) {
    spawn_keepers(scene);
    for (const Instance each : all_of(scene.layout)) {
        each.get<Kept>().clips = get_clip_set(scene.engine, "hero");
        each.add(Animator(each.get<Kept>().clips));
        attach_to_point(scene.layer.spawn(scene.blue, {}), each, "hand", {1, 2});
    }
}

void play_with_clips(Layout layout, Diary& diary) {
    on_frame(layout, Filter::all(), "", [&](Instance one, int frame) { diary.note("frame", one, frame); });
    on_clip_finished(layout, Filter::all(), "hit", [&](Instance one) { diary.note("finished", one); });
    layout.on_tick([layout, &diary](double) {
        Random& random = layout.random();
        const Instance one = all_of(layout)[random.index(3)];
        switch (random.integer(0, 11)) {
        case 0: play_clip(one, "walk", {.reverse = random.chance(0.5)}); break;
        case 1: play_clip(one, "hit"); break;
        case 2: play_clip(one, "idle"); break;
        case 3: animation_of(one).set_paused(true); break;
        case 4: animation_of(one).set_paused(false); break;
        case 5: animation_of(one).set_speed(random.integer(0, 4) * 0.7); break;
        case 6: one.set_size({random.uniform(5, 20), 10}); break;
        case 7: one.add(Animator(one.get<Kept>().clips, "hit")); break;
        default: break;
        }
        for (const Instance each : all_of(layout)) {
            diary.note(each.bounds(), each.shape_bounds(), each.origin());
            if (each.has<Animator>())
                diary.note(animation_of(each).clip().name, animation_of(each).frame(),
                           animation_of(each).finished());
        }
    });
}

const SavedGame timer_game{register_kept, spawn_keepers, play_with_timers};
const SavedGame tween_game{register_kept, spawn_keepers, play_with_tweens};
const SavedGame clip_game{[](Engine& engine) {
                              register_kept(engine);
                              define_saved_clips(engine);
                          },
                          start_animators, play_with_clips};

}  // namespace

TEST_CASE("timers, tweens and clips go on from a snapshot exactly") {
    for (std::uint64_t seed = 1; seed <= 3; ++seed) {
        CHECK(check_goes_on(timer_game, seed).find("fired") != std::string::npos);
        CHECK(check_goes_on(tween_game, seed).find("finished") != std::string::npos);
        CHECK(check_goes_on(clip_game, seed).find("finished") != std::string::npos);
    }
}

TEST_CASE("damaged timers, tweens and clips are refused or harmless") {
    for (const SavedGame& game : {timer_game, tween_game, clip_game}) check_damage_is_survived(game);
}

TEST_CASE_FIXTURE(Twins, "timers and tweens that are over, or only looked for, leave no trace in a hash") {
    const std::uint64_t before = state_hash(layout);
    find_timer(layout, "a");
    find_tween(layout, "a");
    on_frame(layout, Filter::all(), "", [](Instance, int) {});
    CHECK(state_hash(layout) == before);
    const Timer timer = start_timer(layout, 1);
    const std::uint64_t running = state_hash(layout);
    CHECK(running != before);
    timer.then([] {});
    CHECK(state_hash(layout) == running);
    timer.cancel();
    const Tween moving = start_tween(layout, {.value = 1});
    CHECK(state_hash(layout) != before);
    moving.cancel();
    CHECK(state_hash(layout) == before);
}

TEST_CASE_FIXTURE(Twins, "a loaded handle to an ended timer never names a new one") {
    in_both(register_kept);
    Kept& kept = layer.spawn(red, {}).add<Kept>();
    kept.timer = start_timer(layout, 1);
    kept.other_timer = start_timer(layout, 1);
    cancel_timers(layout);
    const Layout loaded = copy();
    for (int count = 0; count < 3; ++count) start_timer(loaded, 1);
    const Kept& again = instances_of(loaded)[0].get<Kept>();
    CHECK_FALSE(again.timer);
    CHECK_FALSE(again.other_timer);
    CHECK(again.timer != again.other_timer);
    CHECK(again.timer != Timer());

    kept.timer = start_timer(engine.add_layout({.name = "elsewhere"}), 1);
    CHECK_ERROR(invalid_argument, "a timer of another layout", take_snapshot(layout));
}

TEST_CASE_FIXTURE(Twins, "a timer that a component's install starts is not doubled by loading") {
    struct Beating {
        static void install(Layout in) { repeat_timer(in, 0.5); }
    };
    in_both([](Engine& each) { register_component<Beating>(each, "Beating"); });
    layer.spawn(red, {}).add<Beating>();
    tick(10);
    CHECK(state_hash(copy()) == state_hash(layout));
}

TEST_CASE_FIXTURE(Twins, "a save finds a clip set by name, or the only other version of its art") {
    layer.spawn(red, {}).add(Animator(define_saved_clips(engine, "hero@art:1")));
    other.engine.make_image({8, 8}, std::vector<Color>(64));
    CHECK_ERROR(not_found, "hero@art:1", copy());
    const ClipSet repainted = define_saved_clips(other.engine, "hero@art:2");
    const Layout loaded = copy();
    CHECK(animation_of(instances_of(loaded)[0]).clips() == repainted);
    CHECK(state_hash(loaded) == state_hash(layout));
    define_saved_clips(other.engine, "hero@art:3");
    CHECK_ERROR(not_found, "hero@art:1", copy());
}

TEST_CASE_FIXTURE(Scene, "a repeating timer cannot hold up a tick, however late it is") {
    int firings = 0;
    repeat_timer(layout, 1).then([&] { ++firings; });
    layout.set_time_scale(1e308);
    tick(2);
    CHECK(firings <= 2 * Timer::max_firings_per_tick);
}

}  // namespace strata::test
